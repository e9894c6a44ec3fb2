import { translator } from "../../kit/i18n.ts";

export const t = translator({
  Result: "결과",
  Breadcrumb: "이동 경로",
  Back: "뒤로",
  Actions: "작업",
  Open: "열기",
  "What you entered has not been saved.": "입력한 내용이 저장되지 않았습니다.",
  Discard: "버리기",
  "Keep editing": "계속 편집",
  Dismiss: "닫기",
  "Loading…": "불러오는 중…",
  "Try again": "다시 시도",
  "Could not load the record: {cause}": "내용을 불러오지 못했습니다: {cause}",
  "The tool {tool} is not available.": "{tool} 도구를 사용할 수 없습니다.",
  "This row has no {field}.": "이 행에는 {field} 값이 없습니다.",
  "{title}: done.": "{title}: 완료했습니다.",
  "Show {subject}": "{subject} 보기",
  "Show the result": "결과 보기",
});
