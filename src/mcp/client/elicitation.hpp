#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>

#include "async/deadline.hpp"
#include "mcp/client/transport.hpp"

namespace vitrine::mcp {

// Whom a server may ask for input during a request.
struct Respondent {
  std::string user;
  // Takes the params of `elicitation/create` and returns its result, or throws RpcError. It ends
  // soon after `stop`. If this is empty, nobody can be asked.
  std::function<Task<json::Raw>(json::Raw params, std::stop_token stop)> elicit;
  // What a modern server is told that it may ask for.
  bool takes_forms = true;
  bool takes_urls = true;
  // Whether a legacy server's refusal until a page is visited is passed on, and not acted on here.
  bool gets_url_refusal = false;
};

// In the legacy era, a server asks with a request of its own. This finds the request of ours that
// it belongs to, and answers it.
class Elicitations {
  struct Open;

 public:
  explicit Elicitations(async::Loop& loop) : loop_(loop) {}

  // Lets the server ask during one request. The deadline is held while the respondent thinks.
  class Scope {
   public:
    Scope(Elicitations& all, const json::Raw& id, const Respondent& respondent,
          const async::Deadline& deadline);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Elicitations& all_;
    std::shared_ptr<Open> open_;
  };

  void answer(const Message& request, std::shared_ptr<Transport> transport);
  // The server no longer wants an answer to its request with that id.
  void withdraw(const json::Raw& id);

 private:
  using Candidates = std::vector<std::shared_ptr<Open>>;

  Candidates candidates_for(const Message& request) const;
  static Task<json::Raw> ask(const json::Raw& params, Candidates candidates,
                             std::stop_token withdrawn);
  static Task<> respond(Message request, Candidates candidates,
                        std::shared_ptr<std::stop_source> withdrawn,
                        std::shared_ptr<Transport> transport);

  async::Loop& loop_;
  std::list<std::shared_ptr<Open>> open_;  // The oldest first.
  std::map<std::string, std::weak_ptr<std::stop_source>, std::less<>>
      asked_;  // By the server's id.
};

}  // namespace vitrine::mcp
