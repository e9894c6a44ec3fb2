#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "demo/terms.hpp"

// What the company buys, and from whom. All the firms are invented.
namespace demo {

struct Words {
  std::string_view english;
  std::string_view korean;
};

struct Grade {
  Words name;
  Count price_percent = 100;
};

// One material for each size in each grade.
struct Family {
  Words name;
  Category category;
  std::string_view unit;
  Count smallest_won;
  Count largest_won;
  std::vector<std::string> sizes;
  std::vector<Grade> grades;
};

struct Firm {
  Words name;
  Category category;
  std::string_view city;
  std::string_view country = "South Korea";
  Currency currency = Currency::krw;
  SupplierStatus status = SupplierStatus::active;
};

std::vector<Family> families();
std::vector<Firm> firms();

}  // namespace demo
