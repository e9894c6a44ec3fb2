#pragma once

#include "chat/results/table.hpp"

namespace vitrine::chat {

// Filters, totals, sorts and pages, as the arguments of `vitrine/query_rows` say. They must be
// valid against its schema. Throws gate::Refusal for a column that the table does not have.
json::Raw query_rows(Table table, const json::Value& query);

}  // namespace vitrine::chat
