import type { Control, Link } from "../messages.ts";

/**
 * Reports go up the same way as the app's messages, so the two keep their order. Controls come
 * down through a port, where the app's listeners do not hear them.
 */
export function openLink(token: string): Link {
  const proxy = parent;
  const { port1, port2 } = new MessageChannel();
  proxy.postMessage({ token }, "*", [port2]);
  port1.start();
  const link: Link = {
    report: (report) => proxy.postMessage({ token, report }, "*"),
    listen: (listener) =>
      port1.addEventListener("message", ({ data }: MessageEvent<Control>) => listener(data)),
  };
  link.listen(({ kind }) => {
    if (kind === "ping") link.report({ kind: "pong" });
    if (kind === "confirm-load") link.report({ kind: "loaded" });
  });
  addEventListener("load", () => link.report({ kind: "loaded" }));
  addEventListener("pagehide", ({ isTrusted }) => isTrusted && link.report({ kind: "left" }));
  return link;
}
