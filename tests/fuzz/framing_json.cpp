#include "base/text.hpp"
#include "fuzz.hpp"
#include "json/indent.hpp"
#include "json/parse.hpp"
#include "json/partial.hpp"
#include "json/write.hpp"
#include "mcp/jsonrpc.hpp"

namespace vitrine::fuzz {
namespace {

template <class Parse>
auto parsed(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const json::ParseError& error) {
    require(error.line() >= 1, "an error names a line");
    return std::nullopt;
  }
}

std::string written(const json::Value& value) {
  return std::string(json::Item(value).text());
}

// Puts the text together again from its parts, of which each is valid by itself.
void check_parts(const json::Raw& raw, int depth) {
  require(raw.kind() == raw.value().kind(), "both readers see the same kind");
  if (depth == 0) return;
  json::ArrayWriter elements;
  for (const json::Raw& element : raw.elements()) {
    check_parts(element, depth - 1);
    elements.add(element);
  }
  json::ObjectWriter members;
  for (const auto& [key, member] : raw.members()) {
    check_parts(member, depth - 1);
    members.add(key, member);
  }
  require(raw.kind() != json::Kind::array || elements.finish().text() == raw.text(),
          "an array is its elements");
  require(!raw.is_object() || written(members.finish().value()) == written(raw.value()),
          "an object is its members");
}

json::Raw remade(const mcp::Message& message) {
  if (message.type == mcp::Message::Type::result)
    return mcp::make_result(message.id, message.result);
  if (message.is_response()) return mcp::make_error(message.id, mcp::RpcError::from(message.error));
  return mcp::make_request(message.id, message.method, message.params);
}

void check_message(const json::Raw& raw) {
  mcp::Message message;
  try {
    message = mcp::Message::from(raw);
  } catch (const mcp::RpcError&) {
    return;
  }
  const auto again = mcp::Message::from(remade(message));
  require(again.type == message.type && again.method == message.method &&
              again.id.text() == message.id.text(),
          "a message that is passed on keeps its type, method and id");
  require(message.is_response() || again.params.text() == message.params.text(),
          "a request that is passed on keeps its params");
}

// With a large member, an object is kept as its members.
void check_large(const json::Raw& raw) {
  static const json::Raw filler = json::to_raw(std::string(json::Raw::large_bytes, 'x'));
  const json::Raw large = raw.with("filler", filler);
  const std::string text = json::to_text(large);
  require(large.size() == text.size(), "a large object knows its size");
  require(large.with("filler", {}).text() == raw.with("filler", {}).text(),
          "a large object has the same members");
}

void check_raw(const json::Raw& raw) {
  require(!has_any(raw.text(), "\r\n"), "a Raw is one line");
  require(base::valid_utf8(raw.text()) == raw.text(), "a Raw is UTF-8");
  require(json::Raw::parse(raw.text()).text() == raw.text(), "a Raw reads back the same");
  require(written(json::parse(json::indented(raw))) == written(raw.value()),
          "indenting keeps the value");
  check_parts(raw, 3);
  check_message(raw);
  if (!raw.is_object()) return;
  check_large(raw);
  require(raw.with("id", raw)["id"].text() == raw.text(), "a member that is set is found");
  require(json::partial_object(raw.text()).text() == raw.text(), "a whole object is shown whole");
}

}  // namespace

void check_json(std::string_view input) {
  const auto value = parsed([&] { return json::parse(input); });
  const auto raw = parsed([&] { return json::Raw::parse(input); });
  const auto mended = parsed([&] { return json::Raw::parse_mending(input); });
  const auto strict = parsed([&] { return json::parse(input, json::RepeatedKeys::refuse); });
  const auto document = parsed([&] { return json::parse_document(input); });

  require(value.has_value() == raw.has_value(), "both readers take the same texts");
  require(value.has_value() == parsed([&] { return json::check(input), true; }).has_value(),
          "the check of large texts takes the same too");
  if (value) {
    const std::string text = written(*value);
    require(written(raw->value()) == text, "both readers see the same value");
    require(written(json::parse(text)) == text, "a value reads back the same");
    require(mended && mended->text() == raw->text(), "valid JSON needs no mending");
  }
  if (strict) require(document && written(document->root) == written(*strict), "JSON is JSONC");
  if (mended) check_raw(*mended);
  require(json::partial_object(input).value().is_object(), "a beginning shows an object");
  require(json::to_raw(input).value().string() == base::valid_utf8(input), "text stays text");
}

}  // namespace vitrine::fuzz
