#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "json/parse.hpp"

namespace vitrine::cli {

// A value in the config file, and where it stands.
struct Setting {
  // Null if there is no such member.
  Setting operator[](std::string_view key) const;
  std::vector<Setting> elements() const;

  const json::Value& value;
  std::string pointer;
  std::string name;  // For messages, as in `mcpServers.files.args`.
};

// For a server or a model.
bool is_usable_name(const std::string& name);
// Leaves `duration` as it is if the value is no number.
void read_seconds(const json::Value& value, std::chrono::milliseconds& duration);

// A config file whose syntax and types are right. It ties each message to a line.
class ConfigFile {
 public:
  // Throws ConfigError.
  explicit ConfigFile(const std::filesystem::path& path);

  Setting root() const { return {document_.root}; }
  // Where relative paths start. It is absolute.
  const std::filesystem::path& workspace() const { return workspace_; }
  // As in `mcp.json:12`.
  std::string place(const Setting& setting) const;

  // Throws ConfigError.
  [[noreturn]] void refuse(const Setting& setting, std::string_view cause) const;
  void warn(const Setting& setting, std::string_view cause);
  // Warns of each key that is nearly one of the schema's. `definition` is a name in the schema's
  // `$defs`, or empty for the top level.
  void warn_of_misspellings(const Setting& object, std::string_view definition);
  // Refuses each top-level key that the schema lacks.
  void refuse_unknown_keys() const;
  // Warns of each key, at any depth of a tool's hints, that is not a hint.
  void warn_of_unknown_hints(const Setting& hints);
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void warn_of_unknown_keys(const Setting& setting, const json::Value& schema);
  int line_of(std::string_view pointer) const;
  std::string message(const Setting& setting, std::string_view cause) const;

  std::string name_;
  json::Document document_;
  std::filesystem::path workspace_;
  std::vector<std::string> warnings_;
};

}  // namespace vitrine::cli
