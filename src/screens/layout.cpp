#include "screens/layout.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.hpp"
#include "screens/shape.hpp"

namespace vitrine::screens {
namespace {

using namespace std::string_view_literals;
using Names = std::span<const std::string_view>;

// Cursor names, the likeliest first.
constexpr std::array cursor_arguments{"cursor"sv,     "page_token"sv,         "start_cursor"sv,
                                      "next_token"sv, "continuation_token"sv, "next_cursor"sv,
                                      "after"sv};
constexpr std::array cursor_results{"next_cursor"sv,        "next_page_token"sv, "next_token"sv,
                                    "continuation_token"sv, "end_cursor"sv,      "cursor"sv};

// web/screens/result/listing.ts judges data that has no schema by these same rules.
constexpr std::array bookkeeping{"total"sv, "count"sv,      "cursor"sv, "token"sv,
                                 "page"sv,  "pagination"sv, "limit"sv,  "offset"sv,
                                 "more"sv,  "next"sv,       "success"sv};
constexpr std::array identities{"id"sv,   "uuid"sv,   "name"sv, "title"sv,
                                "code"sv, "number"sv, "key"sv};
constexpr std::size_t max_lists = 2;
constexpr std::size_t max_fields_beside_lists = 2;

std::string snake_case(std::string_view name) {
  std::string spaced;
  char last = '\0';
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z' && last >= 'a' && last <= 'z') spaced += '_';
    spaced += letter == '-' ? '_' : letter;
    last = letter;
  }
  return base::lowercase(spaced);
}

bool among(Names names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_bookkeeping(const Property& property) {
  const std::string name = snake_case(property.name);
  return property.shape.type != "array" &&
         std::ranges::any_of(base::split(name, '_'),
                             [](std::string_view word) { return among(bookkeeping, word); });
}

bool may_hold_objects(const Shape& list) {
  return !list.items || list.items->type.empty() || list.items->type == "object";
}

const Property* cursor_in(const Shape& object, Names names) {
  for (const std::string_view name : names) {
    for (const Property& property : object.properties) {
      const bool is_text = property.shape.type == "string" && property.shape.format.empty();
      if (is_text && snake_case(property.name) == name) return &property;
    }
  }
  return nullptr;
}

// An object with a name of its own, or with several fields, is a record that happens to hold
// lists, such as an order with its lines. One that has a cursor is a page of rows all the same.
std::vector<std::string> lists_in(const Shape& output, bool has_cursor) {
  const auto fields = std::ranges::count_if(output.properties, std::not_fn(is_bookkeeping));
  std::vector<std::string> lists;
  std::size_t others = 0;
  bool named = false;
  for (const Property& property : output.properties) {
    if (property.shape.type == "array" && (fields == 1 || may_hold_objects(property.shape))) {
      lists.push_back(property.name);
    } else if (!is_bookkeeping(property)) {
      ++others;
      named = named || among(identities, snake_case(property.name));
    }
  }
  const bool is_record = !has_cursor && (named || others > max_fields_beside_lists);
  if (is_record || lists.size() > max_lists) lists.clear();
  return lists;
}

}  // namespace

Layout layout_of(const json::Value& tool) {
  const Shape output = shape_of(tool["outputSchema"], 2);
  if (output.properties.empty()) return {};

  const Property* next = cursor_in(output, cursor_results);
  Layout layout{.lists = lists_in(output, next != nullptr)};
  if (next && layout.lists->size() == 1 && tool["annotations"]["readOnlyHint"].is_true()) {
    const Shape input = shape_of(tool["inputSchema"], 1);
    if (const Property* argument = cursor_in(input, cursor_arguments)) {
      layout.paging = {.argument = argument->name, .next = next->name};
    }
  }
  return layout;
}

}  // namespace vitrine::screens
