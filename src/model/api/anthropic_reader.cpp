#include <map>

#include "json/write.hpp"
#include "model/api/reader.hpp"
#include "model/fault.hpp"

namespace vitrine::model {
namespace {

class AnthropicReader final : public Reader {
 public:
  explicit AnthropicReader(Answer& answer) : answer_(answer), reply_(answer.reply) {}

  Event take(const json::Value& event) override {
    const std::string& type = event["type"].string();
    const std::int64_t index = event["index"].integer().value_or(0);
    if (type == "message_start") {
      take_usage(event["message"]["usage"]);
    } else if (type == "content_block_start") {
      start_block(index, event["content_block"]);
    } else if (type == "content_block_delta") {
      take_delta(index, event["delta"]);
    } else if (type == "message_delta") {
      take_usage(event["usage"]);
      take_reason(event["delta"]["stop_reason"].string());
    } else if (type == "message_stop") {
      return Event::last;
    } else if (type == "message") {
      take_whole(event);
      return Event::last;
    } else {
      // The API may add kinds of events.
      return type == "ping" || type == "content_block_stop" ? Event::idle : Event::foreign;
    }
    return Event::progress;
  }

  bool has_stopped() const override { return has_stopped_; }

 private:
  struct Thought {
    json::Raw block;
    bool is_redacted;
    std::string thinking;
    std::string signature;
  };

  // From a server that does not stream.
  void take_whole(const json::Value& message) {
    std::int64_t index = 0;
    for (const json::Value& block : message["content"].array()) start_block(index++, block);
    take_usage(message["usage"]);
    take_reason(message["stop_reason"].string());
  }

  void start_block(std::int64_t index, const json::Value& block) {
    const std::string& type = block["type"].string();
    if (type == "thinking" || type == "redacted_thinking") {
      thoughts_.push_back({json::to_raw(block), type != "thinking", block["thinking"].string(),
                           block["signature"].string()});
      return;
    }
    if (type != "text" && type != "tool_use") return;
    if (reply_.text.empty() && reply_.calls.empty() && !thoughts_.empty()) {
      reply_.kept = take_thoughts();
    }
    if (type == "text") {
      if (!reply_.calls.empty() && !reply_.text.empty()) reply_.text += "\n\n";
      reply_.text += block["text"].string();
      return;
    }
    if (reply_.calls.size() == max_calls) throw Fault::too_many_calls();
    call_at_[index] = reply_.calls.size();
    const json::Value& input = block["input"];
    reply_.calls.push_back({block["id"].string(), block["name"].string(),
                            std::string(input.object().empty() ? "" : json::Item(input).text()),
                            take_thoughts()});
  }

  void take_delta(std::int64_t index, const json::Value& delta) {
    reply_.text += delta["text"].string();
    if (const auto call = call_at_.find(index); call != call_at_.end()) {
      reply_.calls[call->second].arguments += delta["partial_json"].string();
    }
    if (thoughts_.empty()) return;
    thoughts_.back().thinking += delta["thinking"].string();
    thoughts_.back().signature += delta["signature"].string();
  }

  // Thinking must go back where it stood, so it is kept with what follows it.
  json::Raw take_thoughts() {
    if (thoughts_.empty()) return {};
    const auto whole = [](const Thought& thought) {
      if (thought.is_redacted) return thought.block;
      return thought.block.with("thinking", json::to_raw(thought.thinking))
          .with("signature", json::to_raw(thought.signature));
    };
    return json::object({{"thinking", json::array_of(std::exchange(thoughts_, {}), whole)}});
  }

  // Each count is a total so far, and an event may leave any out.
  void take_usage(const json::Value& usage) {
    answer_.input_tokens = 0;
    for (const char* key :
         {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"}) {
      input_counts_[key] = token_count(usage[key], input_counts_[key]);
      answer_.input_tokens += input_counts_[key];
    }
    answer_.output_tokens = token_count(usage["output_tokens"], answer_.output_tokens);
  }

  void take_reason(std::string_view reason) {
    if (reason == "max_tokens") answer_.cut_short = cut_short::by_length;
    if (reason == "model_context_window_exceeded") answer_.cut_short = cut_short::by_context;
    if (reason == "refusal") answer_.cut_short = cut_short::by_filter;
    has_stopped_ = has_stopped_ || !reason.empty();
  }

  Answer& answer_;
  Reply& reply_;
  std::map<std::int64_t, std::size_t> call_at_;  // By the index of its block.
  std::vector<Thought> thoughts_;
  std::map<std::string_view, std::int64_t> input_counts_;
  bool has_stopped_ = false;
};

}  // namespace

std::unique_ptr<Reader> anthropic_reader(Answer& answer) {
  return std::make_unique<AnthropicReader>(answer);
}

}  // namespace vitrine::model
