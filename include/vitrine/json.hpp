#pragma once

#include <string>
#include <string_view>

#include "vitrine/fields.hpp"

namespace vitrine {

// Any JSON value, for data whose shape is known only at run time. It keeps digits and key order.
class Json {
 public:
  // JSON's null.
  Json() = default;

  // Throws std::invalid_argument.
  static Json parse(std::string_view text);

  // These two take any type that a field may have. as() throws ToolError if the value does not fit.
  template <class T>
  static Json of(T value) {
    return encode(detail::type_of<T>(), &value);
  }
  static Json of(const char* text) { return of(std::string(text)); }

  template <class T>
  T as() const {
    T value{};
    decode(detail::type_of<T>(), &value);
    return value;
  }

  // The member of that name, or null.
  Json operator[](std::string_view key) const;

  bool is_null() const { return text_ == "null"; }
  const std::string& text() const { return text_; }

 private:
  static Json encode(const detail::Type& type, void* object);
  void decode(const detail::Type& type, void* object) const;

  std::string text_ = "null";
};

}  // namespace vitrine
