import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** A web server on a free port of loopback, with no handler yet. */
export async function serve() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
