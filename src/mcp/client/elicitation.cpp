#include "mcp/client/elicitation.hpp"

#include "mcp/protocol.hpp"

namespace vitrine::mcp {

struct Elicitations::Open {
  std::string id;
  Respondent respondent;
  const async::Deadline* deadline;                             // Null once the request has ended.
  std::map<std::string, std::stop_source, std::less<>> asked;  // By the server's id.
};

Elicitations::Scope::Scope(Elicitations& all, const json::Raw& id, const Respondent& respondent,
                           const async::Deadline& deadline)
    : all_(all) {
  if (!respondent.elicit) return;
  open_ = std::make_shared<Open>(std::string(id.text()), respondent, &deadline);
  all_.open_.push_back(open_);
}

Elicitations::Scope::~Scope() {
  if (!open_) return;
  all_.open_.remove(open_);
  open_->deadline = nullptr;
  for (auto& [id, stop] : open_->asked) stop.request_stop();
}

// Over stdio nothing ties the two together. The guess is then made only where it cannot put one
// user's question to another.
std::shared_ptr<Elicitations::Open> Elicitations::asker_of(const Message& request) const {
  std::shared_ptr<Open> found;
  for (const auto& open : open_) {
    if (!request.during.is_null()) {
      if (open->id == request.during.text()) return open;
      continue;
    }
    if (found && found->respondent.user != open->respondent.user) return nullptr;
    if (!found || open->asked.size() <= found->asked.size()) found = open;
  }
  return found;
}

void Elicitations::answer(const Message& request, std::shared_ptr<Transport> transport) {
  constexpr std::size_t max_at_once = 10;
  std::shared_ptr<Open> open = asker_of(request);
  if (open && (open->asked.size() >= max_at_once ||
               !open->asked.try_emplace(std::string(request.id.text())).second)) {
    open = nullptr;
  }
  if (open) open->deadline->hold(true);
  loop_.spawn(respond(request, std::move(open), std::move(transport)));
}

void Elicitations::withdraw(const json::Raw& id) {
  for (const auto& open : open_) {
    if (const auto found = open->asked.find(id.text()); found != open->asked.end()) {
      found->second.request_stop();
    }
  }
}

Task<> Elicitations::respond(Message request, std::shared_ptr<Open> open,
                             std::shared_ptr<Transport> transport) {
  if (!open) {
    const RpcError nobody(error_code::invalid_request, "There is no user to put this question to.");
    co_return co_await transport->post(make_error(request.id, nobody));
  }
  const auto asked = open->asked.find(request.id.text());
  json::Raw response;
  try {
    response = make_result(
        request.id, co_await open->respondent.elicit(request.params, asked->second.get_token()));
  } catch (const RpcError& error) {
    response = make_error(request.id, error);
  } catch (const std::exception&) {
    response = make_error(request.id, {error_code::internal_error, "The user cannot be asked."});
  }
  const bool withdrawn = asked->second.stop_requested() && open->deadline != nullptr;
  open->asked.erase(asked);
  if (open->deadline != nullptr) open->deadline->hold(!open->asked.empty());
  if (!withdrawn) co_await transport->post(response);
}

}  // namespace vitrine::mcp
