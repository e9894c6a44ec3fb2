import { Trash2 } from "lucide-preact";
import { useAction } from "./async.ts";
import { Dialog } from "./Dialog.tsx";
import { Failure } from "./parts.tsx";
import { t } from "./text.ts";

interface Props {
  name: string;
  /** What goes with it, and what stays. */
  consequence: string;
  button: string;
  onDelete: () => Promise<void>;
  onKeep: () => void;
}

export function ConfirmDeletion({ name, consequence, button, onDelete, onKeep }: Props) {
  const { error, run } = useAction();
  const question = t("Delete “{name}”?", { name });
  return (
    <Dialog label={question} class="sheet brief" light onEscape={onKeep}>
      <header>
        <span class="tile danger">
          <Trash2 size={18} />
        </span>
        <div class="spacer">
          <h2>{question}</h2>
          <p>{consequence}</p>
          <Failure error={error} />
        </div>
      </header>
      <footer>
        <span class="spacer" />
        <button type="button" class="button" onClick={onKeep}>
          {t("Keep it")}
        </button>
        <button type="button" class="button danger" onClick={() => run(onDelete)}>
          {button}
        </button>
      </footer>
    </Dialog>
  );
}
