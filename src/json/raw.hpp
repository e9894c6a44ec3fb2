#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/error.hpp"
#include "json/value.hpp"

namespace vitrine::json {

// Valid JSON as text, on one line. Digits, key order and unknown fields stay as they came.
// Copies and parts share one buffer, which never changes, so any thread may read a Raw.
class Raw {
 public:
  // JSON's null.
  Raw();

  // Throws ParseError.
  static Raw parse(std::string_view text);

  // For a peer's message, which is worth more mended than lost: invalid UTF-8 and halves of
  // surrogate pairs become U+FFFD. Throws ParseError for anything else.
  static Raw parse_mending(std::string_view text);

  std::string_view text() const { return text_; }
  Kind kind() const;
  bool is_null() const { return kind() == Kind::null; }
  bool is_object() const { return kind() == Kind::object; }

  Value value() const;

  // Each is empty for another kind of value, and reads the whole text once.
  std::vector<std::pair<std::string, Raw>> members() const;
  std::vector<Raw> elements() const;
  // The last member of that name, or null.
  Raw operator[](std::string_view key) const;

  // This object with one member replaced in place, or added at the end.
  Raw with(std::string_view key, const Raw& value) const;

 private:
  friend class Writer;

  // Takes valid JSON with no blanks between its tokens.
  explicit Raw(std::string compact);
  Raw part(const char* begin, const char* end) const;

  std::shared_ptr<const std::string> buffer_;
  std::string_view text_;
};

}  // namespace vitrine::json
