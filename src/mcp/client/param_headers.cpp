#include "mcp/client/param_headers.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "json/write.hpp"
#include "mcp/header_value.hpp"
#include "mcp/jsonrpc.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp {
namespace {

constexpr std::string_view mark = "x-mcp-header";

bool has_header_type(const json::Value& schema) {
  const auto fits = [](const json::Value& type) {
    return type.string() == "string" || type.string() == "integer" || type.string() == "boolean";
  };
  const json::Value& type = schema["type"];
  if (!type.is_array()) return fits(type);
  return std::ranges::all_of(type.array(),
                             [&](const auto& one) { return fits(one) || one.string() == "null"; });
}

bool holds_data(std::string_view keyword) {
  return keyword == "default" || keyword == "const" || keyword == "enum" || keyword == "examples";
}

}  // namespace

ParamHeaders::ParamHeaders(const json::Value& input_schema) {
  collect(input_schema, {}, true);
}

void ParamHeaders::collect(const json::Value& schema, const std::vector<std::string>& path,
                           bool reachable) {
  for (const json::Value& branch : schema.array()) collect(branch, path, false);
  for (const auto& [keyword, value] : schema.object()) {
    if (keyword == mark) {
      add(schema, path, reachable);
    } else if (keyword == "properties") {
      for (const auto& [name, property] : value.object()) {
        std::vector<std::string> deeper = path;
        deeper.push_back(name);
        collect(property, deeper, reachable);
      }
    } else if (!holds_data(keyword)) {
      collect(value, path, false);
    }
  }
}

void ParamHeaders::add(const json::Value& schema, const std::vector<std::string>& path,
                       bool reachable) {
  const std::string& name = schema[mark].string();
  const auto require = [&](bool holds, const std::string& fault) {
    if (!holds) throw std::invalid_argument("x-mcp-header \"" + name + "\" " + fault);
  };
  const std::string header = "Mcp-Param-" + name;
  require(net::is_token(name), "is not a valid header name");
  require(reachable && !path.empty(), "is not on a plain property");
  require(has_header_type(schema), "is not on a string, integer or boolean");
  require(std::ranges::none_of(params_,
                               [&](const Param& param) {
                                 return base::lowercase(param.header) == base::lowercase(header);
                               }),
          "is used twice");
  params_.push_back({header, path});
}

net::Headers ParamHeaders::for_arguments(const json::Value& arguments) const {
  net::Headers headers;
  for (const Param& param : params_) {
    const json::Value* value = &arguments;
    for (const std::string& key : param.path) value = &(*value)[key];
    if (value->is_string()) {
      headers.emplace_back(param.header, encode_header_value(value->string()));
    } else if (const auto whole = value->integer()) {
      headers.emplace_back(param.header, std::to_string(*whole));
    } else if (value->is_boolean() || value->is_number()) {
      headers.emplace_back(param.header, json::Item(*value).text());
    }
  }
  return headers;
}

void ParamHeaders::check(const net::Headers& sent, const json::Value& arguments) const {
  const net::Headers wanted = for_arguments(arguments);
  for (const Param& param : params_) {
    const auto has = net::find_header(sent, param.header);
    const auto needs = net::find_header(wanted, param.header);
    if (has && needs ? decode_header_value(*has) == decode_header_value(*needs) : has == needs)
      continue;
    throw RpcError(error_code::header_mismatch,
                   "The " + param.header + " header must match its argument.");
  }
}

}  // namespace vitrine::mcp
