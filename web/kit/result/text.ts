import { translator } from "../i18n.ts";

export const t = translator({ Results: "결과" });
