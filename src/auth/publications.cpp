#include "auth/publications.hpp"

#include "auth/fetch.hpp"
#include "base/defer.hpp"

namespace vitrine::auth {

using namespace std::chrono_literals;

Publications::Publications(async::Loop& loop, std::string issuer)
    : loop_(loop), issuer_(std::move(issuer)), idle_(loop) {
  idle_.set();
}

Task<std::shared_ptr<const Publications::Edition>> Publications::current() {
  if (idle_.is_set() && Clock::now() >= next_fetch_) co_await fetch_edition();
  if (Clock::now() >= serves_until_) co_await idle_.wait();
  if (Clock::now() >= serves_until_) throw Unreachable(trouble_);
  co_return edition_;
}

Task<std::shared_ptr<const Publications::Edition>> Publications::newest() {
  if (idle_.is_set() && Clock::now() >= next_early_fetch_) {
    next_early_fetch_ = Clock::now() + 1min;
    co_await fetch_edition();
  }
  co_await idle_.wait();
  if (!trouble_.empty()) throw Unreachable(trouble_);
  co_return edition_;
}

Task<> Publications::fetch_edition() {
  idle_.reset();
  const base::Defer done([this] { idle_.set(); });
  try {
    Issuer issuer = co_await find_openid_provider(loop_, issuer_);
    const std::string url = issuer.endpoint("jwks_uri");
    Answer keys = co_await fetch_document(loop_, url, issuer.zone);
    if (!keys.is_ok() || !keys.body["keys"].is_array()) throw out_of_order(url, keys);
    edition_ = std::make_shared<Edition>(Edition{std::move(issuer), std::move(keys.body)});
    trouble_.clear();
    next_fetch_ = Clock::now() + 10min;
    serves_until_ = Clock::now() + 24h;
  } catch (const Failure& failure) {
    trouble_ = failure.what();
    next_fetch_ = Clock::now() + (Clock::now() < serves_until_ ? 60s : 2s);
  }
}

}  // namespace vitrine::auth
