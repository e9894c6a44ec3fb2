// The outer frame. It loads an app in an inner frame and relays between it and the host.

import {
  type Control,
  type Link,
  type Report,
  type Resource,
  reserved,
} from "../kit/sandbox-messages.ts";
import { AppFrame } from "./app-frame.ts";
import { adaptMcpUi } from "./older/mcp-ui.ts";
import { removeWebRtc } from "./prelude/webrtc.ts";

const hostOrigin = new URLSearchParams(location.search).get("host") ?? "";
const controlListeners: ((control: Control) => void)[] = [];
const holder = document.createElement("div");
let app: AppFrame | undefined;

const isReserved = (message: unknown) => String(Object(message).method).startsWith(reserved);
const tellHost = (name: string, params: object) =>
  parent.postMessage({ jsonrpc: "2.0", method: reserved + name, params }, hostOrigin);
const link: Link = {
  report: (report: Report) => tellHost("report", report),
  listen: (listener) => controlListeners.push(listener),
};

/**
 * An opaque frame runs in another process than this one. An empty frame has the browser start that
 * before the app is there. It stays until the app has loaded, so that the process does.
 */
function warm() {
  const empty = document.createElement("iframe");
  holder.hidden = true;
  empty.setAttribute("sandbox", "allow-scripts");
  empty.srcdoc = "<p>";
  holder.attachShadow({ mode: "closed" }).append(empty);
  document.body.append(holder);
}

function load(resource: Resource) {
  // An app with a real origin can script this frame too.
  if (resource.sandbox.includes("allow-same-origin")) removeWebRtc(removeWebRtc);
  const { older } = resource.setup;
  const mcpUi =
    older?.dialect === "mcp-ui" ? adaptMcpUi(link, older, (data) => app?.post(data)) : undefined;
  app = new AppFrame(resource, {
    onMessage(message) {
      if (isReserved(message) || mcpUi?.take(Object(message))) return;
      parent.postMessage(message, hostOrigin);
    },
    onReport(report) {
      if (report.kind !== "loaded") return link.report(report);
      holder.remove();
      mcpUi?.markLoaded();
    },
  });
}

link.listen((control) => {
  // A frame is transparent only while its colour scheme matches that of the frame around it.
  if (control.kind === "theme") document.documentElement.style.colorScheme = control.theme;
  else if (control.kind === "warm") warm();
  else app?.control(control);
});

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || origin !== hostOrigin) return;
  if (!isReserved(data)) app?.post(data);
  else if (data.method === `${reserved}resource-ready` && !app) load(data.params);
  else if (data.method === `${reserved}control`) {
    for (const listener of controlListeners) listener(data.params);
  }
});

tellHost("proxy-ready", {});
