// The least that a host can do: on Run, call the tool and show its app in one sandboxed frame.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

async function run(html: string) {
  const input = { waitMs: Number(new URLSearchParams(location.search).get("waitMs")) };
  const result = fetch("/mcp", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      Accept: "application/json, text/event-stream",
      "MCP-Protocol-Version": "2026-07-28",
      "Mcp-Method": "tools/call",
      "Mcp-Name": "stock",
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: {
        name: "stock",
        arguments: input,
        _meta: {
          "io.modelcontextprotocol/protocolVersion": "2026-07-28",
          "io.modelcontextprotocol/clientCapabilities": {},
        },
      },
    }),
  }).then(async (response) => (await response.json()).result);

  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.style.cssText = "display: block; width: 860px; border: 0";
  document.body.append(frame);
  const view = frame.contentWindow as Window;
  const bridge = new AppBridge(null, { name: "bare", version: "1.0" }, {});
  bridge.onsizechange = ({ height }) => frame.style.setProperty("height", `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(await result);
  };
  await bridge.connect(new PostMessageTransport(view, view));
  frame.srcdoc = html;
}

// Like Vitrine, it has the app at hand before Run is pressed.
fetch("/app").then(async (response) => {
  const html = await response.text();
  const button = Object.assign(document.createElement("button"), { textContent: "Run" });
  button.onclick = () => run(html);
  document.body.append(button);
});
