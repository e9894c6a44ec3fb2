import { callDraftOf } from "./app/gateway.ts";
import { start } from "./app/start.tsx";
import { ConfirmScreen } from "./confirm/ConfirmScreen.tsx";
import { FormScreen } from "./form/FormScreen.tsx";

start(
  "form",
  ({ host, reading }) => {
    const call = host.call.value;
    const draft = call.is === "done" && callDraftOf(call.result);
    if (draft) return <ConfirmScreen draft={draft} descriptor={reading.descriptor} />;
    return <FormScreen host={host} reading={reading} args={host.input.peek()} />;
  },
  { everyResult: true },
);
