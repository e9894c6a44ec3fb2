#include "json/write.hpp"

#include <fmt/compile.h>

#include <cmath>

#include "base/text.hpp"
#include "json/quote.hpp"

namespace vitrine::json {
namespace {

void write(std::string& out, const Value& value) {
  const char* separator = "";
  switch (value.kind()) {
    case Kind::null:
      out += "null";
      break;
    case Kind::boolean:
      out += value.is_true() ? "true" : "false";
      break;
    case Kind::number:
      out += value.number_text();
      break;
    case Kind::string:
      append_quoted(out, value.string());
      break;
    case Kind::array:
      out += '[';
      for (const Value& element : value.array()) {
        write(out.append(std::exchange(separator, ",")), element);
      }
      out += ']';
      break;
    case Kind::object:
      out += '{';
      for (const auto& [key, member] : value.object()) {
        append_quoted(out.append(std::exchange(separator, ",")), key);
        write(out += ':', member);
      }
      out += '}';
      break;
  }
}

}  // namespace

Item::Item(double number) {
  if (std::isfinite(number)) own_ = fmt::format(FMT_COMPILE("{}"), number);
}

Item::Item(std::string_view text) {
  if (text.size() < Raw::large_bytes) {
    append_quoted(own_, text);
    return;
  }
  Writer writer;
  writer.string(text);
  raw_ = writer.finish();
}

Item::Item(const Value& value) {
  if (!value.is_null()) write(own_, value);
}

std::string& Writer::next() {
  if (text_.empty()) return text_;
  if (const char last = text_.back(); last != '{' && last != '[' && last != ':') text_ += ',';
  return text_;
}

void Writer::key(std::string_view name) {
  string(name);
  text_ += ':';
}

void Writer::value(const Item& item) {
  if (item.own_.empty()) {
    item.raw_.append_to(next());
  } else {
    next() += item.own_;
  }
}

void Writer::string(std::string_view text) {
  if (!append_quoted_bytes(next(), text)) is_checked_ = false;
}

Raw Writer::finish() {
  if (!is_checked_) mend_utf8(text_);
  return Raw(std::move(text_));
}

ObjectWriter& ObjectWriter::add(std::string_view name, const Item& item) {
  if (shared_.empty() && !item.is_large()) {
    key(name);
    value(item);
    return *this;
  }
  if (shared_.empty()) shared_ = finish().members();
  shared_.emplace_back(base::valid_utf8(name), single(item));
  return *this;
}

ObjectWriter& ObjectWriter::add_if_set(std::string_view name, const Item& item) {
  const std::string_view text = item.is_large() ? "" : item.text();
  const bool is_unset = text == "null" || text == R"("")" || text == "[]" || text == "{}";
  return is_unset ? *this : add(name, item);
}

Raw ObjectWriter::finish() {
  if (!shared_.empty()) return of_members(std::move(shared_));
  close('}');
  return Writer::finish();
}

ArrayWriter& ArrayWriter::add(const Item& item) {
  value(item);
  return *this;
}

Raw ArrayWriter::finish() {
  close(']');
  return Writer::finish();
}

std::string to_text(const Raw& value, std::string_view ending) {
  std::string text;
  text.reserve(value.size() + ending.size());
  value.append_to(text);
  text += ending;
  return text;
}

Raw object(std::initializer_list<std::pair<std::string_view, Item>> members) {
  constexpr std::size_t punctuation = 4;
  std::size_t bytes = 2;
  for (const auto& [key, item] : members) bytes += key.size() + item.size() + punctuation;
  ObjectWriter writer(std::min(bytes, Raw::large_bytes));
  for (const auto& [key, item] : members) writer.add(key, item);
  return writer.finish();
}

Raw array(std::initializer_list<Item> items) {
  return array_of(items, [](const Item& item) { return item; });
}

}  // namespace vitrine::json
