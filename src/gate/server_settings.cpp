#include "gate/server_settings.hpp"

#include "base/crypto.hpp"
#include "json/write.hpp"

namespace vitrine::gate {

std::string ServerSettings::fingerprint() const {
  const auto* command = std::get_if<net::Command>(&endpoint);
  if (!command) return base::sha256_hex(std::get<mcp::HttpEndpoint>(endpoint).url);
  std::error_code gone;
  const std::string folder = command->directory.empty()
                                 ? std::filesystem::current_path(gone).string()
                                 : command->directory;
  return base::sha256_hex(json::array({folder, command->program, command->arguments}).text());
}

std::vector<std::string> ServerSettings::secrets() const {
  // Shorter values are mostly flags and levels, such as "true" and "debug".
  constexpr std::size_t shortest = 8;
  std::vector<std::string> found;
  const auto collect = [&](const auto& pairs) {
    for (const auto& [key, value] : pairs) {
      // What follows a scheme, as in "Bearer …", may be quoted alone.
      for (const std::string& text : {value, value.substr(value.rfind(' ') + 1)}) {
        if (text.size() >= shortest) found.push_back(text);
      }
    }
  };
  if (const auto* command = std::get_if<net::Command>(&endpoint)) {
    collect(command->environment);
  } else {
    collect(std::get<mcp::HttpEndpoint>(endpoint).headers);
  }
  return found;
}

}  // namespace vitrine::gate
