// The outer frame. It loads an app in an opaque inner frame and relays between it and the host.
// The inner frame inherits the CSP that this page was served with.
import { withPrelude } from "./prelude.ts";

interface Message {
  method?: unknown;
  params?: { html?: unknown; theme?: unknown };
  result?: { hostContext?: { theme?: unknown } };
}

const own = "ui/notifications/sandbox-";
const hostOrigin = new URLSearchParams(location.search).get("host") ?? "";
let app: HTMLIFrameElement | undefined;

function load(html: string) {
  const frame = document.createElement("iframe");
  frame.title = "App";
  frame.setAttribute("sandbox", "allow-scripts allow-forms");
  frame.srcdoc = withPrelude(html);
  let loads = 0;
  frame.addEventListener("load", () => {
    if (++loads === 1) return;
    // The frame no longer holds the app. The host ends a view whose proxy loads again.
    frame.remove();
    location.reload();
  });
  document.body.append(frame);
  app = frame;
}

/** A frame is transparent only while its colour scheme matches that of the frame around it. */
function followTheme({ method, params, result }: Message) {
  const changed = method === "ui/notifications/host-context-changed";
  const theme = changed ? params?.theme : result?.hostContext?.theme;
  if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
}

addEventListener("message", ({ source, origin, data }: MessageEvent<Message | null>) => {
  if (!data) return;
  const relayed = !(typeof data.method === "string" && data.method.startsWith(own));
  if (source === parent && origin === hostOrigin) {
    if (relayed) {
      followTheme(data);
      app?.contentWindow?.postMessage(data, "*"); // An opaque origin cannot be named.
    } else if (!app && data.method === `${own}resource-ready`) {
      load(String(data.params?.html));
    }
  } else if (relayed && source && source === app?.contentWindow && origin === "null") {
    parent.postMessage(data, hostOrigin);
  }
});

parent.postMessage({ jsonrpc: "2.0", method: `${own}proxy-ready`, params: {} }, hostOrigin);
