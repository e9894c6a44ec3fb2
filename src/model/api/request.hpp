#pragma once

#include "model/api/dialect.hpp"
#include "model/fault.hpp"
#include "model/prompt.hpp"
#include "model/settings.hpp"
#include "net/http_client.hpp"

// Any thread may call these.
namespace vitrine::model {

net::HttpCall openai_request(const Settings& settings, const Prompt& prompt, Dialect dialect);
net::HttpCall anthropic_request(const Settings& settings, const Prompt& prompt);

// Changes the dialect to avoid that refusal. False if no change would.
bool adapt(Dialect& dialect, const Fault& refusal);

// The base URL with as much of `path` as it lacks, before any query.
std::string endpoint_url(std::string_view base_url, std::string_view path);

}  // namespace vitrine::model
