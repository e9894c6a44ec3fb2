import { start } from "./app/start.tsx";
import { DecisionPage } from "./decision/DecisionPage.tsx";

start(
  "decision",
  ({ host, reading }) => {
    const call = host.call.value;
    return call.is === "done" ? <DecisionPage result={call.result} reading={reading} /> : null;
  },
  { everyResult: true },
);
