import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A relay in front of a test's PostgreSQL, which loses what it is told to. */
export async function faultyWire(database) {
  const target = new URL(database);
  const sockets = new Set();
  const wire = {
    url: "",
    /** While set, nothing passes, and no connection ends. */
    silent: false,
    /** While set, new connections are dropped. */
    down: false,
    /** `{ marker, delivered, andThen }` cuts off the next COMMIT that follows the marker. */
    cut: undefined,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
  const server = createServer({ noDelay: true }, (client) => {
    if (wire.down) return client.destroy();
    const upstream = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    let marked = false;
    let doomed = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket.on("error", () => {}));
      socket.on("close", () => [client.destroy(), upstream.destroy()]);
    }
    client.on("data", (bytes) => {
      if (wire.silent) return;
      const { cut } = wire;
      marked ||= cut && bytes.includes(cut.marker);
      if (cut && marked && bytes.includes("COMMIT\0")) {
        doomed = true;
        wire.cut = undefined;
        cut.andThen?.();
        if (!cut.delivered) return client.destroy();
      }
      upstream.write(bytes);
    });
    upstream.on("data", (bytes) => {
      if (doomed) client.destroy();
      else if (!wire.silent) client.write(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  wire.url = database.replace(target.host, `127.0.0.1:${server.address().port}`);
  return wire;
}
