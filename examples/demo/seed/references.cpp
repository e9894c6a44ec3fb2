// Where the suppliers are, and how the materials are grouped.
#include <fmt/core.h>

#include <array>
#include <cctype>
#include <map>
#include <set>

#include "demo/seed/catalogue.hpp"
#include "demo/seed/seed.hpp"

namespace demo {
namespace {

struct City {
  std::string_view name;
  // In tenths of a degree.
  Count east;
  Count north;
};

constexpr std::array cities{
    City{"Ansan", 1268, 373},    City{"Anyang", 1270, 374},   City{"Busan", 1291, 352},
    City{"Changwon", 1287, 352}, City{"Cheongju", 1275, 366}, City{"Daegu", 1286, 359},
    City{"Dangjin", 1266, 369},  City{"Gimhae", 1289, 352},   City{"Gimpo", 1267, 376},
    City{"Goryeong", 1283, 357}, City{"Gyeongju", 1292, 358}, City{"Hai Phong", 1067, 209},
    City{"Houston", -954, 298},  City{"Hwaseong", 1268, 372}, City{"Incheon", 1267, 375},
    City{"Jinhae", 1287, 351},   City{"Miryang", 1287, 355},  City{"Osaka", 1355, 347},
    City{"Pohang", 1294, 360},   City{"Seoul", 1270, 376},    City{"Siheung", 1268, 374},
    City{"Taichung", 1207, 241}, City{"Ulsan", 1293, 355},    City{"Wenzhou", 1207, 280},
    City{"Yangsan", 1290, 353},
};

// In the order of Category.
constexpr std::array<std::string_view, 9> categories_ko{
    "체결류", "베어링", "씰", "배관", "강재", "주물", "전기", "소모품", "포장재"};

void seed_groups(Transaction& db) {
  constexpr std::string_view insert = "INSERT INTO material_groups VALUES (?, ?, ?, ?)";
  std::map<Category, int> counts;
  std::set<std::string_view> seen;
  for (const Family& family : families()) {
    if (!seen.insert(family.name.english).second) continue;
    const auto index = static_cast<std::size_t>(family.category);
    const std::string parent = fmt::format("{:02}", index + 1);
    if (!counts.contains(family.category)) {
      std::string name(name_of(family.category));
      name[0] = static_cast<char>(std::toupper(name[0]));
      db.execute(insert, parent, std::nullopt, name, categories_ko.at(index));
    }
    db.execute(insert, fmt::format("{}{:02}", parent, ++counts[family.category]), parent,
               family.name.english, family.name.korean);
  }
  // A material's name starts with its family's. "Pipe cap 25A" is a pipe cap, and not a pipe.
  db.script(R"(
    UPDATE materials SET material_group = (
      SELECT g.code FROM material_groups g
      WHERE g.parent IS NOT NULL AND instr(materials.name, g.name || ' ') = 1
      ORDER BY length(g.name) DESC))");
}

}  // namespace

void seed_references(Transaction& db) {
  for (const City& city : cities) {
    db.execute("INSERT INTO cities VALUES (?, ? / 10.0, ? / 10.0)", city.name, city.east,
               city.north);
  }
  seed_groups(db);
}

}  // namespace demo
