import { useLayoutEffect, useRef } from "preact/hooks";

const control = ":is(input, textarea, select, button):not([tabindex='-1'])";

/** `focus` puts the keyboard in the first control at a selector, after the next drawing. */
export function useFocusWithin<Root extends HTMLElement>() {
  const root = useRef<Root>(null);
  const wanted = useRef<string>(null);
  useLayoutEffect(() => {
    if (wanted.current !== null) focusAt(root.current, wanted.current);
    wanted.current = null;
  });
  const focus = (selector: string) => {
    wanted.current = selector;
  };
  return [root, focus] as const;
}

export function focusAt(root: Element | null, selector: string) {
  const place = root?.querySelector<HTMLElement>(selector);
  const target = place?.matches(control) ? place : place?.querySelector<HTMLElement>(control);
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
}

/** Enter in a one-line control, where nothing else has a use for it. */
export const isPlainEnter = (event: KeyboardEvent) =>
  event.key === "Enter" &&
  event.target instanceof HTMLInputElement &&
  !(event.defaultPrevented || event.isComposing || event.ctrlKey || event.metaKey) &&
  !event.target.closest(".popup");

/** For a form's `onKeyDown`: plain Enter is taken in a text area and in a grid. */
export function submitOnControlEnter(event: KeyboardEvent & { currentTarget: HTMLFormElement }) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}
