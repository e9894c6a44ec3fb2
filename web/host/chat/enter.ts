import { useRef } from "preact/hooks";
import { belongsToIme } from "../ui/ime.ts";

/**
 * Handlers for a text area in which Enter sends and Shift+Enter starts a line.
 *
 * Enter sends just when it would have typed a line break. A Japanese input method keeps the key
 * that accepts a candidate, so that one sends nothing. A Korean one commits its syllable and then
 * passes the key on, as a second `keydown` or only as the line break itself.
 */
export function useEnterToSend(send: (text: string) => void) {
  const shifted = useRef(false);
  const sendInstead = (event: Event & { currentTarget: HTMLTextAreaElement }) => {
    event.preventDefault();
    send(event.currentTarget.value);
  };
  return {
    onKeyDown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) {
      shifted.current = event.shiftKey;
      if (event.key === "Enter" && !event.shiftKey && !belongsToIme(event)) sendInstead(event);
    },
    onBeforeInput(event: InputEvent & { currentTarget: HTMLTextAreaElement }) {
      const breaksLine = ["insertLineBreak", "insertParagraph"].includes(event.inputType);
      if (breaksLine && !shifted.current) sendInstead(event);
    },
  };
}
