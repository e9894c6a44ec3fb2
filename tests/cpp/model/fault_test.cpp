#include "model/fault.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "model/explain.hpp"
#include "model/retry.hpp"

namespace vitrine::model {
namespace {

using Kind = Fault::Kind;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::Not;
using testing::Optional;

const Settings settings = {.name = "main",
                           .base_url = "http://kim:pa55@127.0.0.1:1/v1?key=pa55",
                           .model = "m-1",
                           .api_key = "sk-s3cret"};

std::string error(std::string_view code, std::string_view message) {
  return fmt::format(R"({{"error": {{"type": "{}", "message": "{}"}}}})", code, message);
}

std::string words(int status, std::string_view body, net::Headers headers = {}) {
  return explain(Fault::of_response(status, std::move(headers), body), settings).what();
}

TEST(Fault, TellsWhatEachProvidersErrorsMean) {
  const std::vector<std::tuple<int, std::string, Kind>> cases = {
      // OpenAI
      {401, R"({"error": {"code": "invalid_api_key"}})", Kind::wrong_key},
      {404, R"({"error": {"code": "model_not_found"}})", Kind::unknown_model},
      {400, R"({"error": {"code": "context_length_exceeded"}})", Kind::context_full},
      {429, error("insufficient_quota", ""), Kind::no_credit},
      {429, error("tokens", "Rate limit reached for m-1"), Kind::rate_limit},
      {429, error("tokens", "Request too large for m-1"), Kind::context_full},
      // Anthropic
      {401, error("authentication_error", "invalid x-api-key"), Kind::wrong_key},
      {404, error("not_found_error", "model: m-1"), Kind::unknown_model},
      {404, error("not_found_error", "Not Found"), Kind::wrong_address},
      {400, error("", "prompt is too long: 9 tokens > 8 maximum"), Kind::context_full},
      {400, error("", "Your credit balance is too low"), Kind::no_credit},
      {400, error("", "You have reached your specified API usage limits"), Kind::no_credit},
      {413, error("request_too_large", ""), Kind::context_full},
      {403, error("permission_error", ""), Kind::refused},
      {529, error("overloaded_error", "Overloaded"), Kind::overloaded},
      // llama.cpp
      {400, error("exceed_context_size_error", ""), Kind::context_full},
      {500, error("server_error", "Context size has been exceeded."), Kind::context_full},
      {503, error("unavailable_error", "Loading model"), Kind::overloaded},
      // Ollama, vLLM and OpenRouter
      {404, R"({"error": "model 'm-1' not found"})", Kind::unknown_model},
      {400, R"({"object": "error", "message": "The maximum context length is 8"})",
       Kind::context_full},
      {404, R"({"detail": "Not Found"})", Kind::wrong_address},
      {400, error("", "m-1 is not a valid model ID"), Kind::unknown_model},
      {402, error("", "Insufficient credits"), Kind::no_credit},
      {404, error("", "No endpoints found that support tool use."), Kind::refused},
      // Proxies
      {502, "<html>Bad Gateway</html>", Kind::server_error},
      {301, "", Kind::wrong_address},
  };
  for (const auto& [status, body, kind] : cases) {
    EXPECT_EQ(Fault::of_response(status, {}, body).kind, kind) << status << ' ' << body;
  }
}

TEST(Explain, SaysWhatHappenedAndWhatToDo) {
  EXPECT_EQ(
      words(401, error("", "Incorrect API key provided: sk-s3***et")),
      R"(The provider did not accept the API key. Check the key of "main" and start Vitrine again.)");
  EXPECT_EQ(
      words(404, error("", "model: m-1")),
      R"(The provider does not know this model. Check the name "m-1", and that the key may use it. (HTTP 404: model: m-1))");
  EXPECT_EQ(words(429, "", {{"Retry-After", "600"}}),
            "The provider's rate limit was reached. Try again in 10 minutes. (HTTP 429)");
  EXPECT_THAT(words(400, error("", "m-1 does not support tools")),
              HasSubstr("Choose a model that can call tools."));
  EXPECT_THAT(words(400, error("", "max_tokens is too large")), HasSubstr("maxOutputTokens"));
  EXPECT_EQ(explain(Fault(Kind::context_full), settings).kind(), Failure::Kind::context_full);
  EXPECT_EQ(explain_wait(Fault(Kind::overloaded), 3200ms),
            "The provider is overloaded. Trying again in 4 s.");
}

TEST(Explain, HoldsNoSecretEvenWhereTheProviderRepeatsIt) {
  for (int kind = 0; kind <= static_cast<int>(Kind::too_large); ++kind) {
    for (const std::size_t before : {0, 394}) {
      const Fault fault(static_cast<Kind>(kind), std::string(before, 'x') + "sk-s3cret sk-s3cret");
      EXPECT_THAT(explain(fault, settings).what(),
                  AllOf(Not(HasSubstr("sk-s")), Not(HasSubstr("pa55"))));
    }
  }
}

TEST(Retry, WaitsAsLongAsTheProviderAsks) {
  const auto wait = [](net::Headers headers) {
    return wait_before_retry(Fault::of_response(429, std::move(headers), ""), 0);
  };
  EXPECT_EQ(wait({{"Retry-After", "7"}}), 7s);
  EXPECT_EQ(wait({{"Retry-After", "1.5"}}), 1500ms);
  EXPECT_EQ(wait({{"Retry-After", "7"}, {"retry-after-ms", "20"}}), 20ms);
  EXPECT_EQ(wait({{"Retry-After", "61"}}), std::nullopt);
  EXPECT_EQ(wait({{"Retry-After", "1e400"}}), std::nullopt);
  EXPECT_EQ(wait({{"Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"}}), std::nullopt);
  for (const char* useless : {"0", "-1", "nan", "soon", "", "Sun, 06 Nov 1994 08:49:37 GMT"}) {
    EXPECT_THAT(wait({{"Retry-After", useless}}), Optional(AllOf(Ge(375ms), Le(500ms)))) << useless;
  }
}

TEST(Retry, BacksOffAndThenGivesUp) {
  int retries = 0;
  for (const auto full : {500ms, 1000ms, 2000ms, 4000ms, 8000ms, 8000ms}) {
    EXPECT_THAT(wait_before_retry(Fault(Kind::overloaded), retries++),
                Optional(AllOf(Ge(full * 3 / 4), Le(full))));
  }
  EXPECT_FALSE(wait_before_retry(Fault(Kind::overloaded), retries));
  EXPECT_TRUE(wait_before_retry(Fault(Kind::server_error), 1));
  EXPECT_FALSE(wait_before_retry(Fault(Kind::server_error), 2));
}

TEST(Retry, LeavesWhatWouldFailAgainUnlessTheProviderSaysOtherwise) {
  for (const Kind kind : {Kind::wrong_key, Kind::no_credit, Kind::unknown_model, Kind::context_full,
                          Kind::refused, Kind::foreign, Kind::stalled}) {
    EXPECT_FALSE(wait_before_retry(Fault(kind), 0));
  }
  EXPECT_FALSE(wait_before_retry(Fault::of_response(529, {{"x-should-retry", "false"}}, ""), 0));
  EXPECT_TRUE(wait_before_retry(Fault::of_response(400, {{"x-should-retry", "true"}}, ""), 0));
}

}  // namespace
}  // namespace vitrine::model
