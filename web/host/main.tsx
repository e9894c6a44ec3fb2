import { finishTrip, isBack } from "./account/oauth.ts";
import { followSignIn } from "./state/me.ts";
import "../kit/theme.css";
import "./ui/ui.css";
import { render } from "preact";
import { keepSpareFrames } from "./apps/spare-frames.ts";
import { App } from "./shell/App.tsx";
import { SigningIn } from "./shell/SignIn.tsx";
import { followEvents } from "./state/connection.ts";
import { followAddress } from "./state/navigation.ts";
import { signInFromAddress } from "./state/session.ts";

// A page restored from the back-forward cache would show apps whose views were closed.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const root = document.getElementById("root") ?? document.body;
if (isBack()) render(<SigningIn />, root);

(isBack() ? finishTrip() : signInFromAddress()).then(() => {
  followSignIn();
  followAddress();
  followEvents();
  keepSpareFrames();
  render(<App />, root);
});
