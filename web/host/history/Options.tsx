import { Braces, Ellipsis, FileText, Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Popup } from "../../kit/pickers/Popup.tsx";
import { chatApi } from "../api/chat.ts";
import type { Conversation } from "../api/types.ts";
import { useAction } from "../ui/async.ts";
import { Failure } from "../ui/parts.tsx";
import { save } from "../ui/save.ts";
import { change } from "./Changes.tsx";
import { t } from "./text.ts";

const extensions = { markdown: "md", json: "json" };
/** In characters, so that a Korean title stays below a file name's 255 bytes. */
const longestName = 60;

interface Props {
  conversation: Conversation;
  /** The id of the element that names it. */
  describedBy: string;
}

/** The menu beside a conversation in the list. */
export function Options({ conversation, describedBy }: Props) {
  const [open, setOpen] = useState(false);
  const { error, run } = useAction();
  const close = () => setOpen(false);
  const begin = (kind: "rename" | "delete") => () => {
    close();
    // After the menu has given the focus back, so that the dialog returns it to the same button.
    setTimeout(() => {
      change.value = { kind, conversation };
    });
  };
  const exportAs = (format: "markdown" | "json") => () =>
    run(async () => {
      const name = [...conversation.title].slice(0, longestName).join("");
      const blob = await chatApi.exported(conversation.id, format);
      save({ name: `${name}.${extensions[format]}`, blob });
      close();
    });
  return (
    <div class="history-options">
      <button
        type="button"
        aria-label={t("Options")}
        aria-describedby={describedBy}
        aria-haspopup="dialog"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Ellipsis size={16} />
      </button>
      {open && (
        <Popup label={t("Options")} onClose={close}>
          <button type="button" tabIndex={0} onClick={begin("rename")}>
            <Pencil size={15} /> {t("Rename")}
          </button>
          <button type="button" onClick={exportAs("markdown")}>
            <FileText size={15} /> {t("Export as Markdown")}
          </button>
          <button type="button" onClick={exportAs("json")}>
            <Braces size={15} /> {t("Export as JSON")}
          </button>
          <button type="button" class="deletes" onClick={begin("delete")}>
            <Trash2 size={15} /> {t("Delete")}
          </button>
          <Failure error={error} />
        </Popup>
      )}
    </div>
  );
}
