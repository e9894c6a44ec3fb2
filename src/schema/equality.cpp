#include "schema/equality.hpp"

#include <algorithm>
#include <vector>

#include "schema/decimal.hpp"

namespace vitrine::schema {
namespace {

void append_string(std::string& key, const std::string& text) {
  key.append("s").append(std::to_string(text.size())).append(":").append(text);
}

void append(std::string& key, const json::Value& value) {
  switch (value.kind()) {
    case json::Kind::null:
      key += 'n';
      break;
    case json::Kind::boolean:
      key += value.is_true() ? 't' : 'f';
      break;
    case json::Kind::number:
      key += Decimal(value.number_text()).canonical();
      break;
    case json::Kind::string:
      append_string(key, value.string());
      break;
    case json::Kind::array:
      key += '[';
      for (const json::Value& item : value.array()) append(key, item);
      key += ']';
      break;
    case json::Kind::object: {
      std::vector<const json::Member*> members;
      for (const json::Member& member : value.object()) members.push_back(&member);
      std::ranges::sort(members, {}, &json::Member::key);
      key += '{';
      for (const json::Member* member : members) {
        append_string(key, member->key);
        append(key, member->value);
      }
      key += '}';
    }
  }
}

}  // namespace

std::string equality_key(const json::Value& value) {
  std::string key;
  append(key, value);
  return key;
}

}  // namespace vitrine::schema
