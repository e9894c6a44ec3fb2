#include "author/check/conduct.hpp"

#include <fmt/core.h>

namespace vitrine::author {
namespace {

using Table = std::map<std::string_view, std::string_view>;

const Table standard_for_openai = {
    {"toolInput", "app.ontoolinput"},
    {"toolOutput", "structuredContent in app.ontoolresult"},
    {"toolResponseMetadata", "_meta in app.ontoolresult"},
    {"theme", "app.getHostContext().theme"},
    {"locale", "app.getHostContext().locale"},
    {"displayMode", "app.getHostContext().displayMode"},
    {"maxHeight", "app.getHostContext().containerDimensions"},
    {"safeArea", "app.getHostContext().safeAreaInsets"},
    {"userAgent", "app.getHostContext().platform"},
    {"callTool", "app.callServerTool()"},
    {"sendFollowUpMessage", "app.sendMessage()"},
    {"openExternal", "app.openLink()"},
    {"requestDisplayMode", "app.requestDisplayMode()"},
    {"notifyIntrinsicHeight", "app.sendSizeChanged()"},
    {"requestClose", "app.requestTeardown()"},
    {"widgetState", "app.getHostContext().viewState"},
    {"setWidgetState", "app.setViewState(), and app.updateModelContext() for the model's part"},
    {"requestModal", "a <dialog> of your own"},
    {"uploadFile", "a tool that takes the file's content"},
    {"selectFiles", "<input type=\"file\">"},
    {"getFileDownloadUrl", "app.readServerResource() and app.downloadFile()"},
    {"setOpenInAppUrl", "a button that calls app.openLink()"}};

const Table standard_for_messages = {{"openai:set_globals", "app.onhostcontextchanged"},
                                     {"ui-lifecycle-iframe-ready", "app.connect()"},
                                     {"ui-lifecycle-iframe-render-data", "app.ontoolresult"},
                                     {"ui-request-render-data", "app.ontoolresult"},
                                     {"ui-size-change", "app.sendSizeChanged()"}};

// As write-ups have them.
const Table misnamed = {{"size-change", "ui/notifications/size-changed"},
                        {"ui/size-change", "ui/notifications/size-changed"},
                        {"ui/size-changed", "ui/notifications/size-changed"},
                        {"ui/notifications/size-change", "ui/notifications/size-changed"},
                        {"request-display-mode", "ui/request-display-mode"},
                        {"ui/initialized", "ui/notifications/initialized"},
                        {"ui/tool-input", "ui/notifications/tool-input"},
                        {"ui/tool-result", "ui/notifications/tool-result"}};

// The position of the member in `.member` or `?.member` at `at`, else 0.
std::size_t member_at(const Tokens& tokens, std::size_t at) {
  if (tokens[at].is("?")) ++at;
  return tokens[at].is(".") && tokens[at + 1].is_word() ? at + 1 : 0;
}

// The literal in `callServerTool({name: "…"` or `"tools/call", {name: "…"`.
std::optional<std::string_view> called_tool(const Tokens& tokens, std::size_t at) {
  const bool by_hand = tokens[at].is_string() && tokens[at].text == "tools/call";
  if (!by_hand && !tokens[at].is("callServerTool")) return std::nullopt;
  at += tokens.reads(at + 2, {"params", ":"}) ? 4 : 2;
  const bool is_literal =
      tokens.reads(at, {"{", "name", ":"}) && tokens[at + 3].is_string() && !tokens[at + 4].is("+");
  return is_literal ? std::optional(tokens[at + 3].text) : std::nullopt;
}

}  // namespace

void Conduct::read(const Tokens& tokens, std::string_view code, const Place& start) {
  has_script_ = has_script_ || tokens.size() > 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const auto place = [&] { return start.of(token.written, code); };
    if (token.is_string()) message_name(tokens, at, place());
    if (const auto name = called_tool(tokens, at)) tool_call(*name, place());
    if (!token.is("openai")) continue;
    const std::string_view owner = tokens[tokens[at - 2].is("?") ? at - 3 : at - 2].written;
    const bool is_global = tokens[at - 1].is(".") && (owner == "window" || owner == "globalThis");
    const std::size_t member = member_at(tokens, at + 1);
    if (member != 0 && standard_for_openai.contains(tokens[member].written)) {
      openai_member(tokens[member].written, place());
    } else if (is_global) {
      vendor_call("ChatGPT's window.openai", "the App class", place());
    }
  }
}

void Conduct::message_name(const Tokens& tokens, std::size_t at, const Place& place) {
  const std::string_view name = tokens[at].text;
  const bool is_method = tokens[at - 2].text == "method";
  shakes_hands_ = shakes_hands_ || name == "ui/initialize";
  sends_initialize_ = sends_initialize_ || (is_method && name == "initialize");
  if (const auto vendor = standard_for_messages.find(name); vendor != standard_for_messages.end()) {
    vendor_call("one vendor's message " + cited(name), vendor->second, place);
  }
  const auto right = misnamed.find(name);
  if (right != misnamed.end() && (is_method || name.starts_with("ui/"))) {
    findings_.error("message-name", place.text(), "No host knows the message " + cited(name) + ".",
                    fmt::format("Write \"{}\".", right->second));
  }
}

void Conduct::openai_member(std::string_view member, const Place& place) {
  vendor_call(fmt::format("ChatGPT's window.openai.{}", member), standard_for_openai.at(member),
              place);
}

void Conduct::vendor_call(std::string_view what, std::string_view instead, const Place& place) {
  const std::string problem = fmt::format("It uses {}, which other hosts need not have.", what);
  if (vendor_calls_.contains(problem)) return;
  vendor_calls_[problem] = {Severity::error, "vendor-only", place.text(), problem,
                            fmt::format("With the app SDK, use {}.", instead)};
}

void Conduct::tool_call(std::string_view name, const Place& place) {
  const auto tool = tools_.find(name);
  if (tool == tools_.end()) {
    findings_.warning(
        "tool-call", place.text(),
        "It calls the tool " + cited(name) + ", which the server does not list.",
        R"(Correct the name, or list the tool, with "visibility": ["app"] if need be.)");
  } else if (!tool->second.for_apps) {
    findings_.error("tool-call", place.text(),
                    "It calls the tool " + cited(name) + ", which hosts keep from apps.",
                    R"(Add "app" to that tool's _meta.ui.visibility.)");
  }
}

void Conduct::conclude(const std::string& uri, bool has_unseen_scripts) {
  const bool may_shake_hands = shakes_hands_ || has_unseen_scripts;
  for (auto [problem, finding] : vendor_calls_) {
    if (may_shake_hands) finding.severity = Severity::warning;
    findings_.add(std::move(finding));
  }
  if (may_shake_hands || !vendor_calls_.empty()) return;
  findings_.add(
      {has_script_ ? Severity::error : Severity::warning, "handshake", uri,
       sends_initialize_
           ? "It sends MCP's own initialize, which is not an app's handshake."
           : "It never sends ui/initialize, so it gets no data, and a host may not show it.",
       "Call connect() on the app SDK's App, or send ui/initialize and then "
       "ui/notifications/initialized."});
}

}  // namespace vitrine::author
