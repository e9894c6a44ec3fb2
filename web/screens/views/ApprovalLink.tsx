import { Link } from "../../kit/content/Link.tsx";
import { AwaitsApproval } from "../app/gateway.ts";
import { t } from "./text.ts";

/** Where a call waits for its approval. Nothing, for an error of any other kind. */
export function ApprovalLink({ error }: { error: unknown }) {
  if (!(error instanceof AwaitsApproval)) return null;
  return (
    <p class="approval-link" role="alert">
      {t("Nothing has happened yet. Approve it in Vitrine, which also shows the result:")}{" "}
      <Link url={error.url} />
    </p>
  );
}
