#include "chat/markdown_export.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"

namespace vitrine::chat {
namespace {

// A viewer shows this as the text that it is.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : base::escape_controls(text)) {
    if (std::string_view(R"(\`*_[]<>#&!|~)").find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string as_quote(std::string_view text) {
  std::string result;
  for (const std::string_view line : base::split(text, '\n')) {
    result += fmt::format("> {}  \n", escaped(base::trim(line)));
  }
  return result;
}

// A reply keeps its Markdown, but a viewer must not run its HTML or load its images. Finding just
// those would take the viewer's own parser, so each `<` that could open a tag and each `![` is
// parted from what follows by a word joiner, which has no width. In code, it is copied with it.
std::string disarmed(std::string_view markdown) {
  std::string result;
  for (std::size_t i = 0; i < markdown.size(); ++i) {
    result += markdown[i];
    const char next = i + 1 < markdown.size() ? markdown[i + 1] : ' ';
    const bool opens_tag =
        markdown[i] == '<' && (std::isalpha(static_cast<unsigned char>(next)) != 0 || next == '/' ||
                               next == '!' || next == '?');
    if (opens_tag || (markdown[i] == '!' && next == '[')) result += "\u2060";
  }
  return result + '\n';
}

std::string section_of(const Message& message) {
  const std::string text = message.text();
  if (text.empty()) return {};
  if (message.is_reply()) return fmt::format("## {}\n\n{}", escaped(message.model), disarmed(text));
  return fmt::format("## {}\n\n{}", message.card ? "From an app" : "You", as_quote(text));
}

std::string section_of(const gate::Call& call) {
  return fmt::format("## Tool: {} / {} ({})\n\n    {}\n{}", escaped(call.server),
                     escaped(call.tool), base::name_of(call.state), call.arguments.text(),
                     call.message.empty() ? "" : '\n' + as_quote(call.message));
}

}  // namespace

std::string as_markdown(const Transcript& transcript) {
  std::map<std::int64_t, std::string> sections;
  for (const Message& message : transcript.messages)
    sections[message.position] = section_of(message);
  for (const gate::Call& call : transcript.calls) {
    if (call.has_card()) sections[call.position] = section_of(call);
  }
  std::string markdown = fmt::format("# {}\n", escaped(transcript.conversation.title));
  for (const auto& [position, section] : sections) {
    if (!section.empty()) markdown += '\n' + section;
  }
  return markdown;
}

}  // namespace vitrine::chat
