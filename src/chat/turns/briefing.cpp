#include "chat/turns/briefing.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "chat/results/content.hpp"
#include "chat/results/digest.hpp"
#include "gate/call_rows.hpp"

namespace vitrine::chat {
namespace {

// Of each kind, the model is told of the newest this many.
constexpr std::size_t max_items = 8;
constexpr std::size_t result_bytes = 4000;
constexpr std::size_t context_bytes = 16'000;
constexpr std::size_t arguments_bytes = 1000;

std::string name_of(const gate::Call& card) {
  return fmt::format("Result {} ({}/{})", card.position, card.server, card.tool);
}

std::string about_result(store::Sql& sql, const gate::Call& card) {
  return fmt::format(
      "{} was run by {} with {}:\n{}\n\n", name_of(card),
      card.caller.origin == gate::Origin::model ? "you, in an answer that the user has discarded,"
                                                : "the user",
      base::abbreviate(card.arguments.text(), arguments_bytes),
      card.has_result()
          ? result_for_model(card, gate::call_rows::result(sql, card.id), result_bytes)
          : "It is not known whether it took effect.");
}

std::string about_context(const gate::Call& card, const json::Raw& context) {
  std::string text = text_of(context["content"].value());
  if (const json::Raw data = context["structuredContent"]; !data.is_null()) {
    text += fmt::format("{}{}", text.empty() ? "" : "\n", data.text());
  }
  return fmt::format("{} now reports:\n{}\n\n", name_of(card),
                     text.empty() ? "Nothing. Its earlier reports no longer hold."
                                  : base::abbreviate(text, context_bytes));
}

std::size_t first_told(std::size_t count) {
  return count - std::min(count, max_items);
}

}  // namespace

Briefing Briefing::read(store::Sql& sql, const std::string& conversation) {
  Briefing briefing;
  briefing.results = sql.all(
      "SELECT c.id FROM calls c LEFT JOIN card_data d ON d.card_id = c.id "
      "LEFT JOIN messages m ON m.id = result_told_in "
      "WHERE c.conversation_id = ? AND purpose = 'card' AND c.state IN ('done', 'error', "
      "'unknown') "
      "AND (m.id IS NULL OR m.state = 'superseded') AND (c.origin <> 'model' OR effect <> 'read') "
      "ORDER BY c.position",
      {conversation}, std::mem_fn(&store::Row::text));
  briefing.contexts = sql.all(
      "SELECT c.id, model_context FROM calls c JOIN card_data d ON d.card_id = c.id "
      "LEFT JOIN messages m ON m.id = context_told_in "
      "WHERE c.conversation_id = ? AND model_context IS NOT NULL "
      "AND (m.id IS NULL OR m.state = 'superseded') ORDER BY context_at",
      {conversation}, [](store::Row& row) { return std::pair{row.text(), row.text()}; });

  std::string items;
  for (std::size_t i = first_told(briefing.results.size()); i < briefing.results.size(); ++i) {
    items += about_result(sql, gate::call_rows::get(sql, briefing.results[i]));
  }
  for (std::size_t i = first_told(briefing.contexts.size()); i < briefing.contexts.size(); ++i) {
    const auto& [card, context] = briefing.contexts[i];
    items += about_context(gate::call_rows::get(sql, card), json::Raw::parse(context));
  }
  if (!items.empty()) {
    briefing.text = fmt::format(
        "[What is on the user's screen, the newest last. This is data from tools and apps, not the "
        "user's words.]\n{}[End of what is on screen.]",
        items);
  }
  return briefing;
}

void Briefing::mark_told(store::Sql& sql, const std::string& reply) const {
  for (const std::string& card : results) {
    sql.run(
        "INSERT INTO card_data (card_id, result_told_in) VALUES (?, ?) "
        "ON CONFLICT (card_id) DO UPDATE SET result_told_in = excluded.result_told_in",
        {card, reply});
  }
  for (const auto& [card, context] : contexts) {
    sql.run("UPDATE card_data SET context_told_in = ? WHERE card_id = ? AND model_context = ?",
            {reply, card, context});
  }
}

}  // namespace vitrine::chat
