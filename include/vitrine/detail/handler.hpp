#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "vitrine/context.hpp"
#include "vitrine/detail/type.hpp"
#include "vitrine/result.hpp"

// Not part of the API. A handler of any shape is reduced here to one that the library can call.
namespace vitrine::detail {

struct Outcome {
  std::shared_ptr<void> output;
  Additions additions;
};

struct Handler {
  const Type* input = nullptr;
  const Type* output = nullptr;  // Null for a handler that returns only content.
  std::function<Outcome(void* input, Context&)> call;
};

struct NoInput {};

// `void` for a list of parameters that is not allowed.
template <class... Parameters>
struct InputOf : std::type_identity<void> {};
template <>
struct InputOf<> : std::type_identity<NoInput> {};
template <>
struct InputOf<Context> : std::type_identity<NoInput> {};
template <class Input>
struct InputOf<Input> : std::type_identity<Input> {};
template <class Input>
struct InputOf<Input, Context> : std::type_identity<Input> {};

template <class Returned>
struct OutputOf : std::type_identity<Returned> {};
template <class Output>
struct OutputOf<Result<Output>> : std::type_identity<Output> {};
template <>
struct OutputOf<const char*> : std::type_identity<std::string> {};

template <class Parameter>
decltype(auto) argument([[maybe_unused]] void* input, [[maybe_unused]] Context& context) {
  if constexpr (std::same_as<Parameter, Context>) {
    return context;
  } else {
    return std::move(*static_cast<Parameter*>(input));
  }
}

template <class Output>
Outcome outcome_of(Result<Output> result) {
  Outcome outcome{nullptr, result.additions()};
  if constexpr (std::same_as<Output, std::vector<Content>>) {
    const Output content = std::move(result).value();
    auto& all = outcome.additions.content;
    all.insert(all.begin(), content.begin(), content.end());
  } else {
    outcome.output = std::make_shared<Output>(std::move(result).value());
  }
  return outcome;
}

template <class Returned, class... Parameters>
Handler make_handler(std::function<Returned(Parameters...)> function) {
  using Input = typename InputOf<std::remove_cvref_t<Parameters>...>::type;
  using Output = typename OutputOf<Returned>::type;
  constexpr bool is_content = std::same_as<Output, std::vector<Content>>;
  constexpr bool fits = (Record<Input> || std::same_as<Input, Json>) &&
                        (Record<Output> || OneOf<Output, Json, std::string> || is_content);
  static_assert(fits,
                "A handler takes a struct or vitrine::Json, then optionally a vitrine::Context&. "
                "It returns a struct, Json, std::string or std::vector<vitrine::Content>. A struct "
                "needs a function `void describe(vitrine::Fields<TheStruct>&)` in its namespace.");
  Handler handler;
  if constexpr (fits) {
    handler.input = &type_of<Input>();
    if constexpr (!is_content) handler.output = &type_of<Output>();
    handler.call = [run = std::move(function)]([[maybe_unused]] void* input,
                                               [[maybe_unused]] Context& context) {
      return outcome_of(
          Result<Output>(run(argument<std::remove_cvref_t<Parameters>>(input, context)...)));
    };
  }
  return handler;
}

// Called before main() by the code that CMake's vitrine_add_apps() writes.
bool embed_app(std::string_view name, std::string_view html);

}  // namespace vitrine::detail
