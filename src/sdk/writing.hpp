#pragma once

#include <stdexcept>

#include "json/write.hpp"

// For writing what a program has defined as JSON.
namespace vitrine::sdk {

// For a rule that the program's author must keep.
inline void require(bool holds, const std::string& mistake) {
  if (!holds) throw std::invalid_argument(mistake);
}

template <class T>
void add_if_set(json::ObjectWriter& object, std::string_view key, const std::optional<T>& value) {
  if (value) object.add(key, *value);
}

template <class T>
void add_if_set(json::ObjectWriter& object, std::string_view key, const std::vector<T>& list) {
  if (!list.empty()) object.add(key, list);
}

inline void add_if_set(json::ObjectWriter& object, std::string_view key, const std::string& text) {
  if (!text.empty()) object.add(key, text);
}

// Adds an object unless it is empty.
inline void add_if_set(json::ObjectWriter& object, std::string_view key, const json::Raw& inner) {
  if (inner.text() != "{}") object.add(key, inner);
}

// The start of a tool's, a prompt's or a resource's entry in its list.
template <class Options>
json::ObjectWriter start_listing(const Options& options) {
  require(!options.name.empty(), "it needs a name");
  json::ObjectWriter listing;
  listing.add("name", options.name);
  add_if_set(listing, "title", options.title);
  add_if_set(listing, "description", options.description);
  return listing;
}

inline bool is_plain_name(std::string_view name) {
  constexpr std::size_t max_length = 128;
  constexpr std::string_view allowed =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-.";
  return !name.empty() && name.size() <= max_length &&
         name.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace vitrine::sdk
