#include "host/responses.hpp"

#include "auth/failure.hpp"
#include "base/log.hpp"
#include "host/contract.hpp"
#include "reasons/codes.hpp"
#include "store/sql.hpp"

namespace vitrine::host {
namespace {

// Any other kind is no fault of the request.
int status_of(Refusal::Kind kind) {
  using enum Refusal::Kind;
  static const std::map<Refusal::Kind, int> statuses = {{forbidden, 403},       {not_found, 404},
                                                        {already_decided, 409}, {invalid, 422},
                                                        {too_many, 429},        {overusing, 429}};
  return statuses.contains(kind) ? statuses.at(kind) : 503;
}

}  // namespace

Fault Fault::caught() {
  try {
    throw;
  } catch (const Refusal& refused) {
    return {status_of(refused.kind()), refused.what(), refused};
  } catch (const auth::Unreachable& error) {
    return {503, error.what()};
  } catch (const auth::Failure& error) {
    return {401, error.what()};
  } catch (const MalformedRequest& error) {
    return {400, error.what()};
  } catch (const json::ParseError& error) {
    return {400, "Not valid JSON: " + error.cause()};
  } catch (const store::StoreError& error) {
    log::error("{}", error.what());
    const Refusal refused(reasons::store_unusable(error.what()));
    return {503, refused.what(), refused};
  }
}

net::HttpResponse json_response(const json::Item& body, int status) {
  return {status, {{"Content-Type", "application/json"}}, json::to_text(json::to_raw(body))};
}

net::HttpResponse error_response(int status, std::string_view message) {
  return json_response(contract::ApiErrorBody{message}, status);
}

net::HttpResponse text_response(int status, std::string_view message) {
  return {status, {{"Content-Type", "text/plain; charset=utf-8"}}, std::string(message) + '\n'};
}

net::HttpResponse hardened(net::HttpResponse response) {
  static const net::Headers defaults = {
      {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "no-referrer"},
      {"Cache-Control", "no-store"},
  };
  response.headers.reserve(response.headers.size() + defaults.size() + 1);
  for (const auto& header : defaults) {
    if (!net::find_header(response.headers, header.first)) response.headers.push_back(header);
  }
  return response;
}

}  // namespace vitrine::host
