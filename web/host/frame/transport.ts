import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/core";

/** Talks to one frame at one origin. The SDK's own transport checks no origin. */
export class FrameTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly origin: string,
  ) {}

  async start() {
    addEventListener("message", this.receive);
  }

  async send(message: JSONRPCMessage) {
    this.frame.contentWindow?.postMessage(message, this.origin);
  }

  async close() {
    removeEventListener("message", this.receive);
    this.onclose?.();
  }

  private readonly receive = ({ source, origin, data }: MessageEvent<unknown>) => {
    if (!source || source !== this.frame.contentWindow || origin !== this.origin) return;
    const message = JSONRPCMessageSchema.safeParse(data);
    if (message.success) this.onmessage?.(message.data);
  };
}
