import { causeOf } from "../../../kit/cause.ts";
import { viewApi } from "../../api/views.ts";
import type { Hosting } from "../bridge/session.ts";
import { t } from "../text.ts";
import { ask } from "./question.ts";

/** Throws unless the server lets this address be offered. */
export async function checkedLink(view: string, address: string): Promise<URL> {
  if (!URL.canParse(address)) throw new Error(t("It is not a whole address."));
  const url = new URL(address);
  await viewApi.checkLink(view, url.href);
  return url;
}

/** Shows the address to the user. Resolves with whether they opened it. */
export async function offerLink(hosting: Hosting, address: string, cancelled: AbortSignal) {
  try {
    const links = [await checkedLink(hosting.view.id, address)];
    return await ask(hosting, { links, files: [] }, cancelled);
  } catch (error) {
    hosting.trace.complain(t("A link was not opened: {cause}", { cause: causeOf(error) }));
    return false;
  }
}
