import { start } from "./app/start.tsx";
import { Query } from "./query/Query.tsx";

start("query", Query, { everyResult: true });
