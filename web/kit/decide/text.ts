import { translator } from "../i18n.ts";

export const t = translator({
  Rows: "행",
  Value: "값",
  "{ticked} of {count} ticked": "{count}개 중 {ticked}개 선택",
  "Find rows": "행 찾기",
  "All rows": "모든 행",
  "All rows found": "찾은 행 모두",
  "Row {number}": "{number}행",
  "No row matches.": "일치하는 행이 없습니다.",
  "{count} ticked row is hidden by the search.|{count} ticked rows are hidden by the search.":
    "선택한 행 {count}개가 검색 때문에 보이지 않습니다.",
  "{from}–{to} of {count}": "{count}개 중 {from}–{to}",
  "Previous rows": "이전 행",
  "Next rows": "다음 행",
  "No changes": "변경 사항 없음",
  "{accepted} of {count} change accepted|{accepted} of {count} changes accepted":
    "변경 {count}건 중 {accepted}건 수락",
  "Accept all": "모두 수락",
  "Reject all": "모두 거절",
  "Change {number}": "변경 {number}",
  "Line {number}": "{number}번째 줄",
  Accept: "수락",
  Reject: "거절",
  Edit: "편집",
  Edited: "편집됨",
  "Finish editing": "편집 완료",
  "Text of change {number}": "변경 {number}의 내용",
  "Show {count} unchanged line|Show {count} unchanged lines": "변경되지 않은 {count}줄 보기",
  "No final newline": "끝에 줄 바꿈 없음",
  "Removed:": "삭제:",
  "Added:": "추가:",
});
