#include "json/write.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <boost/json/serialize.hpp>
#include <cmath>

#include "base/text.hpp"

namespace vitrine::json {
namespace {

std::string quote(std::string_view text) {
  if (simdjson::validate_utf8(text)) return boost::json::serialize(boost::json::string_view(text));
  return quote(base::valid_utf8(text));
}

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
      out += quote(value.string());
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
        write(out.append(std::exchange(separator, ",")).append(quote(key)).append(":"), member);
      }
      out += '}';
      break;
  }
}

}  // namespace

Item::Item(double number) : own_(std::isfinite(number) ? fmt::format("{}", number) : "null") {}

Item::Item(std::string_view text) : own_(quote(text)) {}

Item::Item(const Value& value) {
  write(own_, value);
}

std::string& Writer::next() {
  if (text_.size() > 1) text_ += ',';
  return text_;
}

Raw Writer::close(char bracket) {
  text_ += bracket;
  return Raw(std::move(text_));
}

ObjectWriter& ObjectWriter::add(std::string_view key, const Item& item) {
  next().append(quote(key)).append(":").append(item.text());
  return *this;
}

ArrayWriter& ArrayWriter::add(const Item& item) {
  next().append(item.text());
  return *this;
}

Raw object(std::initializer_list<std::pair<std::string_view, Item>> members) {
  ObjectWriter writer;
  for (const auto& [key, item] : members) writer.add(key, item);
  return writer.finish();
}

Raw array(std::initializer_list<Item> items) {
  return array_of(items, [](const Item& item) { return item; });
}

}  // namespace vitrine::json
