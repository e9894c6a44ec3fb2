#pragma once

#include "demo/seed/dice.hpp"
#include "demo/store/database.hpp"

namespace demo {

// Plants, suppliers, materials and stock, into empty tables.
void seed_company(Transaction& db, Dice& dice);

// A year of purchase orders and receipts, up to the given day.
void seed_orders(Transaction& db, Dice& dice, Date last_day);

// Cities and material groups, into extended tables.
void seed_references(Transaction& db);

// For each plant, the half year that ends with the given day's month.
void seed_budgets(Transaction& db, Date last_day);

}  // namespace demo
