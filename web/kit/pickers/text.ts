import { translator } from "../i18n.ts";

export const t = translator({
  "Previous year": "이전 해",
  "Previous month": "이전 달",
  "Next month": "다음 달",
  "Next year": "다음 해",
  "Pick the first day.": "시작일을 선택하세요.",
  "Now pick the last day.": "이제 종료일을 선택하세요.",
  Today: "오늘",
  "Last 7 days": "최근 7일",
  "Last 30 days": "최근 30일",
  "This month": "이번 달",
  "Last month": "지난달",
  "This year": "올해",
  "Any date": "전체 기간",
  "Loading…": "불러오는 중…",
  "Could not load: {cause}": "불러오지 못했습니다: {cause}",
  "There is nothing to pick.": "선택할 항목이 없습니다.",
  "Zoom in": "확대",
  "Zoom out": "축소",
  "Move the map": "지도 이동",
  "Select what is in view": "보이는 영역 선택",
  "Drag to select. Outlines: Natural Earth.": "끌어서 선택하세요. 경계선: Natural Earth.",
  "Map. Arrow keys move it, plus and minus zoom, Enter selects what is in view.":
    "지도. 방향키로 이동하고, 더하기와 빼기로 확대·축소하고, Enter로 보이는 영역을 선택합니다.",
});
