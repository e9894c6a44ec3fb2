#include <fmt/core.h>

#include "demo/seed/catalogue.hpp"

namespace demo {
namespace {

using enum Category;
using Sizes = std::vector<std::string>;
using Grades = std::vector<Grade>;
using Families = std::vector<Family>;

Sizes series(fmt::format_string<int&> format, int first, int last, int step = 1) {
  Sizes sizes;
  for (int size = first; size <= last; size += step) sizes.push_back(fmt::format(format, size));
  return sizes;
}

Sizes crossed(const Sizes& firsts, const Sizes& seconds) {
  Sizes sizes;
  for (const auto& first : firsts) {
    for (const auto& second : seconds) sizes.push_back(first + second);
  }
  return sizes;
}

Grade plain(std::string_view name, Count price_percent = 100) {
  return {{name, name}, price_percent};
}

Families fastener_families() {
  const Sizes threads = {"M6", "M8", "M10", "M12", "M16", "M20", "M24"};
  const Sizes bolts = crossed(threads, series("x{}", 30, 100, 10));
  const Grades finishes = {{{"zinc", "아연도금"}}, plain("STS304", 260), plain("STS316", 390)};
  return {
      {{"Hex bolt", "육각볼트"}, fasteners, "EA", 45, 1400, bolts, finishes},
      {{"Cap screw", "렌치볼트"}, fasteners, "EA", 60, 1900, bolts, finishes},
      {{"Stud bolt", "스터드볼트"},
       fasteners,
       "EA",
       130,
       2300,
       bolts,
       {plain("B7"), plain("B8", 240)}},
      {{"Hex nut", "육각너트"}, fasteners, "EA", 14, 380, threads, finishes},
      {{"Flat washer", "평와셔"}, fasteners, "EA", 8, 120, threads, finishes},
      {{"Spring washer", "스프링와셔"}, fasteners, "EA", 9, 150, threads, finishes},
  };
}

Families bearing_and_seal_families() {
  const Grades shields = {plain("ZZ"), plain("2RS", 108), plain("ZZ C3", 112),
                          plain("2RS C3", 120)};
  const Grades cages = {{{"steel cage", "철 케이지"}}, {{"brass cage", "황동 케이지"}, 145}};
  const Grades rubbers = {plain("NBR"), plain("EPDM", 150), plain("VMQ", 220), plain("FKM", 480)};
  const Sizes shafts = series("{} mm", 20, 100, 5);
  const Grades faces = {{{"carbon", "카본"}}, plain("SiC", 160), {{"carbide", "초경"}, 210}};
  return {
      {{"Ball bearing", "볼베어링"},
       bearings,
       "EA",
       1900,
       74'000,
       series("{}", 6200, 6218),
       shields},
      {{"Ball bearing", "볼베어링"},
       bearings,
       "EA",
       2600,
       138'000,
       series("{}", 6300, 6318),
       shields},
      {{"Roller bearing", "롤러베어링"},
       bearings,
       "EA",
       21'000,
       260'000,
       series("NU{}", 205, 220),
       cages},
      {{"Angular bearing", "앵귤러베어링"},
       bearings,
       "EA",
       18'000,
       290'000,
       series("{}B", 7205, 7220),
       cages},
      {{"O-ring", "오링"}, seals, "EA", 70, 620, series("P{}", 30, 120, 5), rubbers},
      {{"O-ring", "오링"}, seals, "EA", 60, 540, series("G{}", 25, 145, 5), rubbers},
      {{"Oil seal", "오일씰"}, seals, "EA", 900, 7800, shafts, {plain("NBR"), plain("FKM", 420)}},
      {{"Mechanical seal", "메카니컬씰"}, seals, "SET", 42'000, 690'000, shafts, faces},
  };
}

Families piping_families() {
  const Sizes bores = {"15A", "20A",  "25A",  "32A",  "40A",  "50A", "65A",
                       "80A", "100A", "125A", "150A", "200A", "250A"};
  const Grades metals = {{{"steel", "탄소강"}}, plain("STS304", 290), plain("STS316", 430)};
  const Grades sheets = {{{"fibre", "비석면"}}, plain("PTFE", 310), {{"graphite", "흑연"}, 380}};
  return {
      {{"Pipe", "배관"}, piping, "M", 2400, 78'000, bores, metals},
      {{"Elbow 90°", "90° 엘보"}, piping, "EA", 700, 69'000, bores, metals},
      {{"Elbow 45°", "45° 엘보"}, piping, "EA", 600, 48'000, bores, metals},
      {{"Tee", "티"}, piping, "EA", 1500, 92'000, bores, metals},
      {{"Pipe cap", "배관 캡"}, piping, "EA", 600, 27'000, bores, metals},
      {{"Flange 10K", "플랜지 10K"}, piping, "EA", 2300, 46'000, bores, metals},
      {{"Flange 20K", "플랜지 20K"}, piping, "EA", 2900, 81'000, bores, metals},
      {{"Blind flange", "맹플랜지"}, piping, "EA", 2500, 72'000, bores, metals},
      {{"Ball valve", "볼밸브"}, piping, "EA", 19'000, 1'250'000, bores, metals},
      {{"Gate valve", "게이트밸브"}, piping, "EA", 26'000, 980'000, bores, metals},
      {{"Check valve", "체크밸브"}, piping, "EA", 21'000, 840'000, bores, metals},
      {{"Gasket", "가스켓"}, seals, "EA", 250, 6400, crossed(bores, {" 10K", " 20K"}), sheets},
  };
}

Families metal_families() {
  const Grades bars = {plain("SM45C"), plain("SCM440", 135), plain("STS304", 320),
                       plain("STS316", 470)};
  const Grades plates = {plain("SS275"), plain("STS304", 350), plain("STS316", 520)};
  const Sizes thicknesses = {"3t", "4.5t", "6t", "9t", "12t", "16t", "19t", "22t", "25t", "30t"};
  const Sizes flats = crossed({"6x", "9x", "12x"}, {"32", "38", "50", "65", "75", "100"});
  const Sizes pumps = crossed({"32", "40", "50", "65", "80", "100", "125", "150"},
                              {"-160", "-200", "-250", "-315"});
  const Grades alloys = {plain("GC250"), plain("SSC13", 280), plain("SSC14", 360)};
  return {
      {{"Round bar", "환봉"}, steel, "KG", 1350, 1550, series("D{}", 20, 200, 10), bars},
      {{"Plate", "강판"}, steel, "KG", 1100, 1250, thicknesses, plates},
      {{"Flat bar", "평철"}, steel, "KG", 1200, 1300, flats, plates},
      {{"Pump casing", "펌프 케이싱"}, castings, "EA", 68'000, 590'000, pumps, alloys},
      {{"Casing cover", "케이싱 커버"}, castings, "EA", 31'000, 210'000, pumps, alloys},
      {{"Impeller", "임펠러"}, castings, "EA", 24'000, 230'000, pumps, alloys},
      {{"Wear ring", "웨어링"}, castings, "EA", 6500, 44'000, pumps, alloys},
  };
}

Families electrical_families() {
  const Sizes powers = crossed(
      {"0.75", "1.5", "2.2", "3.7", "5.5", "7.5", "11", "15", "18.5", "22", "30", "37", "45", "55"},
      {" kW"});
  const Grades poles = {{{"2-pole", "2극"}}, {{"4-pole", "4극"}, 106}, {{"6-pole", "6극"}, 138}};
  const Sizes sections = crossed({"1.5", "2.5", "4", "6", "10", "16", "25", "35"}, {" mm²"});
  const Grades cores = {{{"2-core", "2심"}}, {{"3-core", "3심"}, 140}, {{"4-core", "4심"}, 182}};
  const Sizes currents = crossed({"15", "20", "30", "40", "50", "75", "100", "150", "200"}, {" A"});
  return {
      {{"Motor", "전동기"}, electrical, "EA", 165'000, 3'900'000, powers, poles},
      {{"Inverter", "인버터"},
       electrical,
       "EA",
       190'000,
       3'100'000,
       powers,
       {plain("380 V"), plain("220 V", 112)}},
      {{"Power cable", "전력케이블"}, electrical, "M", 950, 12'500, sections, cores},
      {{"Circuit breaker", "배선용 차단기"},
       electrical,
       "EA",
       27'000,
       148'000,
       currents,
       {plain("3P"), plain("4P", 135)}},
  };
}

Families workshop_families() {
  const Grades tools = {plain("HSS"), {{"carbide", "초경"}, 480}};
  const Grades colours = {{{"blue", "청색"}}, {{"grey", "회색"}}, {{"red", "적색"}, 112}};
  const Sizes rods = {"2.6 mm", "3.2 mm", "4.0 mm", "5.0 mm"};
  const Sizes boxes = crossed({"400", "600", "800"}, {"x300", "x400"});
  const Sizes crates = crossed({"900", "1200", "1500", "1800"}, {"x600", "x900"});
  return {
      {{"Drill bit", "드릴"}, consumables, "EA", 1400, 24'000, series("{} mm", 3, 20), tools},
      {{"End mill", "엔드밀"}, consumables, "EA", 6500, 39'000, series("{} mm", 4, 20, 2), tools},
      {{"Welding rod", "용접봉"},
       consumables,
       "KG",
       3400,
       3700,
       rods,
       {plain("E7016"), plain("E308L", 410)}},
      {{"Epoxy paint", "에폭시 도료"},
       consumables,
       "CAN",
       38'000,
       132'000,
       {"4 L", "16 L"},
       colours},
      {{"Carton", "골판지 상자"},
       packaging,
       "EA",
       850,
       3100,
       boxes,
       {{{"single wall", "양면"}}, {{"double wall", "이중양면"}, 155}}},
      {{"Wooden crate", "목상자"},
       packaging,
       "EA",
       34'000,
       118'000,
       crates,
       {{{"domestic", "내수용"}}, {{"export", "수출용"}, 140}}},
  };
}

}  // namespace

Families families() {
  Families all;
  for (const Families& group : {fastener_families(), bearing_and_seal_families(), piping_families(),
                                metal_families(), electrical_families(), workshop_families()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace demo
