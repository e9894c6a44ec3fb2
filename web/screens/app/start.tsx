import "../../kit/theme.css";
import { effect } from "@preact/signals";
import { type ComponentType, render } from "preact";
import { locale } from "../../kit/i18n.ts";
import { Screen, type ScreenOptions, type ScreenProps } from "../views/Screen.tsx";
import { Host } from "./host.ts";

export type { ScreenProps };

/** Connects to the host, and draws `Component` once there is a result with data. */
export function start(
  name: string,
  Component: ComponentType<ScreenProps>,
  options: ScreenOptions = {},
) {
  const host = new Host(name);
  effect(() => {
    locale.value = host.locale.value ?? navigator.language;
    document.documentElement.lang = locale.peek();
  });
  render(<Screen host={host} Component={Component} {...options} />, document.body);
  void host.connect();
}
