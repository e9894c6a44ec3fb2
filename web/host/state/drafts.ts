// Forms that have not been run yet. They outlast a visit to another page.
import { signal } from "@preact/signals";
import { FormState } from "../../kit/form/state.ts";
import type { JsonObject } from "../../kit/json.ts";
import type { ToolEntry } from "../api/types.ts";
import { navigate, openConversation } from "./navigation.ts";
import { toolLink } from "./route.ts";

let count = 0;

export class Draft {
  readonly key = `draft-${++count}`;
  readonly form: FormState;

  constructor(
    readonly tool: ToolEntry,
    /** The conversation's id, or the address of the link that opened the draft. */
    readonly place: string,
    args?: JsonObject,
  ) {
    this.form = FormState.open(tool.inputSchemaJson, args);
  }
}

export const drafts = signal<Draft[]>([]);

export function dropUntouchedDrafts(from: string) {
  drafts.value = drafts.peek().filter(({ place, form }) => place !== from || form.touched);
}

/** Takes the place of drafts there that the user has not typed in. */
export function addDraft(draft: Draft) {
  dropUntouchedDrafts(draft.place);
  drafts.value = [...drafts.peek(), draft];
}

export function removeDraft(draft: Draft) {
  drafts.value = drafts.value.filter((other) => other !== draft);
}

/** Opens a tool's form in the conversation on the screen, or else in a new one. */
export function pickTool(tool: ToolEntry, args?: JsonObject) {
  const conversation = openConversation.value;
  if (conversation?.status.value === "ready") addDraft(new Draft(tool, conversation.id, args));
  else navigate(toolLink(tool));
}
