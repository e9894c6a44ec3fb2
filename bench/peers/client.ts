// Just enough of a client to shake hands and to word a request, in either era.

/** A session of 2025-11-25, or the stateless requests of 2026-07-28. */
export const modes = ["session", "stateless"] as const;
export type Mode = (typeof modes)[number];

export interface Endpoint {
  url: string;
  mode: Mode;
  token?: string;
  /** The client says that it shows apps, so a gateway adds its screens. */
  showsApps?: boolean;
}

/** The load generator counts on from this id. */
export const firstId = 1_000_000_000;

type Params = { name?: string; [key: string]: unknown };

export interface ListedTool {
  name: string;
  _meta?: { ui?: { resourceUri?: string } };
}

const clientInfo = { name: "bench", version: "1.0" };
const apps = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };

export class Client {
  private readonly capabilities: object;
  private readonly version: string;
  private readonly headers: Record<string, string>;

  private constructor(private readonly endpoint: Endpoint) {
    this.capabilities = endpoint.showsApps ? { extensions: apps } : {};
    this.version = endpoint.mode === "session" ? "2025-11-25" : "2026-07-28";
    this.headers = {
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      "MCP-Protocol-Version": this.version,
      ...(endpoint.token && { Authorization: `Bearer ${endpoint.token}` }),
    };
  }

  static async connect(endpoint: Endpoint) {
    const client = new Client(endpoint);
    if (endpoint.mode === "session") await client.initialize();
    return client;
  }

  /** A request as it goes on the wire. */
  wire(method: string, params: Params) {
    const { host, pathname } = new URL(this.endpoint.url);
    const { headers, body } = this.word(method, params, firstId);
    const all = { Host: host, ...headers, "Content-Length": Buffer.byteLength(body) };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
    return [`POST ${pathname} HTTP/1.1`, ...lines, "", body].join("\r\n");
  }

  /** For a server that answers in plain JSON. */
  async request<Result>(method: string, params: Params = {}) {
    const { text } = await this.post(method, params, 2);
    const { result } = JSON.parse(text) as { result?: Result };
    if (!result) throw new Error(`${method} gave ${text}`);
    return result;
  }

  async tool(name: string) {
    const { tools } = await this.request<{ tools: ListedTool[] }>("tools/list");
    const tool = tools.find((listed) => listed.name === name);
    if (!tool) throw new Error(`${this.endpoint.url} does not list ${name}.`);
    return tool;
  }

  private async initialize() {
    const params = { protocolVersion: this.version, capabilities: this.capabilities, clientInfo };
    const session = (await this.post("initialize", params, 1)).headers.get("Mcp-Session-Id");
    if (session) this.headers["Mcp-Session-Id"] = session;
    await this.post("notifications/initialized", {});
  }

  private word(method: string, params: Params, id?: number) {
    const message = { jsonrpc: "2.0", id, method, params };
    const headers = { ...this.headers };
    if (this.endpoint.mode === "stateless") {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": this.version,
        "io.modelcontextprotocol/clientCapabilities": this.capabilities,
      };
      message.params = { ...params, _meta };
      headers["Mcp-Method"] = method;
      if (params.name) headers["Mcp-Name"] = params.name;
    }
    return { headers, body: JSON.stringify(message) };
  }

  private async post(method: string, params: Params, id?: number) {
    const request = { method: "POST", ...this.word(method, params, id) };
    const response = await fetch(this.endpoint.url, request);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} gave ${response.status}: ${text}`);
    return { text, headers: response.headers };
  }
}
