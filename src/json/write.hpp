#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/raw.hpp"
#include "json/value.hpp"

namespace vitrine::json {

// Anything that can be written as JSON. Text always becomes a JSON string, of valid UTF-8.
class Item {
 public:
  Item(std::nullptr_t) {}
  Item(bool boolean) : own_(boolean ? "true" : "false") {}
  Item(std::integral auto number) : own_(std::to_string(number)) {}
  // The shortest text that reads back the same. Infinity and NaN become null.
  Item(double number);
  Item(std::string_view text);
  Item(const std::string& text) : Item(std::string_view(text)) {}
  Item(const char* text) : Item(std::string_view(text)) {}
  Item(Raw raw) : raw_(std::move(raw)) {}
  Item(const Value& value);

  template <class T>
  Item(const std::optional<T>& maybe) : Item(maybe ? Item(*maybe) : Item(nullptr)) {}
  template <class T>
  Item(const std::vector<T>& list);

  std::string_view text() const { return own_.empty() ? raw_.text() : own_; }

 private:
  std::string own_;
  Raw raw_;
};

class Writer {
 public:
  static Raw single(const Item& item) { return Raw(std::string(item.text())); }

 protected:
  explicit Writer(char open) : text_(1, open) {}
  // Returns the text, ready for the next entry.
  std::string& next();
  Raw close(char bracket);

 private:
  std::string text_;
};

class ObjectWriter : private Writer {
 public:
  ObjectWriter() : Writer('{') {}
  ObjectWriter& add(std::string_view key, const Item& item);
  // Call once.
  Raw finish() { return close('}'); }
};

class ArrayWriter : private Writer {
 public:
  ArrayWriter() : Writer('[') {}
  ArrayWriter& add(const Item& item);
  // Call once.
  Raw finish() { return close(']'); }
};

inline Raw to_raw(const Item& item) {
  return Writer::single(item);
}

Raw object(std::initializer_list<std::pair<std::string_view, Item>> members = {});
Raw array(std::initializer_list<Item> items = {});

// An array of what `convert` makes of each element.
template <class Range, class Convert>
Raw array_of(const Range& range, Convert convert) {
  ArrayWriter writer;
  for (const auto& element : range) writer.add(convert(element));
  return writer.finish();
}

template <class T>
Item::Item(const std::vector<T>& list)
    : raw_(array_of(list, [](const T& element) { return Item(element); })) {}

}  // namespace vitrine::json
