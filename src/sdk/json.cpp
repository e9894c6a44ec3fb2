// Json and Content: the values that a program passes as JSON.
#include "vitrine/json.hpp"

#include "base/crypto.hpp"
#include "json/parse.hpp"
#include "json/write.hpp"
#include "sdk/codec.hpp"
#include "sdk/type_schema.hpp"
#include "vitrine/result.hpp"

namespace vitrine {
namespace {

Content block_of(std::initializer_list<std::pair<std::string_view, json::Item>> members) {
  return {sdk::json_of(json::object(members))};
}

}  // namespace

Json Json::parse(std::string_view text) {
  Json value;
  try {
    value.text_ = json::Raw::parse(text).text();
  } catch (const json::ParseError& error) {
    throw std::invalid_argument(std::string("Not JSON: ") + error.what());
  }
  return value;
}

Json Json::operator[](std::string_view key) const {
  return sdk::json_of(sdk::raw_of(*this)[key]);
}

Json Json::encode(const detail::Type& type, void* object) {
  return sdk::json_of(sdk::encode(type, object));
}

void Json::decode(const detail::Type& type, void* object) const {
  if (is_null() && type.kind == detail::Kind::optional) return;
  const schema::Schema schema(sdk::schema_of(type, sdk::Direction::input).value());
  sdk::decode(type, schema, json::parse(text_), object, "value");
}

Content Content::text(std::string_view text) {
  return block_of({{"type", "text"}, {"text", text}});
}

Content Content::image(std::string_view bytes, std::string_view mime_type) {
  return block_of({{"type", "image"}, {"data", base::to_base64(bytes)}, {"mimeType", mime_type}});
}

Content Content::audio(std::string_view bytes, std::string_view mime_type) {
  return block_of({{"type", "audio"}, {"data", base::to_base64(bytes)}, {"mimeType", mime_type}});
}

Content Content::resource(std::string_view uri, std::string_view mime_type, std::string_view text) {
  return block_of(
      {{"type", "resource"},
       {"resource", json::object({{"uri", uri}, {"mimeType", mime_type}, {"text", text}})}});
}

Content Content::link(std::string_view uri, std::string_view name) {
  return block_of({{"type", "resource_link"}, {"uri", uri}, {"name", name}});
}

}  // namespace vitrine
