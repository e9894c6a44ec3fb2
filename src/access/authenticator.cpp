#include "access/authenticator.hpp"

#include "async/deadline.hpp"
#include "audit/log.hpp"
#include "auth/services.hpp"
#include "base/crypto.hpp"
#include "base/text.hpp"
#include "reasons/codes.hpp"
#include "reasons/refusal.hpp"

namespace vitrine::access {
namespace {

constexpr std::chrono::days own_lifetime(30);
// Groups are read at each sign-in, so this is how long a removed one still counts.
constexpr std::chrono::hours provider_lifetime(12);
// Nothing tells Vitrine that a provider has removed someone, so their API tokens, and access tokens
// that name no groups, work only for so long after they last signed in there.
constexpr std::chrono::milliseconds token_grace = std::chrono::days(14);
constexpr std::size_t max_tokens = 200;
// It lets people and scanners tell what a leaked token is.
constexpr std::string_view api_token_prefix = "vitrine_";

void require_admitted(const Person& person) {
  if (!person.barred.empty()) throw Refusal(person.barred);
}

Task<auth::Identity> verified(auth::IdentityProvider& provider, const std::string& token,
                              const std::vector<std::string>& audiences) {
  for (std::size_t i = 0; true; ++i) {
    try {
      co_return co_await provider.verify_access_token(token, audiences[i]);
    } catch (const auth::Unreachable&) {
      throw;
    } catch (const auth::Failure&) {
      if (i + 1 == audiences.size()) throw;
    }
  }
}

std::optional<User> with_subject(store::Sql& sql, const std::string& key) {
  const std::size_t space = key.find(' ');
  return users::of_provider(sql, key.substr(0, space), key.substr(space + 1));
}

// A token that names no groups relies on those that are stored.
void require_known_groups(const auth::Identity& identity, const std::optional<User>& user) {
  const bool are_recent = user && user->groups_at + token_grace.count() > base::now();
  if (identity.groups || are_recent) return;
  if (identity.omits_groups) {
    throw auth::Failure(
        "Your groups are too many for the token. Sign in to Vitrine with a browser, and it will "
        "know them for 14 days.");
  }
  if (user && !user->groups.empty()) {
    throw auth::Failure(
        "The token names no groups, and its user has not signed in to Vitrine with a browser for "
        "14 days.");
  }
}

// A directory lists ids, even where tokens have the groups' names.
void require_groups_by_id(const config::Rules& rules) {
  for (const auto& [role, groups] : rules.groups) {
    for (const std::string& group : groups) {
      if (group == "*" || auth::is_guid(group)) continue;
      throw auth::Failure(
          "You are in more groups than a token holds. The directory lists only their ids, and "
          "Vitrine's roles go by names. An admin can use the groups' ids, or have the provider "
          "send only the groups that are assigned to Vitrine.");
    }
  }
}

}  // namespace

Authenticator::Authenticator(async::Loop& loop, async::Workers& workers, store::Database& database,
                             Authority& authority, std::string token)
    : loop_(loop),
      workers_(workers),
      database_(database),
      authority_(authority),
      token_(std::move(token)),
      by_key_(database, topic, sign_ins::with_key),
      by_subject_(database, topic, with_subject) {}

void Authenticator::configure(config::SignInSettings settings) {
  settings_ = std::move(settings);
  provider_.reset();
  if (!settings_.provider) return;
  provider_ = std::make_shared<auth::IdentityProvider>(loop_, workers_, *settings_.provider);
}

std::shared_ptr<auth::IdentityProvider> Authenticator::provider() const {
  if (!provider_) throw Refusal(reasons::no_provider());
  return provider_;
}

Authenticator::Started Authenticator::begin(
    store::Transaction& transaction, User user, Method method, const std::string& browser,
    std::optional<std::chrono::milliseconds> lifetime) const {
  const Started started{
      {base::random_id(), base::random_id()},
      lifetime.value_or(method == Method::provider ? provider_lifetime : own_lifetime)};
  user.last_sign_in = base::now();
  users::save(transaction, user);
  sign_ins::start(transaction.sql, user.id, method, browser, started.lifetime, started.key.text());
  return started;
}

Task<std::optional<Authenticator::Started>> Authenticator::start(std::string token,
                                                                 std::string browser) {
  const bool is_owners = base::same_secret(token, token_);
  const auto invitation = [&](store::Sql& sql) {
    auto found = sign_ins::with_key(sql, token);
    return found && found->method == Method::invitation && !found->has_expired() ? found
                                                                                 : std::nullopt;
  };
  // A wrong token must not cost the one writer anything.
  if (!is_owners && !co_await database_.read(invitation)) co_return std::nullopt;

  const auto rules = authority_.rules();
  const auto lifetime = settings_.lifetime;
  co_return co_await database_.write(
      [&](store::Transaction& transaction) -> std::optional<Started> {
        std::string id(owner);
        if (!is_owners) {
          const auto link = invitation(transaction.sql);
          if (!link) return std::nullopt;
          id = link->user;
          sign_ins::end(transaction, id, link->id);
        }
        const auto user = users::find(transaction.sql, id);
        require_admitted(Person::of(id, user, rules));
        return begin(transaction, *user, is_owners ? Method::token : Method::link, browser,
                     lifetime);
      });
}

// The user as the provider now describes them. It saves nothing.
User Authenticator::admit(store::Transaction& transaction, const auth::Identity& identity,
                          const std::shared_ptr<const config::Rules>& rules) const {
  auto user = users::of_provider(transaction.sql, identity.issuer, identity.subject);
  if (!user && !identity.former_subject.empty()) {
    user = users::of_provider(transaction.sql, identity.issuer, identity.former_subject);
    if (user) user->subject = identity.subject;
  }
  if (!user) {
    const std::string& known_as = !identity.username.empty() ? identity.username : identity.email;
    user = {.id = users::free_id(transaction.sql, known_as.empty() ? identity.subject : known_as),
            .issuer = identity.issuer,
            .subject = identity.subject};
    // A stranger leaves no row behind.
    user->groups = identity.groups.value_or(std::vector<std::string>());
    require_admitted(Person::of(user->id, user, rules));
  }
  constexpr std::size_t max_bytes = 300;
  if (!identity.name.empty()) user->name = base::abbreviate(identity.name, max_bytes);
  if (!identity.email.empty()) user->email = base::abbreviate(identity.email, max_bytes);
  // An older token must not bring back a group that was taken away.
  if (identity.groups && identity.issued_at >= user->groups_at) {
    user->groups = *identity.groups;
    user->groups_at = identity.issued_at;
  }
  return *user;
}

Task<Authenticator::Started> Authenticator::start(auth::Identity identity, std::string browser) {
  // Some providers leave the claim out for a user who is in no group.
  if (!identity.groups) identity.groups.emplace();
  identity.issued_at = base::now();
  const auto rules = authority_.rules();
  if (identity.omits_groups) require_groups_by_id(*rules);
  const auto lifetime = settings_.lifetime;
  Person person;
  const auto started =
      co_await database_.write([&](store::Transaction& transaction) -> std::optional<Started> {
        const User user = admit(transaction, identity, rules);
        person = Person::of(user.id, user, rules);
        if (person.barred.empty())
          return begin(transaction, user, Method::provider, browser, lifetime);
        // So that their other sign-ins and tokens lose the groups too.
        users::save(transaction, user);
        return std::nullopt;
      });
  require_admitted(person);
  co_return started.value();
}

Task<std::string> Authenticator::make_token(std::string user, std::string name,
                                            std::chrono::days lifetime) {
  const std::string token = std::string(api_token_prefix) + base::random_id();
  co_await database_.write([&](store::Transaction& transaction) {
    const auto all = sign_ins::of_user(transaction.sql, user);
    if (std::cmp_greater_equal(std::ranges::count(all, Method::api, &SignIn::method), max_tokens)) {
      throw Refusal(reasons::too_many_tokens(max_tokens));
    }
    sign_ins::start(transaction.sql, user, Method::api, name, lifetime, token);
    audit::note(transaction.sql, user, "make_token",
                json::object({{"label", name}, {"days", lifetime.count()}}));
  });
  co_return token;
}

Task<std::optional<Session>> Authenticator::stored(std::string key) {
  const std::optional<SignIn> found = co_await by_key_.get(key);
  if (!found || found->has_expired()) co_return std::nullopt;
  Person person = co_await authority_.person(found->user);
  if (!person.barred.empty()) co_return std::nullopt;
  base::Timestamp end = found->expires_at;
  if (found->method == Method::api && person.vouched_at)
    end = std::min(end, *person.vouched_at + token_grace.count());
  if (end <= base::now()) co_return std::nullopt;
  co_return Session{std::move(person), found->id, key, end};
}

// Only a browser's key has a space in it, and only an API token has the prefix.
Task<std::optional<Session>> Authenticator::of_browser(const BrowserKey& key) {
  return stored(key.text());
}

Task<std::string> Authenticator::user_for(auth::Identity identity) {
  auto known = co_await by_subject_.get(identity.issuer + ' ' + identity.subject);
  const bool is_found = known.has_value();
  if (!is_found && !identity.former_subject.empty())
    known = co_await by_subject_.get(identity.issuer + ' ' + identity.former_subject);
  require_known_groups(identity, known);
  if (is_found && (!identity.groups || *identity.groups == known->groups ||
                   identity.issued_at < known->groups_at))
    co_return known->id;
  const auto rules = authority_.rules();
  co_return co_await database_.write([&](store::Transaction& transaction) {
    const User user = admit(transaction, identity, rules);
    users::save(transaction, user);
    return user.id;
  });
}

Task<Session> Authenticator::of_bearer(std::string authorization,
                                       std::vector<std::string> audiences) {
  constexpr std::string_view scheme = "bearer ";
  if (!base::same_but_for_case(std::string_view(authorization).substr(0, scheme.size()), scheme))
    throw auth::Failure("Send a token in the header Authorization: Bearer TOKEN.");
  const std::string token(base::trim(std::string_view(authorization).substr(scheme.size())));

  Session session;
  std::string user(owner);
  if (!base::same_secret(token, token_)) {
    const auto provider = audiences.empty() ? nullptr : provider_;
    if (token.starts_with(api_token_prefix) || !provider) {
      auto found = token.starts_with(api_token_prefix) ? co_await stored(token) : std::nullopt;
      if (!found) {
        throw auth::Failure(
            "That token is wrong, has expired or was revoked, or its user has not signed in at the "
            "provider for 14 days.");
      }
      co_return std::move(*found);
    }
    const auth::Identity identity = co_await verified(*provider, token, audiences);
    user = co_await user_for(identity);
    session.expires_at = identity.expires_at;
  }
  session.person = co_await authority_.person(user);
  require_admitted(session.person);
  co_return session;
}

// It has no task of its own, as there is one for every open stream.
struct Authenticator::Watch {
  Session session;
  std::function<void()> end;
  base::Subscription rights;
  std::optional<async::Deadline> expiry;
  std::optional<std::stop_callback<std::function<void()>>> on_expiry;
};

base::Subscription Authenticator::watch(const Session& session, std::function<void()> end) {
  const auto watch = std::make_shared<Watch>(session, std::move(end));
  watch->rights = authority_.subscribe([this, weak = std::weak_ptr(watch)] {
    // Later, when the caches have heard of the change too.
    loop_.post([this, weak] {
      if (const auto kept = weak.lock()) loop_.spawn(check(weak, kept->session));
    });
  });
  constexpr std::chrono::years never(100);
  if (const async::Duration left(session.expires_at - base::now()); left < never)
    watch->on_expiry.emplace(watch->expiry.emplace(loop_, left).token(), watch->end);
  return watch;
}

Task<> Authenticator::check(std::weak_ptr<Watch> watch, Session session) {
  bool holds = false;
  try {
    holds = session.expires_at > base::now() &&
            (session.key.empty() ? (co_await authority_.person(session.person.id)).barred.empty()
                                 : (co_await stored(session.key)).has_value());
  } catch (const store::StoreError&) {
    holds = false;  // The client comes back, and is checked then.
  }
  if (const auto kept = watch.lock(); kept && !holds) kept->end();
}

}  // namespace vitrine::access
