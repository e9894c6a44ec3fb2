#include <fmt/core.h>

#include <array>

#include "demo/seed/catalogue.hpp"
#include "demo/seed/seed.hpp"

namespace demo {
namespace {

struct Site {
  Plant plant;
  std::string_view name_ko;
  std::string_view activity;
  Count size_percent;
};

constexpr std::array sites{
    Site{Plant::ulsan, "울산공장", "Process pumps, and the head office", 150},
    Site{Plant::changwon, "창원공장", "Marine pumps", 120},
    Site{Plant::gumi, "구미공장", "Booster sets", 80},
    Site{Plant::pyeongtaek, "평택공장", "Chemical pumps", 100},
    Site{Plant::gwangju, "광주공장", "Irrigation pumps", 70},
    Site{Plant::incheon, "인천공장", "Repairs and spare parts", 50},
};

struct Supplier {
  std::string code;
  Firm firm;
  Count lead_days;
};

struct Material {
  std::string name;
  std::string name_ko;
  Category category;
  std::string_view unit;
  Supplier supplier;
  Count won;
};

void seed_plants(Transaction& db) {
  Count code = 0;
  for (const Site& site : sites) {
    db.execute("INSERT INTO plants VALUES (?, printf('%04d', ?), ?, ?)", site.plant, code += 10,
               site.name_ko, site.activity);
  }
}

// Returns those that take orders.
std::vector<Supplier> seed_suppliers(Transaction& db, Dice& dice) {
  std::vector<Firm> all = firms();
  dice.shuffle(all);
  std::vector<Supplier> active;
  Count number = 100;
  Date since = std::chrono::year(2006) / 3 / 2;
  for (const Firm& firm : all) {
    const std::string code = fmt::format("{:04}", number += dice.between(1, 9));
    since = working_day(since, dice.between(60, 360));
    db.execute("INSERT INTO suppliers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", code,
               firm.name.english, firm.name.korean, firm.category, firm.city, firm.country,
               firm.currency, decimals_of(firm.currency), 15 * dice.between(2, 4), firm.status,
               since);
    const Count making = firm.category == Category::castings ? 21 : 0;
    const Count shipping = firm.currency == Currency::usd ? 21 : 0;
    const Count lead_days = dice.between(5, 14) + making + shipping;
    if (firm.status == SupplierStatus::active) active.push_back({code, firm, lead_days});
  }
  return active;
}

void add_family(std::vector<Material>& materials, const Family& family,
                std::vector<Supplier> suppliers, Dice& dice) {
  std::erase_if(suppliers, [&](const Supplier& s) { return s.firm.category != family.category; });
  const Count last = std::ssize(family.sizes) - 1;
  for (const Grade& grade : family.grades) {
    const Supplier& supplier = dice.one_of(suppliers);
    for (Count step = 0; const std::string& size : family.sizes) {
      // A price grows with the weight, and so faster than the size.
      const Count range = family.largest_won - family.smallest_won;
      const Count won = family.smallest_won + range * step * (step + 1) / (last * (last + 1));
      materials.push_back({fmt::format("{} {} {}", family.name.english, size, grade.name.english),
                           fmt::format("{} {} {}", family.name.korean, size, grade.name.korean),
                           family.category, family.unit, supplier,
                           won * grade.price_percent / 100});
      ++step;
    }
  }
}

Count price_of(const Material& material) {
  if (material.supplier.firm.currency == Currency::usd) return material.won * 100 / won_per_dollar;
  return material.won < 1000 ? material.won : round_figure(material.won / 10) * 10;
}

Count on_hand_for(Count reorder_point, Dice& dice) {
  if (dice.chance(2)) return 0;
  if (dice.chance(8)) return dice.between(1, reorder_point - 1);
  return dice.between(reorder_point, reorder_point * 3);
}

// A plant keeps many of what is cheap and few of what is dear.
void seed_stock(Transaction& db, const std::string& code, Count won, Dice& dice) {
  for (const Site& site : sites) {
    if (site.plant != Plant::ulsan && !dice.chance(84)) continue;
    const Count budget = dice.between(60, 400) * 1000 * site.size_percent / 100;
    const Count most = 10 * dice.between(3, 12) * site.size_percent / 10;
    const Count wanted = std::clamp<Count>(budget / won, 2, most);
    const Count reorder_point = round_figure(wanted < 20 ? wanted : wanted / 5 * 5);
    db.execute("INSERT INTO stock VALUES (?, ?, ?, ?)", code, site.plant,
               on_hand_for(reorder_point, dice), reorder_point);
  }
}

}  // namespace

void seed_company(Transaction& db, Dice& dice) {
  seed_plants(db);
  const std::vector<Supplier> suppliers = seed_suppliers(db, dice);
  std::vector<Material> materials;
  for (const Family& family : families()) add_family(materials, family, suppliers, dice);

  // Codes are given out as materials are first needed, not by kind.
  dice.shuffle(materials);
  Count number = 1000;
  for (const Material& material : materials) {
    const std::string code = fmt::format("{:06}", ++number);
    db.execute("INSERT INTO materials VALUES (?, ?, ?, ?, ?, ?, ?, ?)", code, material.name,
               material.name_ko, material.category, material.unit, material.supplier.code,
               price_of(material), material.supplier.lead_days);
    seed_stock(db, code, material.won, dice);
  }
}

}  // namespace demo
