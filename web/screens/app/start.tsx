import "./no-eval.ts";
import "../../kit/theme.css";
import { render } from "preact";
import type { ScreenKind } from "../../kit/result/descriptor.ts";
import { Screen } from "../views/Screen.tsx";
import { Host } from "./host.ts";

export function start(kind: ScreenKind) {
  const host = new Host(kind);
  render(<Screen host={host} kind={kind} />, document.body);
  void host.connect();
}
