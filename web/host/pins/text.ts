import { translator } from "../../kit/i18n.ts";

export const t = translator({
  "New app": "새 앱",
  "App changed": "앱 변경",
  "New tool": "새 도구",
  "Definition changed": "정의 변경",
  "Seen on {time}": "{time}에 발견",
  "It asks for more than before.": "이전보다 많은 권한을 요구합니다.",
  "Show more ({count} lines are hidden)": "더 보기 ({count}줄 숨겨짐)",
  "This tool's app has changed, so a built-in screen is shown instead.":
    "이 도구의 앱이 바뀌어 기본 화면을 대신 표시합니다.",
  "This tool's app is not approved yet, so a built-in screen is shown instead.":
    "이 도구의 앱이 아직 승인되지 않아 기본 화면을 대신 표시합니다.",
  "This server may not draw its own apps, so a built-in screen is shown instead.":
    "이 서버는 자체 앱을 표시할 수 없어 기본 화면을 대신 표시합니다.",
  "This tool's definition has changed.": "이 도구의 정의가 바뀌었습니다.",
  "It is accepted now. Load the app": "승인되었습니다. 앱 불러오기",
  "Review the change": "변경 내용 검토",
  "An admin can review and accept it.": "관리자가 검토한 뒤 승인할 수 있습니다.",
  "Accept it only if you expected it. It then counts for everyone.":
    "예상한 변경일 때만 승인하세요. 승인하면 모든 사용자에게 적용됩니다.",
  "Load the card again": "카드 다시 불러오기",
  Accept: "승인",
  "It was accepted meanwhile, or has changed again.": "그사이 승인되었거나 다시 바뀌었습니다.",
});
