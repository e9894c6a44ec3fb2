#include "audit/packing.hpp"

#include "base/text.hpp"

namespace vitrine::audit {
namespace {

constexpr char separator = '\x1f';
constexpr char apart_mark = '@';

struct Field {
  std::string_view name;
  std::string_view usual = "null";
  json::Item (*in_columns)(const Entry&) = nullptr;
};

constexpr std::string_view blank = R"("")";

template <std::string Keys::* key>
json::Item key_in(const Entry& entry) {
  return entry.keys.*key;
}

// The last three are only in the records of a call that has gone to a second person.
constexpr auto fields = std::to_array<Field>({
    {"chain", "", [](const Entry& entry) { return json::Item(entry.chain); }},
    {"sequence"},
    {"time", "", [](const Entry& entry) { return json::Item(base::iso_8601(entry.time)); }},
    {"call", "", key_in<&Keys::call>},
    {"replaces"},
    {"replacedBy"},
    {"draft"},
    {"user", "", key_in<&Keys::user>},
    {"conversation"},
    {"profile", blank},
    {"system", blank},
    {"message"},
    {"origin", R"("outside")"},
    {"verified", "false"},
    {"client"},
    {"view"},
    {"card"},
    {"templateHash", "",
     [](const Entry& entry) {
       return entry.keys.app.empty() ? json::Item(nullptr) : json::Item(entry.keys.app);
     }},
    {"server", "", key_in<&Keys::server>},
    {"tool", "", key_in<&Keys::tool>},
    {"effect", R"("read")"},
    {"arguments", "{}"},
    {"decision", "", key_in<&Keys::decision>},
    {"reason", blank},
    {"outcome", R"("done")"},
    {"detail", blank},
    {"durationMs"},
    {"codes", "[[],[]]"},
    {"approverRole"},
    {"approver"},
    {"approverReason", blank},
});

}  // namespace

Packer::Packer(const Entry& row) : columns_(row) {
  constexpr std::size_t usual_bytes = 1000;
  text_.reserve(usual_bytes);
  packed_.reserve(usual_bytes / 4);
}

Packer& Packer::add(const json::Item& value) {
  const Field& field = fields.at(next_);
  const std::string_view given = value.text();
  const bool is_usual =
      field.in_columns ? given == field.in_columns(columns_).text() : given == field.usual;
  write(given, is_usual ? "" : given);
  return *this;
}

Packer& Packer::add_apart(const json::Raw& value, std::string_view key) {
  write(value.text(), apart_mark + std::string(key));
  return *this;
}

Packer& Packer::add_usual() {
  const Field& field = fields.at(next_);
  write(field.in_columns ? field.in_columns(columns_).text() : field.usual, "");
  return *this;
}

void Packer::write(std::string_view value, std::string_view stored) {
  static const auto leads = [] {
    std::array<std::string, fields.size()> all;
    for (std::size_t at = 0; at < all.size(); ++at)
      all.at(at) = fmt::format(R"({}"{}":)", at == 0 ? '{' : ',', fields.at(at).name);
    return all;
  }();
  text_.append(leads.at(next_)).append(value);
  packed_ += separator;
  if (!stored.empty()) packed_ += stored;
  ++next_;
}

std::string unpacked(Entry& entry, const std::function<std::string(std::string_view)>& apart) {
  if (!entry.record.starts_with(separator)) return std::move(entry.record);
  const auto values = base::split(std::string_view(entry.record).substr(1), separator);
  if (values.size() > fields.size()) return std::move(entry.record);
  std::string text;
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Field& field = fields.at(at);
    const std::string_view value = values[at];
    text.append(at == 0 ? "{\"" : ",\"").append(field.name).append("\":");
    if (value.starts_with(apart_mark)) {
      text += apart(value.substr(1));
    } else if (value.empty()) {
      text += field.in_columns ? field.in_columns(entry).text() : field.usual;
    } else {
      text += value;
    }
  }
  return text += '}';
}

}  // namespace vitrine::audit
