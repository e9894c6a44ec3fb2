import { type CallToolRequestParams, Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export async function relayTo(command: string) {
  const client = new Client({ name: "bench", version: "1.0" });
  await client.connect(new StdioClientTransport({ command }));
  const { tools } = await client.listTools();
  // Not callTool, which would validate the result against the tool's schema.
  const call = ({ name, arguments: input }: CallToolRequestParams) =>
    client.request({ method: "tools/call", params: { name, arguments: input } });
  return { tools, call };
}
