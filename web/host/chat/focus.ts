/** On a phone, the focus would raise a keyboard over half of the page. */
export const hasKeys = () => matchMedia("(pointer: fine)").matches;

/** For a button that goes away when it has done its work. */
export function focusComposer() {
  if (hasKeys()) document.querySelector<HTMLElement>(".composer textarea")?.focus();
}
