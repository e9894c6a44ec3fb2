import { translator } from "../i18n.ts";

export const t = translator({ Yes: "예", No: "아니요" });
