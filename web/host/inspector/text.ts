import { translator } from "../../kit/i18n.ts";

export const t = translator({
  Inspector: "인스펙터",
  Messages: "메시지",
  Sandbox: "샌드박스",
  Console: "콘솔",
  "Model and app": "모델과 앱",
  "App's tools": "앱의 도구",
  "No app has been loaded in this card.": "이 카드에 불러온 앱이 없습니다.",
  "… and {count} more characters": "… 외 {count}자",

  "No messages yet.": "아직 메시지가 없습니다.",
  "The last {count} are shown.": "최근 {count}개만 표시합니다.",
  "From app": "앱에서",
  "To app": "앱으로",
  Result: "결과",
  Error: "오류",
  Dropped: "거부됨",
  "(no method)": "(메서드 없음)",
  "Its text is not kept.": "내용은 보관하지 않습니다.",
  "No errors, warnings or log messages.": "오류, 경고, 로그 메시지가 없습니다.",

  Blocked: "차단됨",
  "The operator can allow it with {setting}.": "운영자가 {setting} 설정으로 허용할 수 있습니다.",
  "Add {origin} to _meta.ui.csp.{key} of the resource.":
    "리소스의 _meta.ui.csp.{key}에 {origin} 주소를 추가하세요.",
  "A relative address leads nowhere. Put the file into the HTML, or declare its site.":
    "상대 주소로는 불러올 수 없습니다. 파일을 HTML에 넣거나, 파일이 있는 사이트를 선언하세요.",
  "No key allows this.": "이것을 허용하는 키는 없습니다.",
  "Declared, but left out": "선언했지만 제외됨",
  Permissions: "권한",
  "Allowed.": "허용되었습니다.",
  "The user had not answered.": "사용자가 응답하기 전에 불러왔습니다.",
  Origin: "출처",
  Opaque: "불투명(opaque)",
  "Written for": "앱 규격",
  View: "뷰",
  Template: "템플릿",

  "The model sees": "모델이 보는 것",
  "The app sees": "앱이 보는 것",
  "The result's content": "결과의 content",
  "Context from the app": "앱이 보낸 컨텍스트",
  "The whole result": "결과 전체",
  Input: "입력",
  "View state when it loaded": "불러올 때의 뷰 상태",
  Nothing: "없음",

  "The app offers no tools now.": "지금은 앱이 제공하는 도구가 없습니다.",
  "Arguments, as JSON": "인수(JSON)",
  Call: "호출",
  "Input schema": "입력 스키마",
});
