#pragma once

#include "sdk/tool.hpp"

namespace vitrine::sdk {

// A server's tools at one moment, joined with the apps and screens that show them.
class Toolbox {
 public:
  // Through it a built-in screen learns of the tools that its hints lead to.
  static constexpr std::string_view describe_tool = "vitrine__describe_tool";

  explicit Toolbox(const std::vector<std::shared_ptr<const Tool>>& tools);

  // One for each hint that does not hold.
  const std::vector<std::string>& warnings() const { return warnings_; }
  const std::vector<std::shared_ptr<const AppPage>>& pages() const { return pages_; }

  // The result of `tools/list`.
  json::Raw list(bool shows_apps) const;
  // Null if there is none.
  const Tool* find(std::string_view name) const;
  bool has_screens() const { return has_screens_; }

  // Both give a CallToolResult. call() blocks and throws as Tool::call() does.
  json::Raw call(const Tool& tool, const json::Raw& arguments, Context& context) const;
  json::Raw describe(const json::Raw& arguments) const;

 private:
  struct Entry {
    std::shared_ptr<const Tool> tool;
    json::Value hinted;    // Its definition as src/screens wants it.
    json::Raw descriptor;  // If it has a built-in screen.
  };

  std::map<std::string, Entry, std::less<>> entries_;
  std::vector<json::Raw> listings_;
  std::vector<std::shared_ptr<const AppPage>> pages_;
  std::vector<std::string> warnings_;
  bool has_screens_;
};

}  // namespace vitrine::sdk
