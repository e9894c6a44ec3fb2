import { translator } from "../../kit/i18n.ts";

export const t = translator({
  "Cannot reach the host: {cause}": "호스트에 연결할 수 없습니다: {cause}",
  "This host does not let a screen call tools.":
    "이 호스트에서는 화면이 도구를 호출할 수 없습니다.",
  "An argument is a number that this host would round.":
    "이 호스트가 반올림해 버릴 숫자가 인수에 있습니다.",
  "The host did not save the file.": "호스트가 파일을 저장하지 않았습니다.",
  "The tool failed and gave no reason.": "도구가 실패했으며 이유를 알려 주지 않았습니다.",
  "The tool's answer holds no data: {text}": "도구의 응답에 데이터가 없습니다: {text}",
});
