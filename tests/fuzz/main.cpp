#include <cstdint>

#include "fuzz.hpp"

// CMake names the target.
#ifdef VITRINE_TARGET
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  vitrine::VITRINE_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
#endif
