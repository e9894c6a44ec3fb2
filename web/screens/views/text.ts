import { translator } from "../../kit/i18n.ts";

export const t = translator({
  "Waiting for the result…": "결과를 기다리는 중…",
  Cancelled: "취소됨",
  "This result cannot be drawn: {cause}": "이 결과를 표시할 수 없습니다: {cause}",
  "The tool returned no content.": "도구가 아무 내용도 반환하지 않았습니다.",
  "The host may have rounded the largest numbers in this result.":
    "호스트가 이 결과의 아주 큰 숫자를 반올림했을 수 있습니다.",
  "Text from the tool": "도구가 보낸 텍스트",
  Maximise: "최대화",
  Restore: "이전 크기로",
});
