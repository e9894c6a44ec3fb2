import { ProtocolError } from "@modelcontextprotocol/client";
import type { RelayedMethod } from "../../api/view-types.ts";
import { viewApi } from "../../api/views.ts";
import { refusal } from "./calls.ts";

/** A relayed request holds one of the browser's six connections until its server has answered. */
const mostAtOnce = 2;

/** Passes a view's reads and listings to its own server. */
export class Relay {
  private running = 0;
  private readonly queue: (() => void)[] = [];

  constructor(private readonly view: string) {}

  async request<Result>(method: RelayedMethod, params: object | undefined, signal: AbortSignal) {
    if (this.running < mostAtOnce) this.running++;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      const reply = await viewApi.relay(this.view, method, params ?? {}, signal).catch(refusal);
      if ("error" in reply) throw new ProtocolError(reply.error.code, reply.error.message);
      return reply.result as Result;
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.running--;
    }
  }
}
