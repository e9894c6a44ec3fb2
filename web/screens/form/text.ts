import { translator } from "../../kit/i18n.ts";

export const t = translator({
  Submit: "제출",
  Save: "저장",
  Cancel: "취소",
  "Sending…": "보내는 중…",
  "{title}: done.": "{title}: 완료되었습니다.",
  Result: "결과",
  "The tool failed and gave no reason.": "도구가 이유를 밝히지 않고 실패했습니다.",
});
