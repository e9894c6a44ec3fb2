#include "mcp/client/elicitation.hpp"

#include "base/defer.hpp"
#include "mcp/protocol.hpp"

namespace vitrine::mcp {

struct Elicitations::Open {
  void hold(int change) {
    holds += change;
    if (deadline) deadline->hold(holds > 0);
  }

  std::string id;
  Respondent respondent;
  const async::Deadline* deadline;  // Null once the request has ended.
  std::stop_source ended;
  int holds = 0;
  int asking = 0;
};

Elicitations::Scope::Scope(Elicitations& all, const json::Raw& id, const Respondent& respondent,
                           const async::Deadline& deadline)
    : all_(all) {
  if (respondent.user.empty() && !respondent.elicit) return;
  open_ = std::make_shared<Open>(std::string(id.text()), respondent, &deadline);
  all_.open_.push_back(open_);
}

Elicitations::Scope::~Scope() {
  if (!open_) return;
  all_.open_.remove(open_);
  open_->deadline = nullptr;
  open_->ended.request_stop();
}

// Over stdio nothing ties the two together, so any open request may be the one. None counts if
// that could put one user's question to another.
Elicitations::Candidates Elicitations::candidates_for(const Message& request) const {
  Candidates found;
  for (const auto& open : open_) {
    if (!request.during.is_null() && open->id != request.during.text()) continue;
    if (request.during.is_null() && open->respondent.user != open_.front()->respondent.user)
      return {};
    if (open->respondent.elicit) found.push_back(open);
  }
  return found;
}

void Elicitations::answer(const Message& request, std::shared_ptr<Transport> transport) {
  constexpr std::size_t max_at_once = 100;
  std::erase_if(asked_, [](const auto& entry) { return entry.second.expired(); });
  const auto withdrawn = std::make_shared<std::stop_source>();
  const bool has_room =
      asked_.size() < max_at_once && asked_.emplace(request.id.text(), withdrawn).second;
  loop_.spawn(respond(request, has_room ? candidates_for(request) : Candidates(), withdrawn,
                      std::move(transport)));
}

void Elicitations::withdraw(const json::Raw& id) {
  const auto found = asked_.find(id.text());
  if (const auto withdrawn = found == asked_.end() ? nullptr : found->second.lock())
    withdrawn->request_stop();
}

// The question goes with the newest request that asks least. If that ends first, it was another's.
Task<json::Raw> Elicitations::ask(const json::Raw& params, Candidates candidates,
                                  std::stop_token withdrawn) {
  while (true) {
    std::erase_if(candidates, [](const auto& open) { return open->ended.stop_requested(); });
    if (candidates.empty())
      throw RpcError(error_code::invalid_request, "There is no user to put this question to.");
    const auto open =
        *std::ranges::min_element(candidates.rbegin(), candidates.rend(), {}, &Open::asking);

    std::stop_source stop;
    const auto end = [&] { stop.request_stop(); };
    const std::stop_callback on_ended(open->ended.get_token(), end);
    const std::stop_callback on_withdrawn(withdrawn, end);
    ++open->asking;
    const base::Defer done([&] { --open->asking; });
    const json::Raw answer = co_await open->respondent.elicit(params, stop.get_token());
    const bool is_unanswered =
        open->ended.stop_requested() && answer["action"].text() == R"("cancel")";
    if (!is_unanswered || candidates.size() == 1 || withdrawn.stop_requested()) co_return answer;
  }
}

Task<> Elicitations::respond(Message request, Candidates candidates,
                             std::shared_ptr<std::stop_source> withdrawn,
                             std::shared_ptr<Transport> transport) {
  for (const auto& open : candidates) open->hold(1);
  json::Raw response;
  try {
    response =
        make_result(request.id, co_await ask(request.params, candidates, withdrawn->get_token()));
  } catch (const RpcError& error) {
    response = make_error(request.id, error);
  } catch (const std::exception&) {
    response = make_error(request.id, {error_code::internal_error, "The user cannot be asked."});
  }
  for (const auto& open : candidates) open->hold(-1);
  if (!withdrawn->stop_requested()) co_await transport->post(response);
}

}  // namespace vitrine::mcp
