import "../kit/theme.css";
import "./ui/ui.css";
import { render } from "preact";
import { App } from "./shell/App.tsx";
import { followEvents } from "./state/connection.ts";
import { followAddress } from "./state/navigation.ts";
import { prefetchTemplates } from "./state/prefetch.ts";
import { signInFromAddress } from "./state/session.ts";

// A page restored from the back-forward cache would show apps whose views were closed.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

signInFromAddress().then(() => {
  followAddress();
  followEvents();
  prefetchTemplates();
  render(<App />, document.getElementById("root") ?? document.body);
});
