import { start } from "./app/start.tsx";
import { FormScreen } from "./form/FormScreen.tsx";

start("form", FormScreen, { everyResult: true });
