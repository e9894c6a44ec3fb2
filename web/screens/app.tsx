import { start } from "./app/start.tsx";
import { BusinessApp } from "./business/BusinessApp.tsx";

start("app", BusinessApp, { everyResult: true });
