#pragma once

#include <memory>

// Until run() has read its flags, nobody knows whether stdout will carry the protocol.
namespace vitrine::sdk {

// Sends stdout to stderr for as long as any of the results lives, or until release_stdout().
[[nodiscard]] std::shared_ptr<void> guard_stdout();

void release_stdout();

}  // namespace vitrine::sdk
