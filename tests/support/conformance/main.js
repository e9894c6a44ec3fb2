// An app that checks its own host. It shows the outcomes, and sends them to its server's `report`
// tool, so it needs no driver in the browser.
import { ask, connect, heard, until } from "./client.js";
import { messageChecks } from "./message-checks.js";
import { withDomains, withoutDomains } from "./policy-checks.js";

async function run() {
  const host = await connect();
  const { params } = await until("the input", () =>
    heard.find(({ method }) => method === "ui/notifications/tool-input"),
  );
  const input = params.arguments;
  const checks = input.undeclared
    ? { ...messageChecks(host, input), ...withDomains(input) }
    : withoutDomains(input);

  const outcomes = {};
  for (const [name, check] of Object.entries(checks)) {
    try {
      await check();
      outcomes[name] = "passed";
    } catch (error) {
      outcomes[name] = `${error}`;
    }
    const row = document.querySelector("table").insertRow();
    row.appendChild(document.createElement("th")).append(name);
    row.insertCell().append(outcomes[name]);
  }
  await ask("tools/call", { name: "report", arguments: outcomes });
  document.querySelector("[role=status]").textContent = "Finished";
}

run();
