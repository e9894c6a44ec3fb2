#pragma once

#include <vitrine/server.hpp>

#include "demo/store/database.hpp"

// A cursor names the last row that was given out, so a write between two pages neither repeats
// nor skips any other row.
namespace demo {

struct Paging {
  std::optional<std::string> cursor;
  Count limit = 200;
};

template <class Input>
void add_paging(vitrine::Fields<Input>& fields) {
  fields.add(
      "limit", &Paging::limit,
      {.description = "Rows in one page.", .required = false, .minimum = 1, .maximum = 20'000});
  fields.add("cursor", &Paging::cursor,
             {.description = "The next_cursor of the page before.", .max_length = 100});
}

template <class Row>
struct Page {
  std::vector<Row> items;
  Count total = 0;
  std::optional<std::string> next_cursor;
};

template <class Row>
void describe(vitrine::Fields<Page<Row>>& fields) {
  fields.add("items", &Page<Row>::items);
  fields.add("total", &Page<Row>::total, {.description = "Rows that match, on all pages."});
  fields.add("next_cursor", &Page<Row>::next_cursor, {.description = "Absent on the last page."});
}

// The parts of a list's SQL. All are constants.
struct Listing {
  std::string_view name;  // Marks its cursors.
  std::string_view key;   // An integer that is unique, and sorts the rows.
  std::string_view columns;
  std::string_view from;  // With a WHERE clause.

  std::string count_sql() const;
  // Its last two parameters are the key to start after, and the limit.
  std::string page_sql() const;
  std::string cursor_at(Count last_key) const;
  // Throws vitrine::ToolError for a cursor that is not from this list.
  Count key_in(const std::optional<std::string>& cursor) const;
};

template <class Row>
struct Keyed {
  Count key = 0;
  Row row;

  auto columns() { return std::tie(key, row); }
};

template <class Row, class... Values>
Page<Row> page_of(Transaction& db, const Listing& list, const Paging& in, const Values&... values) {
  auto found =
      db.rows<Keyed<Row>>(list.page_sql(), values..., list.key_in(in.cursor), in.limit + 1);
  Page<Row> page{.total = db.rows<Count>(list.count_sql(), values...).at(0)};
  if (std::ssize(found) > in.limit) {
    found.pop_back();
    page.next_cursor = list.cursor_at(found.back().key);
  }
  for (Keyed<Row>& keyed : found) page.items.push_back(std::move(keyed.row));
  return page;
}

}  // namespace demo
