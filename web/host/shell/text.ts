import { translator } from "../../kit/i18n.ts";

export const t = translator({
  "Skip to the content": "본문으로 건너뛰기",
  Menu: "메뉴",
  "Close menu": "메뉴 닫기",
  "Vitrine is not answering. Trying to reconnect…":
    "Vitrine이 응답하지 않습니다. 다시 연결하는 중…",
  "Approval needed": "승인 필요",
  "Answer needed": "응답 필요",
  "There is no such page": "페이지를 찾을 수 없습니다",
  "See all tools": "모든 도구 보기",
  Pages: "페이지",
  "New conversation": "새 대화",
  Servers: "서버",
  "{count} down": "{count}개 중단",
  "{count} off": "{count}개 꺼짐",
  Audit: "감사 기록",
  "Follow the system's theme": "시스템 테마 따르기",
  "Light theme": "밝은 테마",
  "Dark theme": "어두운 테마",
  "Sign out": "로그아웃",
  "Sign in": "로그인",
  "Sign in to Vitrine": "Vitrine에 로그인",
  "Paste the link that Vitrine printed when it started, after “Vitrine ready:”.":
    "Vitrine이 시작할 때 “Vitrine ready:” 뒤에 출력한 링크를 붙여 넣으세요.",
  "Token or link": "토큰 또는 링크",
});
