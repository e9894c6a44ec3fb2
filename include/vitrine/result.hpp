#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "vitrine/json.hpp"

namespace vitrine {

// A failure that the caller can read and act on. A handler returns it, or throws it from deeper
// down. The text of any other exception stays in the server's log.
class ToolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline ToolError tool_error(const std::string& message) {
  return ToolError(message);
}

// One block of what the model reads: of a tool's result, or one message of a prompt.
struct Content {
  static Content text(std::string_view text);
  static Content image(std::string_view bytes, std::string_view mime_type);
  static Content audio(std::string_view bytes, std::string_view mime_type);
  static Content resource(std::string_view uri, std::string_view mime_type, std::string_view text);
  static Content link(std::string_view uri, std::string_view name);

  Json block{};
  bool from_assistant = false;  // In a prompt. The other messages are the user's.
};

namespace detail {

struct Additions {
  std::vector<Content> content;
  std::vector<std::pair<std::string, Json>> meta;
};

}  // namespace detail

// What a handler returns: its output, or a tool error. A tool may add two parts to the output:
//
//   return vitrine::Result(forecast).with_text("Rain until Friday.").with_meta("hours", hours);
template <class Output>
class Result {
 public:
  Result(Output output) : outcome_(std::move(output)) {}
  Result(ToolError error) : outcome_(std::move(error)) {}

  // For the model. Where no app shows the output, the model gets that too, as JSON.
  Result with_text(std::string_view text) && { return std::move(*this).with(Content::text(text)); }
  Result with(Content content) && {
    additions_.content.push_back(std::move(content));
    return std::move(*this);
  }

  // For the app alone, in `_meta`. The value has any type that a field may have.
  template <class T>
  Result with_meta(std::string key, T value) && {
    additions_.meta.emplace_back(std::move(key), Json::of(std::move(value)));
    return std::move(*this);
  }

  // Gives up the output, or throws the error.
  Output value() && {
    if (const auto* error = std::get_if<ToolError>(&outcome_)) throw ToolError(*error);
    return std::get<Output>(std::move(outcome_));
  }

  const detail::Additions& additions() const { return additions_; }

 private:
  std::variant<Output, ToolError> outcome_;
  detail::Additions additions_;
};

}  // namespace vitrine
