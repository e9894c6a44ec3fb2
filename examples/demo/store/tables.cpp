#include "demo/store/tables.hpp"

#include <fmt/core.h>

namespace demo {
namespace {

// Prices are in the supplier's currency, in won or in cents. Dates are YYYY-MM-DD.
constexpr const char* tables = R"(
CREATE TABLE plants (
  name TEXT PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,
  name_ko TEXT NOT NULL,
  activity TEXT NOT NULL
) STRICT;

CREATE TABLE suppliers (
  code TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  name_ko TEXT NOT NULL,
  category TEXT NOT NULL,
  city TEXT NOT NULL,
  country TEXT NOT NULL,
  currency TEXT NOT NULL,
  decimals INTEGER NOT NULL,
  payment_days INTEGER NOT NULL,
  status TEXT NOT NULL,
  since TEXT NOT NULL
) STRICT;

CREATE TABLE materials (
  code TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  name_ko TEXT NOT NULL,
  category TEXT NOT NULL,
  unit TEXT NOT NULL,
  supplier TEXT NOT NULL REFERENCES suppliers,
  price INTEGER NOT NULL CHECK (price > 0),
  lead_days INTEGER NOT NULL CHECK (lead_days > 0)
) STRICT, WITHOUT ROWID;
CREATE INDEX materials_by_supplier ON materials (supplier);

CREATE TABLE stock (
  material TEXT REFERENCES materials,
  plant TEXT REFERENCES plants,
  on_hand INTEGER NOT NULL CHECK (on_hand >= 0),
  reorder_point INTEGER NOT NULL CHECK (reorder_point >= 0),
  status TEXT AS (CASE WHEN on_hand >= reorder_point THEN 'ok'
                       WHEN on_hand = 0 THEN 'out' ELSE 'low' END),
  PRIMARY KEY (material, plant)
) STRICT, WITHOUT ROWID;

CREATE TABLE orders (
  number TEXT PRIMARY KEY,
  supplier TEXT NOT NULL REFERENCES suppliers,
  plant TEXT NOT NULL REFERENCES plants,
  status TEXT NOT NULL,
  order_date TEXT NOT NULL,
  due_date TEXT NOT NULL,
  note TEXT
) STRICT;
CREATE INDEX orders_by_supplier ON orders (supplier);

CREATE TABLE order_lines (
  number TEXT NOT NULL REFERENCES orders,
  material TEXT NOT NULL REFERENCES materials,
  quantity INTEGER NOT NULL CHECK (quantity > 0),
  received INTEGER NOT NULL CHECK (received BETWEEN 0 AND quantity),
  unit_price INTEGER NOT NULL CHECK (unit_price > 0),
  UNIQUE (number, material)
) STRICT;
CREATE INDEX order_lines_by_material ON order_lines (material);

CREATE TABLE receipts (
  number TEXT NOT NULL REFERENCES orders,
  material TEXT NOT NULL REFERENCES materials,
  quantity INTEGER NOT NULL CHECK (quantity > 0),
  date TEXT NOT NULL
) STRICT;
CREATE INDEX receipts_by_order ON receipts (number);

CREATE VIEW open_orders AS
  SELECT * FROM orders WHERE status IN ('ordered', 'partly_received');

CREATE VIEW stock_positions AS
  SELECT s.*, p.code AS plant_code,
    (SELECT coalesce(sum(l.quantity - l.received), 0)
     FROM order_lines l JOIN open_orders o USING (number)
     WHERE l.material = s.material AND o.plant = s.plant) AS on_order
  FROM stock s JOIN plants p ON p.name = s.plant;

CREATE VIEW order_totals AS
  SELECT o.*, v.name AS supplier_name, v.currency, v.decimals,
    (SELECT sum(quantity * unit_price) FROM order_lines l WHERE l.number = o.number) AS amount
  FROM orders o JOIN suppliers v ON v.code = o.supplier;
)";

constexpr const char* extensions = R"(
CREATE TABLE cities (
  city TEXT PRIMARY KEY,
  longitude REAL NOT NULL,
  latitude REAL NOT NULL
) STRICT;

CREATE TABLE material_groups (
  code TEXT PRIMARY KEY,
  parent TEXT REFERENCES material_groups,
  name TEXT NOT NULL,
  name_ko TEXT NOT NULL
) STRICT;

CREATE TABLE budgets (
  plant TEXT NOT NULL REFERENCES plants,
  first_month TEXT NOT NULL,
  last_month TEXT NOT NULL,
  amount INTEGER NOT NULL,
  approved_on TEXT NOT NULL,
  UNIQUE (plant, first_month)
) STRICT;

ALTER TABLE materials ADD material_group TEXT REFERENCES material_groups;
ALTER TABLE suppliers ADD terms TEXT;
ALTER TABLE stock ADD point_set_on TEXT;
)";

}  // namespace

void create_tables(Transaction& db) {
  db.script(tables);
}

void extend_tables(Transaction& db) {
  db.script(extensions);
  db.script(fmt::format("PRAGMA user_version = {}", schema_version).c_str());
}

}  // namespace demo
