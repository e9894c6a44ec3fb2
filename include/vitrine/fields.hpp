#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

// A struct is described once, by a function beside it. That gives its JSON Schema, its validation
// and its conversion from and to JSON:
//
//   struct Line { std::string material; int quantity = 1; };
//
//   void describe(vitrine::Fields<Line>& fields) {
//     fields.add("material", &Line::material, {.pattern = "^[0-9]{6}$"});
//     fields.add("quantity", &Line::quantity, {.required = false, .minimum = 1});
//   }
//
// An enum is described in the same way, with vitrine::Choices.
namespace vitrine {

// All but the title and the description apply to arguments only. On a vector or a map, the bounds
// of a number or a string apply to each element.
struct FieldOptions {
  std::string title{};
  std::string description{};
  // If false, an absent field keeps the value that the struct's own initializer gives it, and the
  // schema shows that as the default. A std::optional is never required.
  bool required = true;
  std::optional<double> minimum{};
  std::optional<double> maximum{};
  std::optional<std::size_t> min_length{};  // In characters.
  std::optional<std::size_t> max_length{};
  std::string pattern{};  // A regular expression. It is not anchored unless it says so.
  std::optional<std::size_t> min_items{};
  std::optional<std::size_t> max_items{};
};

namespace detail {

struct Type;

template <class T>
const Type& type_of();

struct Field {
  std::string name;
  FieldOptions options;
  const Type& (*type)();
  std::function<void*(void*)> locate;  // From the struct to the member.
};

struct Choice {
  std::string name;
  std::int64_t value;
};

}  // namespace detail

// The fields of a struct, in the order in which they are shown.
template <class Struct>
class Fields {
 public:
  explicit Fields(std::vector<detail::Field>& list) : list_(list) {}

  // The member may be one of a base class.
  template <class Member, class Owner>
  void add(std::string name, Member Owner::* member, FieldOptions options = {}) {
    const auto locate = [member](void* object) -> void* {
      return &(static_cast<Struct*>(object)->*member);
    };
    list_.push_back({std::move(name), std::move(options), &detail::type_of<Member>, locate});
  }

 private:
  std::vector<detail::Field>& list_;
};

// The values of an enum, each with the string that stands for it.
template <class Enum>
class Choices {
 public:
  explicit Choices(std::vector<detail::Choice>& list) : list_(list) {}

  void add(std::string name, Enum value) {
    list_.push_back({std::move(name), static_cast<std::int64_t>(value)});
  }

 private:
  std::vector<detail::Choice>& list_;
};

}  // namespace vitrine
