#pragma once

#include <functional>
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
//
// A large object is read for its members only once. One that is written from large members shares
// them until its text is asked for. So a result passes through many hands without being copied.
class Raw {
 public:
  using Members = std::vector<std::pair<std::string, Raw>>;

  static constexpr std::size_t large_bytes = 8192;

  // JSON's null.
  Raw() = default;

  // Throws ParseError.
  static Raw parse(std::string_view text);

  // Nothing for text that parse() refuses.
  static std::optional<Raw> try_parse(std::string_view text);
  // For a peer's message, which is worth more mended than lost: invalid UTF-8 and halves of
  // surrogate pairs become U+FFFD. Throws ParseError for anything else.
  static Raw parse_mending(std::string_view text);

  std::string_view text() const { return is_joined() ? text_ : join(); }
  // These two never join a large object.
  std::size_t size() const;
  void append_to(std::string& out) const;

  Kind kind() const;
  bool is_null() const { return text_.starts_with('n'); }
  bool is_object() const { return kind() == Kind::object; }

  Value value() const;

  // Each is empty for another kind of value.
  Members members() const;
  void for_each(const std::function<void(std::string_view key, Raw member)>& visit) const;
  std::vector<Raw> elements() const;
  // The last member of that name, or null.
  Raw operator[](std::string_view key) const;

  // This object with one member replaced in place, or added at the end.
  Raw with(std::string_view key, const Raw& value) const;
  // This object less those members. For another kind of value, an empty one.
  Raw without(std::initializer_list<std::string_view> keys) const;

 private:
  friend class Writer;
  struct Large;

  // Takes valid JSON with no blanks between its tokens.
  explicit Raw(std::string compact);
  explicit Raw(Members members);
  Raw(std::shared_ptr<const std::string> buffer, std::string_view text);

  bool is_joined() const { return !text_.empty(); }
  std::string_view join() const;
  const Members& members_of_large() const;
  Members split() const;
  bool surely_lacks(std::string_view key) const;

  std::shared_ptr<const std::string> buffer_;
  std::string_view text_ = "null";
  std::shared_ptr<Large> large_;
};

}  // namespace vitrine::json
