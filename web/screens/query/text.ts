import { translator } from "../../kit/i18n.ts";

export const t = translator({
  Conditions: "조건",
  "No conditions": "조건 없음",
  "Change the conditions": "조건 바꾸기",
  "Hide the conditions": "조건 접기",
  Run: "조회",
  Stop: "중지",
  "The query failed, and what you see is from the run before.":
    "조회에 실패하여 이전 결과를 표시하고 있습니다.",
  "The tool gave no reason.": "도구가 이유를 알려 주지 않았습니다.",

  Result: "결과",
  "Row detail": "행 상세",
  "More fields": "필드 더 보기",
  Close: "닫기",

  "Load more": "더 불러오기",
  "Load all": "모두 불러오기",
  "Load the rest first": "나머지 먼저 불러오기",
  "Could not load more rows. {cause}": "행을 더 불러오지 못했습니다. {cause}",
  "The tool's answer holds no list.": "도구의 응답에 목록이 없습니다.",
  "The tool gave the same cursor again.": "도구가 같은 커서를 다시 보냈습니다.",
  "The tool gave the same rows again.": "도구가 같은 행을 다시 보냈습니다.",
  "A table holds {limit} rows. Narrow the conditions to see the rest.":
    "표에는 {limit}행까지 담을 수 있습니다. 나머지를 보려면 조건을 좁히세요.",

  "Save view": "보기 저장",
  Name: "이름",
  Save: "저장",
  "Give the view a name.": "보기의 이름을 입력하세요.",
  "These are the conditions of the last run. Run first to save your changes.":
    "마지막으로 조회한 조건입니다. 바꾼 조건을 저장하려면 먼저 조회하세요.",
  "Saved as “{name}”.": "“{name}” 보기를 저장했습니다.",
  "Replaced the view “{name}”.": "“{name}” 보기를 덮어썼습니다.",
  "The view was not saved. {cause}": "보기를 저장하지 못했습니다. {cause}",
  Period: "기간",
  "Not set": "지정 안 함",
  "Always these dates": "이 날짜로 고정",
  Today: "오늘",
  Yesterday: "어제",
  "Last 7 days": "최근 7일",
  "Last 30 days": "최근 30일",
  "Last 90 days": "최근 90일",
  "Next 7 days": "앞으로 7일",
  "This week": "이번 주",
  "Last week": "지난주",
  "This month": "이번 달",
  "Last month": "지난달",
  "This year": "올해",
  "Last year": "작년",
});
