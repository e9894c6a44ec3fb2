#include "model/api/request.hpp"

#include <fmt/core.h>

namespace vitrine::model {

bool adapt(Dialect& dialect, const Fault& refusal) {
  if (refusal.status != 400 && refusal.status != 422) return false;
  if (!dialect.max_completion_tokens && refusal.mentions({"use 'max_completion_tokens'"})) {
    dialect.max_completion_tokens = true;
    return true;
  }
  return refusal.mentions({"stream_options"}) && std::exchange(dialect.stream_options, false);
}

std::string endpoint_url(std::string_view base_url, std::string_view path) {
  std::string_view start = base_url.substr(0, base_url.find('?'));
  const std::string_view query = base_url.substr(start.size());
  while (start.ends_with('/')) start.remove_suffix(1);
  std::string_view shared = path;
  while (!start.ends_with(shared)) shared = shared.substr(0, shared.rfind('/'));
  return fmt::format("{}{}{}", start, path.substr(shared.size()), query);
}

}  // namespace vitrine::model
