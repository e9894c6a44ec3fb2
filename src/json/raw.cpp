#include "json/raw.hpp"

#include <simdjson.h>

#include <charconv>

#include "base/text.hpp"
#include "json/parse.hpp"
#include "json/write.hpp"

namespace vitrine::json {
namespace {

// A parser keeps its memory for the next document, so a large one gets a parser of its own.
template <class Parser, class Use>
auto with_parser(std::size_t size, Use use) {
  constexpr std::size_t kept_size = 1 << 20;
  thread_local Parser kept;
  if (size <= kept_size) return use(kept);
  Parser own;
  return use(own);
}

void validate(std::string_view text) {
  const bool valid = with_parser<simdjson::dom::parser>(text.size(), [&](auto& parser) {
    if (parser.max_depth() != max_depth && parser.allocate(text.size(), max_depth)) return false;
    return parser.parse(text.data(), text.size()).error() == simdjson::SUCCESS;
  });
  // simdjson refuses numbers beyond 64 bits, and does not say where a fault is.
  if (!valid) json::parse(text);
}

// `text` must be followed by padding.
template <class Use>
void with_document(std::string_view text, Use use) {
  with_parser<simdjson::ondemand::parser>(text.size(), [&](auto& parser) {
    simdjson::ondemand::document document =
        parser.iterate(text.data(), text.size(), text.size() + simdjson::SIMDJSON_PADDING);
    use(document);
  });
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

Raw::Raw() : text_("null") {}

Raw::Raw(std::string compact) {
  const std::size_t size = compact.size();
  compact.append(simdjson::SIMDJSON_PADDING, ' ');
  buffer_ = std::make_shared<const std::string>(std::move(compact));
  text_ = std::string_view(*buffer_).substr(0, size);
}

Raw Raw::parse(std::string_view text) {
  validate(text);
  std::string compact(text.size() + simdjson::SIMDJSON_PADDING, '\0');
  std::size_t size = 0;
  if (const auto error = simdjson::minify(text.data(), text.size(), compact.data(), size)) {
    throw ParseError(simdjson::error_message(error), 1);
  }
  compact.resize(size);
  return Raw(std::move(compact));
}

Raw Raw::parse_mending(std::string_view text) {
  try {
    return parse(text);
  } catch (const ParseError&) {
    return parse(without_lone_surrogates(base::valid_utf8(text)));
  }
}

Kind Raw::kind() const {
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
  return json::parse(text_);
}

Raw Raw::part(const char* begin, const char* end) const {
  Raw slice = *this;
  slice.text_ = {begin, end};
  return slice;
}

// In compact text a value ends at the comma before the next one, or at the closing bracket. So
// each part first reaches to the bracket, and is cut short when another follows.
std::vector<std::pair<std::string, Raw>> Raw::members() const {
  std::vector<std::pair<std::string, Raw>> found;
  if (kind() != Kind::object) return found;
  with_document(text_, [&](simdjson::ondemand::document& document) {
    for (simdjson::ondemand::field field : document.get_object()) {
      const char* comma = field.key().raw() - 2;
      if (!found.empty()) found.back().second = part(&found.back().second.text_.front(), comma);
      const std::string_view key = field.unescaped_key();
      found.emplace_back(key, part(&field.value().raw_json_token().front(), &text_.back()));
    }
  });
  return found;
}

std::vector<Raw> Raw::elements() const {
  std::vector<Raw> found;
  if (kind() != Kind::array) return found;
  with_document(text_, [&](simdjson::ondemand::document& document) {
    for (simdjson::ondemand::value element : document.get_array()) {
      const char* begin = element.raw_json_token().data();
      if (!found.empty()) found.back() = part(&found.back().text_.front(), begin - 1);
      found.push_back(part(begin, &text_.back()));
    }
  });
  return found;
}

Raw Raw::operator[](std::string_view key) const {
  Raw found;
  for (auto& [name, member] : members()) {
    if (name == key) found = std::move(member);
  }
  return found;
}

Raw Raw::with(std::string_view key, const Raw& value) const {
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
