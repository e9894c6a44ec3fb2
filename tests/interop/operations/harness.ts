import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test as base } from "../mock.ts";

export const test = base.extend({
  /** Starts Vitrine under a cap on its memory. */
  capped: ({ start }, use) =>
    use(async (megabytes, options) => {
      const vitrine = await start(options);
      // A sanitizer maps terabytes.
      if (!process.env.VITRINE_BIN) {
        execFileSync("prlimit", [`--pid=${vitrine.pid}`, `--data=${megabytes << 20}`]);
      }
      return vitrine;
    }),

  /** Opens a connection and sends that text. It reads nothing until it is resumed. */
  socketTo: ({ after }, use) =>
    use(async (vitrine, text = "") => {
      const socket = connect(Number(new URL(vitrine.origin).port), "127.0.0.1").pause();
      after(() => socket.destroy());
      socket.on("error", () => {});
      await once(socket, "connect");
      socket.write(text);
      return socket;
    }),
});

export const requestFor = (name, args = {}, more = {}) =>
  JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name, arguments: args, ...more },
  });

const headersFor = (token) => ({
  Authorization: `Bearer ${token}`,
  "Content-Type": "application/json",
  Accept: "application/json",
});

/** Calls a tool at /mcp, as a client with no session. */
export async function call(
  vitrine,
  name,
  args = {},
  { token = vitrine.token, headers = {}, params = {} } = {},
) {
  const response = await fetch(`${vitrine.origin}/mcp`, {
    method: "POST",
    headers: { ...headersFor(token), ...headers },
    body: requestFor(name, args, params),
  });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

export const head = (vitrine, bytes) =>
  [
    "POST /mcp HTTP/1.1",
    `Host: ${new URL(vitrine.origin).host}`,
    ...Object.entries(headersFor(vitrine.token)).map((pair) => pair.join(": ")),
    `Content-Length: ${bytes}\r\n\r\n`,
  ].join("\r\n");

export async function answerOn(socket) {
  const [bytes] = await once(socket.resume(), "data");
  return String(bytes);
}
