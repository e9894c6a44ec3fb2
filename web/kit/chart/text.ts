import { translator } from "../i18n.ts";

export const t = translator({
  "Bar chart": "막대 차트",
  "Line chart": "꺾은선 차트",
  Category: "항목",
  "No value": "값 없음",
});
