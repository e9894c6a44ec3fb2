#include "json/raw.hpp"

#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <mutex>

#include "base/text.hpp"
#include "json/parse.hpp"
#include "json/quote.hpp"
#include "json/scan.hpp"
#include "json/write.hpp"

namespace vitrine::json {
namespace {

// simdjson takes 1e-9999999999 as zero. Boost.JSON, which may read the text later, refuses it.
bool may_have_huge_exponent(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  constexpr int digits_of_int = 10;
  for (auto rest = std::ranges::subrange(text); !rest.empty();) {
    const auto run = std::ranges::search_n(rest, digits_of_int, true, {}, is_digit);
    if (run.empty()) break;
    const std::string_view before(text.begin(), run.begin());
    if (!before.empty() && std::string_view("eE+-").find(before.back()) != std::string_view::npos)
      return true;
    rest = {run.end(), text.end()};
  }
  return false;
}

// simdjson is the quicker, but takes three times the text's size, and keeps that for the next.
// The text must be followed by SIMDJSON_PADDING bytes.
bool is_small_and_valid(std::string_view text) {
  constexpr std::size_t small = 1 << 18;
  if (text.size() > small || may_have_huge_exponent(text)) return false;
  thread_local simdjson::dom::parser parser;
  if (parser.max_depth() != max_depth && parser.allocate(text.size(), max_depth)) return false;
  return parser.parse(text.data(), text.size(), false).error() == simdjson::SUCCESS;
}

bool has_escape(std::string_view quoted) {
  return quoted.find('\\') != std::string_view::npos;
}

std::string_view inside(std::string_view quoted) {
  return quoted.substr(1, quoted.size() - 2);
}

std::string unquoted(std::string_view quoted) {
  return has_escape(quoted) ? parse(quoted).string() : std::string(inside(quoted));
}

bool is_named(std::string_view quoted, std::string_view key) {
  // An escape only makes a name longer.
  if (quoted.size() < key.size() + 2) return false;
  return has_escape(quoted) ? unquoted(quoted) == key : inside(quoted) == key;
}

// Gives each key as it is written, and the text of its value.
template <class Visit>
void for_each_member(std::string_view object, Visit visit) {
  for (std::size_t key = 1; key + 1 < object.size();) {
    const std::size_t colon = end_of_string(object, key);
    const std::size_t end = end_of_value(object, colon + 1);
    visit(object.substr(key, colon - key), object.substr(colon + 1, end - colon - 1));
    key = end + 1;
  }
}

enum class Half { none, high, low };

Half surrogate_at(std::string_view text, std::size_t at) {
  if (at + 6 > text.size() || text.substr(at, 2) != "\\u") return Half::none;
  unsigned unit = 0;
  std::from_chars(&text[at + 2], &text[at + 2] + 4, unit, 16);
  if (unit < 0xD800 || unit > 0xDFFF) return Half::none;
  return unit < 0xDC00 ? Half::high : Half::low;
}

// JavaScript writes these when it cuts a string in the middle of an emoji.
std::string without_lone_surrogates(std::string text) {
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const Half half = surrogate_at(text, at);
    if (half == Half::high && surrogate_at(text, at + 6) == Half::low) {
      at += 6;
    } else if (half != Half::none) {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

}  // namespace

// It starts with its text in the Raw, or with its members here. The other is made when needed.
struct Raw::Large {
  std::size_t size = 0;
  std::once_flag converted;
  Members members;
  std::string text;
};

Raw::Raw(std::shared_ptr<const std::string> buffer, std::string_view text)
    : buffer_(std::move(buffer)), text_(text) {
  if (text.size() >= large_bytes && text.front() == '{') large_ = std::make_shared<Large>();
}

Raw::Raw(std::string compact)
    : buffer_(std::make_shared<const std::string>(std::move(compact))), text_(*buffer_) {
  if (text_.size() >= large_bytes && text_.front() == '{') large_ = std::make_shared<Large>();
}

Raw::Raw(Members members) : text_(""), large_(std::make_shared<Large>()) {
  std::string keys;
  for (const auto& [key, member] : members) {
    append_quoted(keys, key);
    large_->size += member.size();
  }
  // A colon and a comma for each, with the closing brace in place of the last comma.
  large_->size += 1 + keys.size() + 2 * members.size();
  large_->members = std::move(members);
}

Raw Raw::parse(std::string_view text) {
  std::string compact;
  compact.reserve(text.size() + simdjson::SIMDJSON_PADDING);
  compact.append(text).append(simdjson::SIMDJSON_PADDING, '\0');
  // simdjson also refuses numbers beyond 64 bits, and does not say where a fault is.
  if (!is_small_and_valid({compact.data(), text.size()})) check(text);
  std::size_t size = 0;
  if (const auto error = simdjson::minify(text.data(), text.size(), compact.data(), size)) {
    throw ParseError(simdjson::error_message(error), 1);
  }
  compact.resize(size);
  return Raw(std::move(compact));
}

std::optional<Raw> Raw::try_parse(std::string_view text) {
  try {
    return parse(text);
  } catch (const ParseError&) {
    return std::nullopt;
  }
}

Raw Raw::parse_mending(std::string_view text) {
  if (auto sound = try_parse(text)) return std::move(*sound);
  return parse(without_lone_surrogates(base::valid_utf8(text)));
}

std::size_t Raw::size() const {
  return is_joined() ? text_.size() : large_->size;
}

void Raw::append_to(std::string& out) const {
  if (is_joined()) {
    out += text_;
    return;
  }
  char separator = '{';
  for (const auto& [key, member] : large_->members) {
    append_quoted(out += std::exchange(separator, ','), key);
    member.append_to(out += ':');
  }
  out += '}';
}

std::string_view Raw::join() const {
  std::call_once(large_->converted, [this] {
    large_->text.reserve(size());
    append_to(large_->text);
  });
  return large_->text;
}

Kind Raw::kind() const {
  if (!is_joined()) return Kind::object;
  switch (text_.front()) {
    case '{':
      return Kind::object;
    case '[':
      return Kind::array;
    case '"':
      return Kind::string;
    case 'n':
      return Kind::null;
    case 't':
    case 'f':
      return Kind::boolean;
    default:
      return Kind::number;
  }
}

Value Raw::value() const {
  if (is_null()) return {};
  if (kind() == Kind::string && !has_escape(text_)) return Value(std::string(inside(text_)));
  return json::parse(text());
}

Raw::Members Raw::split() const {
  Members found;
  if (!is_object()) return found;
  constexpr std::size_t usual_count = 6;
  found.reserve(usual_count);
  for_each_member(text_, [&](std::string_view key, std::string_view member) {
    found.emplace_back(unquoted(key), Raw(buffer_, member));
  });
  return found;
}

const Raw::Members& Raw::members_of_large() const {
  if (is_joined()) std::call_once(large_->converted, [this] { large_->members = split(); });
  return large_->members;
}

void Raw::for_each(const std::function<void(std::string_view key, Raw member)>& visit) const {
  if (large_) {
    for (const auto& [key, member] : members_of_large()) visit(key, member);
  } else if (is_object()) {
    for_each_member(text_, [&](std::string_view key, std::string_view member) {
      if (has_escape(key)) return visit(unquoted(key), Raw(buffer_, member));
      visit(inside(key), Raw(buffer_, member));
    });
  }
}

Raw::Members Raw::members() const {
  return large_ ? members_of_large() : split();
}

std::vector<Raw> Raw::elements() const {
  std::vector<Raw> found;
  if (kind() != Kind::array) return found;
  for (std::size_t start = 1; start + 1 < text_.size();) {
    const std::size_t end = end_of_value(text_, start);
    found.push_back(Raw(buffer_, text_.substr(start, end - start)));
    start = end + 1;
  }
  return found;
}

Raw Raw::operator[](std::string_view key) const {
  if (large_) {
    const Members& all = members_of_large();
    const auto last = std::ranges::find(all.rbegin(), all.rend(), key, &Members::value_type::first);
    return last == all.rend() ? Raw() : last->second;
  }
  if (!is_object() || surely_lacks(key)) return {};
  std::string_view found;
  for_each_member(text_, [&](std::string_view name, std::string_view member) {
    if (is_named(name, key)) found = member;
  });
  return found.empty() ? Raw() : Raw(buffer_, found);
}

// For an object that is not large. Most keys that are asked for are absent, and a search for their
// letters is quicker than a walk through the members.
bool Raw::surely_lacks(std::string_view key) const {
  return !has_escape(text_) && text_.find(key) == std::string_view::npos;
}

Raw Raw::without(std::initializer_list<std::string_view> keys) const {
  static const Raw empty = object();
  if (!is_object()) return empty;
  if (large_) {
    ObjectWriter writer;
    for (const auto& [name, member] : members_of_large()) {
      if (std::ranges::count(keys, name) == 0) writer.add(name, member);
    }
    return writer.finish();
  }
  std::string rest;
  rest.reserve(text_.size());
  for_each_member(text_, [&](std::string_view name, std::string_view member) {
    if (std::ranges::none_of(keys, [&](std::string_view key) { return is_named(name, key); }))
      (rest += rest.empty() ? '{' : ',').append(name.begin(), member.end());
  });
  if (rest.size() + 1 == text_.size()) return *this;
  return rest.empty() ? empty : Raw(std::move(rest += '}'));
}

Raw Raw::with(std::string_view key, const Raw& value) const {
  if (!large_ && value.size() < large_bytes && (!is_object() || surely_lacks(key))) {
    constexpr std::size_t punctuation = 6;
    const std::string_view before = is_object() ? text_.substr(0, text_.size() - 1) : "{";
    std::string text;
    text.reserve(before.size() + key.size() + value.size() + punctuation);
    text += before;
    append_quoted(before.size() > 1 ? text += ',' : text, key);
    value.append_to(text += ':');
    return Raw(std::move(text += '}'));
  }
  ObjectWriter writer;
  bool replaced = false;
  for (const auto& [name, member] : members()) {
    replaced = replaced || name == key;
    writer.add(name, name == key ? value : member);
  }
  if (!replaced) writer.add(key, value);
  return writer.finish();
}

}  // namespace vitrine::json
