#include "gate/audit/redaction.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "json/scan.hpp"
#include "json/write.hpp"
#include "net/url.hpp"

namespace vitrine::gate::audit {
namespace {

constexpr std::string_view mask = "[redacted]";

// Shorter ones would blank out parts of ordinary words.
constexpr std::size_t shortest_scrubbed = 4;

using Names = std::set<std::string, std::less<>>;

bool is_marked(const json::Value& schema, const json::Value& root, int hops) {
  if (schema["writeOnly"].is_true() || schema["format"].string() == "password") return true;
  if (hops == 0) return false;
  const auto marked = [&](const json::Value& other) { return is_marked(other, root, hops - 1); };

  if (const std::string& ref = schema["$ref"].string(); ref.starts_with("#/")) {
    const json::Value* target = &root;
    for (const auto step : base::split(std::string_view(ref).substr(2), '/')) {
      target = &(*target)[step];
    }
    if (marked(*target)) return true;
  }
  const auto in_branch = [&](const char* keyword) {
    constexpr std::size_t most_branches = 8;
    const json::Array& branches = schema[keyword].array();
    return std::any_of(
        branches.begin(),
        branches.begin() + std::min(std::ssize(branches), std::ptrdiff_t{most_branches}), marked);
  };
  return in_branch("anyOf") || in_branch("oneOf") || in_branch("allOf") ||
         (schema["items"].is_object() && marked(schema["items"]));
}

// By name and not by path: that redacts too much rather than too little.
void collect_marked(const json::Value& schema, const json::Value& root, Names& names) {
  constexpr int most_hops = 4;
  for (const auto& [name, property] : schema["properties"].object()) {
    if (is_marked(property, root, most_hops)) names.insert(name);
  }
  for (const json::Value& element : schema.array()) collect_marked(element, root, names);
  for (const auto& member : schema.object()) collect_marked(member.value, root, names);
}

void collect_texts(const json::Value& value, std::vector<std::string>& texts) {
  const std::string_view text = value.is_number() ? value.number_text() : value.string();
  if (text.size() >= shortest_scrubbed) texts.emplace_back(text);
  for (const json::Value& element : value.array()) collect_texts(element, texts);
  for (const auto& member : value.object()) collect_texts(member.value, texts);
}

json::Value redact(const json::Value& value, const Names& marked, std::vector<std::string>& taken) {
  if (value.is_array()) {
    json::Array elements;
    for (const json::Value& element : value.array())
      elements.push_back(redact(element, marked, taken));
    return json::Value(std::move(elements));
  }
  if (!value.is_object()) return value;

  // Headers and variables often come as {"name": "API_KEY", "value": …}.
  const bool names_secret =
      is_secret_name(value["name"].string()) || is_secret_name(value["key"].string());
  json::Object members;
  for (const auto& [key, member] : value.object()) {
    const bool secret =
        marked.contains(key) || is_secret_name(key) || (names_secret && key == "value");
    if (secret && !member.is_null() && !member.is_boolean()) {
      collect_texts(member, taken);
      members.push_back({key, json::Value(std::string(mask))});
    } else {
      members.push_back({key, redact(member, marked, taken)});
    }
  }
  return json::Value(std::move(members));
}

// These two spare most calls the building of a tree, which is slow and large.
bool may_mark_secrets(std::string_view schema) {
  return std::ranges::any_of(std::array{"writeOnly", "password", "\\u00"}, [&](const char* mark) {
    return schema.find(mark) != std::string_view::npos;
  });
}

bool may_hold_secrets(std::string_view json, const Names& marked) {
  std::set<std::string_view> harmless;
  for (std::size_t at = json.find('"'); at != std::string_view::npos; at = json.find('"', at + 1)) {
    const std::size_t start = at + 1;
    at = json::end_of_string(json, at) - 1;
    const std::string_view key = json.substr(start, at - start);
    if (!json.substr(at + 1).starts_with(':') || !harmless.insert(key).second) continue;
    const bool has_escape = key.find('\\') != std::string_view::npos;
    if (has_escape || key == "value" || marked.contains(key) || is_secret_name(key)) return true;
  }
  return false;
}

}  // namespace

bool is_secret_name(std::string_view name) {
  std::string word = base::lowercase(name);
  std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
  const auto holds = [&](std::string_view part) { return word.find(part) != std::string::npos; };
  const auto ends = [&](std::string_view part) { return word.ends_with(part); };
  const auto is = [&](std::string_view whole) { return word == whole; };
  const auto any = [](std::initializer_list<std::string_view> parts, const auto& test) {
    return std::ranges::any_of(parts, test);
  };

  if (ends("token")) return !any({"page", "next", "continuation", "pagination", "cursor"}, holds);
  return any({"password", "passwd", "passphrase"}, holds) ||
         any({"secret", "secrets", "secretkey", "secretvalue", "apikey", "apikeys", "accesskey",
              "privatekey", "signingkey", "encryptionkey", "credential", "credentials",
              "authorization", "cookie", "cookies", "connectionstring", "cardnumber", "pwd"},
             ends) ||
         any({"auth", "pass", "pin", "otp", "cvv", "cvc", "jwt", "bearer"}, is);
}

Redaction::Redaction(const json::Raw& arguments, const json::Raw& input_schema)
    : arguments_(arguments) {
  Names marked;
  if (may_mark_secrets(input_schema.text())) {
    const json::Value schema = input_schema.value();
    collect_marked(schema, schema, marked);
  }
  if (may_hold_secrets(arguments.text(), marked))
    arguments_ = json::to_raw(redact(arguments.value(), marked, secrets_));
}

std::string mask_secrets(std::string_view text, const std::vector<std::string>& secrets,
                         std::size_t limit) {
  std::vector<bool> hidden(std::min(text.size(), limit));
  if (hidden.empty()) return {};
  const auto hide = [&](std::string_view secret) {
    const std::string_view reach = text.substr(0, hidden.size() + secret.size() - 1);
    std::size_t done = 0;
    for (auto at = reach.find(secret); at != std::string::npos; at = reach.find(secret, at + 1)) {
      const std::size_t end = std::min(at + secret.size(), hidden.size());
      for (done = std::max(done, at); done < end; ++done) hidden[done] = true;
    }
  };
  for (const std::string& secret : std::set(secrets.begin(), secrets.end())) {
    const json::Item quoted(secret);
    hide(secret);
    hide(quoted.text().substr(1, quoted.text().size() - 2));
    hide(net::percent_encode(secret));
  }

  std::string masked;
  for (std::size_t i = 0; i < hidden.size(); ++i) {
    if (!hidden[i]) masked += text[i];
    if (hidden[i] && (i == 0 || !hidden[i - 1])) masked += mask;
  }
  return base::valid_utf8(masked) + (text.size() > limit ? "…" : "");
}

}  // namespace vitrine::gate::audit
