import { firstId } from "../client.ts";
import { echo } from "../work.ts";

function config(port: number, location: string, upstream = "") {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return `daemon off; worker_processes 1; pid nginx.pid; events {}
    http {
      access_log off;
      keepalive_requests 1000000000;
      ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      ${upstream}
      server { listen 127.0.0.1:${port}; location / { ${location} } }
    }`;
}

/** Answers everything with the reply to the first call of `echo`. */
export function fixedReply(port: number) {
  const result = { content: [{ type: "text", text: echo.expected.text }] };
  const reply = JSON.stringify({ jsonrpc: "2.0", id: firstId, result });
  return config(port, `default_type application/json; return 200 '${reply}';`);
}

export function plainProxy(port: number, upstream: string) {
  return config(
    port,
    `proxy_pass http://mcp; proxy_http_version 1.1;
     proxy_set_header Connection ""; proxy_set_header Host $http_host;`,
    `upstream mcp { server ${new URL(upstream).host}; keepalive 64; keepalive_requests 1000000000; }`,
  );
}
