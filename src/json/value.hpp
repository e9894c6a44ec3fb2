#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vitrine::json {

enum class Kind { null, boolean, number, string, array, object };

// A number as it was written, so that no digit is lost.
struct Number {
  std::string text;
};

class Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;  // In the order written.

// A JSON tree, for looking into a document. To pass one on unchanged, use Raw.
//
// The readers never throw: for another kind of value they give nothing, so that
// `tool["_meta"]["ui"]["resourceUri"].string()` is safe on anything a peer sends.
class Value {
 public:
  Value() = default;
  explicit Value(bool boolean);
  explicit Value(Number number);
  explicit Value(std::string string);
  explicit Value(const char* string) = delete;
  explicit Value(Array array);
  explicit Value(Object object);

  Kind kind() const { return static_cast<Kind>(data_.index()); }
  bool is_null() const { return kind() == Kind::null; }
  bool is_boolean() const { return kind() == Kind::boolean; }
  bool is_number() const { return kind() == Kind::number; }
  bool is_string() const { return kind() == Kind::string; }
  bool is_array() const { return kind() == Kind::array; }
  bool is_object() const { return kind() == Kind::object; }

  bool is_true() const;
  bool is_false() const { return is_boolean() && !is_true(); }
  std::string_view number_text() const;
  // Also for a whole number written as 5.0 or 1e3.
  std::optional<std::int64_t> integer() const;
  std::optional<double> real() const;
  const std::string& string() const;
  const Array& array() const;
  const Object& object() const;

  // These search the members one by one.
  const Value* find(std::string_view key) const;
  const Value& operator[](std::string_view key) const;

  // The strings of an array.
  std::vector<std::string> strings() const;
  // Whether this is an array that holds that string.
  bool lists(std::string_view string) const;

 private:
  std::variant<std::monostate, bool, Number, std::string, Array, Object> data_;
};

struct Member {
  std::string key;
  Value value;
};

}  // namespace vitrine::json
