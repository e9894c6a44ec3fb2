#include "chat/results/digest.hpp"

#include <fmt/format.h>

#include "apps/tool_ui.hpp"
#include "base/text.hpp"
#include "chat/results/content.hpp"
#include "gate/audit/redaction.hpp"
#include "gate/refusal.hpp"
#include "json/write.hpp"

namespace vitrine::chat {
namespace {

// With its fixed words, a digest of rows then has under 3,800 bytes.
constexpr std::size_t columns_bytes = 900;
constexpr std::size_t sample_bytes = 1600;
constexpr std::size_t beside_bytes = 500;
constexpr std::size_t caveat_bytes = 300;
constexpr std::size_t least_result_bytes = 1000;
constexpr std::size_t sample_rows = 5;
constexpr std::size_t cell_bytes = 60;

// What a tool gives its own app as structured content is for that app alone.
json::Raw shared_data(const gate::Call& call, const json::Raw& result) {
  const bool has_app = !apps::ToolUi::of(call.definition.value()).resource_uri.empty();
  return has_app ? json::Raw() : result["structuredContent"];
}

std::vector<std::string> readable_texts(const gate::Call& call, const json::Raw& result) {
  const json::Value content = result["content"].value();
  if (!content.array().empty()) return texts_of(content);
  const json::Raw data = shared_data(call, result);
  return data.is_null() ? std::vector<std::string>() : std::vector{std::string(data.text())};
}

std::string joined(const std::vector<std::string>& texts) {
  return fmt::format("{}", fmt::join(texts, "\n"));
}

// Structured rows stand in only for a long text in which none were found.
std::optional<Table> table_of(const gate::Call& call, const json::Raw& result,
                              const std::vector<std::string>& texts, std::string_view list = {}) {
  if (auto table = Table::in(texts, list); table || joined(texts).size() <= least_result_bytes)
    return table;
  return Table::in({std::string(shared_data(call, result).text())}, list);
}

std::string sample_of(const Table& table) {
  std::string sample;
  for (std::size_t i = 0; i < std::min(sample_rows, table.rows.size()); ++i) {
    const json::Raw row = json::array_of(table.rows[i], [](const json::Value& cell) {
      const std::string text = cell_text(cell);
      return text.size() > cell_bytes ? json::Item(base::abbreviate(text, cell_bytes))
                                      : json::Item(cell);
    });
    if (i > 0 && sample.size() + row.text().size() > sample_bytes) break;
    sample += base::abbreviate(row.text(), sample_bytes) + '\n';
  }
  return sample;
}

std::string digest_of(const Table& table, std::int64_t number) {
  const std::string_view beside = base::trim(table.beside);
  return fmt::format(
      "This result has {} rows, too many to show you. The user sees all of them on screen.\n"
      "Columns: {}\nThe first rows:\n{}{}{}"
      "To filter, total or page them, call vitrine__query_rows with result={}.",
      table.rows.size(), base::abbreviate(json::Item(table.columns).text(), columns_bytes),
      sample_of(table),
      beside.empty() ? "" : "Beside the rows: " + base::abbreviate(beside, beside_bytes) + '\n',
      table.caveat.empty() ? "" : base::abbreviate(table.caveat, caveat_bytes) + '\n', number);
}

}  // namespace

std::size_t result_bytes_for(std::int64_t context_tokens) {
  return std::clamp(static_cast<std::size_t>(context_tokens) * 3 / 4, least_result_bytes,
                    whole_result_bytes);
}

std::string arguments_for_model(const gate::Call& call) {
  const gate::audit::Redaction redaction(call.arguments, call.definition["inputSchema"]);
  return std::string(json::Item(redaction.arguments()).text());
}

std::string result_for_model(const gate::Call& call, const json::Raw& result, std::size_t limit) {
  const std::vector<std::string> texts = readable_texts(call, result);
  std::string text = joined(texts);
  if (text.empty()) return "The result has no text for you.";
  if (text.size() <= limit) return text;
  if (call.purpose == gate::Purpose::model) return base::abbreviate(text, whole_result_bytes);
  if (const auto table = table_of(call, result, texts)) return digest_of(*table, call.position);
  return fmt::format(
      "This result has {} bytes, too many to show you. The user sees all of it on screen. "
      "It begins:\n{}\n"
      "To search or page it, call vitrine__query_rows with result={}. Its columns are line and "
      "text.",
      text.size(), base::abbreviate(text, limit / 4), call.position);
}

Table rows_of_result(const gate::Call& call, const json::Raw& result, const json::Value& query) {
  const std::vector<std::string> texts = readable_texts(call, result);
  const std::string& list = query["list"].string();
  std::optional<Table> table =
      query["as_text"].is_true() ? std::nullopt : table_of(call, result, texts, list);
  if (!table && !list.empty())
    throw gate::Refusal(gate::Refusal::Kind::invalid, "This result has no list of that name.");
  return table ? std::move(*table) : Table::of_lines(joined(texts));
}

}  // namespace vitrine::chat
