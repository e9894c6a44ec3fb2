import { translator } from "../../kit/i18n.ts";

export const t = translator({
  "Profile and system": "프로필과 시스템",
  Profile: "프로필",
  System: "시스템",
  "Tools that change data do not run in this system.":
    "이 시스템에서는 데이터를 바꾸는 도구가 실행되지 않습니다.",
  "Read-only": "읽기 전용",
  "You can no longer use this conversation's profile or system.":
    "이 대화의 프로필 또는 시스템을 더 이상 사용할 수 없습니다.",
  "You can read it, but nothing runs in it.": "읽을 수는 있지만 아무것도 실행할 수 없습니다.",
  "You have no profile yet.": "사용할 수 있는 프로필이 아직 없습니다.",
  "You have no system yet.": "사용할 수 있는 시스템이 아직 없습니다.",
  "“{name}” does not exist, or is not open to you.": "“{name}”이(가) 없거나 사용 권한이 없습니다.",
  "Your roles decide which profiles and systems you may use. Ask your admin for one.":
    "사용할 수 있는 프로필과 시스템은 역할에 따라 정해집니다. 관리자에게 요청하세요.",
});
