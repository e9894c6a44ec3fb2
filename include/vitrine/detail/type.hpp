#pragma once

#include <chrono>
#include <concepts>
#include <limits>
#include <map>
#include <memory>
#include <type_traits>

#include "vitrine/decimal.hpp"
#include "vitrine/fields.hpp"
#include "vitrine/json.hpp"

// Not part of the API. A C++ type is reduced here to a table that the library walks, so that a
// program compiles no JSON code of its own.
namespace vitrine::detail {

enum class Kind {
  string,
  boolean,
  integer,
  real,
  decimal,
  date,
  time,
  json,
  choice,
  optional,
  list,
  map,
  record
};

struct Type {
  Kind kind = Kind::record;

  // An integer or a choice. An unsigned value travels as its bits.
  std::int64_t (*get)(const void*) = nullptr;
  void (*set)(void*, std::int64_t) = nullptr;
  std::int64_t lowest = 0;
  std::uint64_t highest = 0;
  std::vector<Choice> choices;

  // A list, or an optional as a list of at most one.
  const Type& (*element)() = nullptr;
  std::size_t (*size)(const void*) = nullptr;
  void* (*at)(void*, std::size_t) = nullptr;
  void (*resize)(void*, std::size_t) = nullptr;

  // A map. It also has an element type, and resize() empties it.
  std::vector<std::string> (*keys)(const void*) = nullptr;
  void* (*entry)(void*, const std::string&) = nullptr;

  // A record, or Json.
  std::shared_ptr<void> (*make)() = nullptr;
  std::vector<Field> fields;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = !is_optional<T>;

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = !is_optional<T> && !std::same_as<T, bool>;

template <class T>
inline constexpr bool is_map = false;
template <class T>
inline constexpr bool is_map<std::map<std::string, T>> = !is_optional<T>;

template <class T, class... Others>
concept OneOf = (std::same_as<T, Others> || ...);

template <class T>
concept Integer = OneOf<T, signed char, short, int, long, long long, unsigned char, unsigned short,
                        unsigned, unsigned long, unsigned long long>;

template <class T>
concept DescribedEnum = std::is_enum_v<T> && requires(Choices<T>& choices) { describe(choices); };

template <class T>
concept DescribedStruct = requires(Fields<T>& fields) { describe(fields); };

template <class T>
concept Record = std::is_class_v<T> && std::default_initializable<T> &&
                 (std::is_empty_v<T> || DescribedStruct<T>);

template <class T>
Type whole_number() {
  Type type;
  type.get = [](const void* value) {
    return static_cast<std::int64_t>(*static_cast<const T*>(value));
  };
  type.set = [](void* value, std::int64_t to) { *static_cast<T*>(value) = static_cast<T>(to); };
  if constexpr (std::is_enum_v<T>) {
    type.kind = Kind::choice;
    Choices<T> choices(type.choices);
    describe(choices);
  } else {
    type.kind = Kind::integer;
    type.lowest = std::int64_t{std::numeric_limits<T>::lowest()};
    type.highest = std::uint64_t{std::numeric_limits<T>::max()};
  }
  return type;
}

template <class T>
Type container() {
  Type type;
  type.element = &type_of<typename T::value_type>;
  if constexpr (is_list<T>) {
    type.kind = Kind::list;
    type.size = [](const void* list) { return static_cast<const T*>(list)->size(); };
    type.at = [](void* list, std::size_t at) -> void* { return &(*static_cast<T*>(list))[at]; };
    type.resize = [](void* list, std::size_t size) { *static_cast<T*>(list) = T(size); };
  } else {
    type.kind = Kind::optional;
    type.size = [](const void* maybe) -> std::size_t { return !!*static_cast<const T*>(maybe); };
    type.at = [](void* maybe, std::size_t) -> void* { return &**static_cast<T*>(maybe); };
    type.resize = [](void* maybe, std::size_t) { static_cast<T*>(maybe)->emplace(); };
  }
  return type;
}

template <class T>
Type dictionary() {
  Type type;
  type.kind = Kind::map;
  type.element = &type_of<typename T::mapped_type>;
  type.keys = [](const void* map) {
    std::vector<std::string> keys;
    for (const auto& entry : *static_cast<const T*>(map)) keys.push_back(entry.first);
    return keys;
  };
  type.entry = [](void* map, const std::string& key) -> void* {
    return &(*static_cast<T*>(map))[key];
  };
  type.resize = [](void* map, std::size_t) { static_cast<T*>(map)->clear(); };
  return type;
}

template <class T>
Type record() {
  Type type;
  type.kind = std::same_as<T, Json> ? Kind::json : Kind::record;
  type.make = []() -> std::shared_ptr<void> { return std::make_shared<T>(); };
  if constexpr (DescribedStruct<T>) {
    Fields<T> fields(type.fields);
    describe(fields);
  }
  return type;
}

inline Type scalar(Kind kind) {
  Type type;
  type.kind = kind;
  return type;
}

template <class T>
Type make_type() {
  if constexpr (std::same_as<T, std::string>) {
    return scalar(Kind::string);
  } else if constexpr (std::same_as<T, bool>) {
    return scalar(Kind::boolean);
  } else if constexpr (std::same_as<T, double>) {
    return scalar(Kind::real);
  } else if constexpr (std::same_as<T, Decimal>) {
    return scalar(Kind::decimal);
  } else if constexpr (std::same_as<T, std::chrono::year_month_day>) {
    return scalar(Kind::date);
  } else if constexpr (std::same_as<T, std::chrono::sys_seconds>) {
    return scalar(Kind::time);
  } else if constexpr (Integer<T> || DescribedEnum<T>) {
    return whole_number<T>();
  } else if constexpr (is_optional<T> || is_list<T>) {
    return container<T>();
  } else if constexpr (is_map<T>) {
    return dictionary<T>();
  } else if constexpr (Record<T> || std::same_as<T, Json>) {
    return record<T>();
  } else {
    static_assert(!std::is_same_v<T, T>,
                  "Vitrine cannot convert this type to JSON. Use std::string, bool, an integer, "
                  "double, vitrine::Decimal, vitrine::Json, std::chrono::year_month_day, "
                  "std::chrono::sys_seconds, std::optional, std::vector (not of bool or optional), "
                  "std::map with string keys, or a struct or enum that has a "
                  "describe() function in its own namespace.");
    return {};
  }
}

template <class T>
const Type& type_of() {
  static const Type type = make_type<T>();
  return type;
}

}  // namespace vitrine::detail
