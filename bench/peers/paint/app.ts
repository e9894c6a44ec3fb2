// The app that both hosts show. It draws a result's rows, and notes when that was painted.
import { App } from "@modelcontextprotocol/ext-apps";
import type { tableOf } from "../work.ts";

const app = new App({ name: "stock", version: "1.0" });
app.ontoolresult = ({ structuredContent }) => {
  const table = document.createElement("table");
  for (const row of (structuredContent as ReturnType<typeof tableOf>).rows) {
    const line = table.insertRow();
    for (const value of Object.values(row)) line.insertCell().textContent = `${value}`;
  }
  document.querySelector("main")?.append(table);
  // A task that is set in a frame's callback runs once that frame is painted.
  requestAnimationFrame(() => setTimeout(() => table.setAttribute("data-at", `${Date.now()}`)));
};
app.connect();
