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
  std::size_t size() const { return own_.empty() ? raw_.size() : own_.size(); }
  bool is_null() const { return own_.empty() && raw_.is_null(); }

 private:
  friend class Writer;
  friend class ObjectWriter;

  bool is_large() const { return own_.empty() && raw_.size() >= Raw::large_bytes; }

  std::string own_;
  Raw raw_;
};

// Writes nested values into one text. The caller keeps to JSON's grammar, and it sets the commas.
class Writer {
 public:
  static Raw single(const Item& item) { return item.own_.empty() ? item.raw_ : Raw(item.own_); }

  void reserve(std::size_t bytes) { text_.reserve(bytes); }
  void open(char bracket) { next() += bracket; }
  void close(char bracket) { text_ += bracket; }
  void key(std::string_view name);
  void value(const Item& item);
  // The same as value(), without a copy.
  void string(std::string_view text);
  // Call once.
  Raw finish();

 protected:
  // Most texts then need only one allocation.
  static constexpr std::size_t usual_bytes = 230;

  static Raw of_members(Raw::Members members) { return Raw(std::move(members)); }

 private:
  // Returns the text, ready for the next entry.
  std::string& next();

  std::string text_;
  bool is_checked_ = true;  // To be UTF-8.
};

class ObjectWriter : private Writer {
 public:
  explicit ObjectWriter(std::size_t expected_bytes = usual_bytes) {
    reserve(expected_bytes);
    open('{');
  }
  ObjectWriter& add(std::string_view name, const Item& item);
  // Leaves out null, and an empty string, array or object.
  ObjectWriter& add_if_set(std::string_view name, const Item& item);
  // Call once.
  Raw finish();

 private:
  Raw::Members shared_;  // All of them, once one is large.
};

class ArrayWriter : private Writer {
 public:
  ArrayWriter() {
    reserve(usual_bytes);
    open('[');
  }
  ArrayWriter& add(const Item& item);
  // Call once.
  Raw finish();
};

inline Raw to_raw(const Item& item) {
  return Writer::single(item);
}

// The text in a string of its own, followed by `ending`.
std::string to_text(const Raw& value, std::string_view ending = "");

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
