import { start } from "./app/start.tsx";
import { RecordScreen } from "./views/RecordScreen.tsx";

start("form", RecordScreen);
