#include "schema/pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <cstdint>
#include <limits>
#include <new>

#include "schema/pattern_syntax.hpp"

namespace vitrine::schema {
namespace {

constexpr std::uint32_t backtracking_limit_kib = 128 * 1024;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* created, void (*release)(T*)) {
  if (!created) throw std::bad_alloc();
  return {created, release};
}

PCRE2_SPTR units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.data());
}

std::string error_message(int error) {
  std::array<PCRE2_UCHAR, 256> text{};
  pcre2_get_error_message(error, text.data(), text.size());
  return reinterpret_cast<const char*>(text.data());
}

int stop_if_late(pcre2_callout_block*, void* deadline) {
  return static_cast<Deadline*>(deadline)->passed() ? PCRE2_ERROR_CALLOUT : 0;
}

}  // namespace

struct Pattern::Code {
  Owned<pcre2_code> compiled;
};

Pattern::Pattern(std::string source) : source_(std::move(source)) {
  // PCRE2's match limit does not count the scans within a step, so each step calls out instead.
  constexpr std::uint32_t options = PCRE2_AUTO_CALLOUT | PCRE2_UTF | PCRE2_DOLLAR_ENDONLY |
                                    PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF |
                                    PCRE2_NEVER_BACKSLASH_C;
  const auto context = own(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);

  const std::string text = to_pcre2_syntax(source_);
  int error = 0;
  PCRE2_SIZE offset = 0;
  if (auto* compiled =
          pcre2_compile(units(text), text.size(), options, &error, &offset, context.get())) {
    code_ = std::make_shared<Code>(Code{own(compiled, pcre2_code_free)});
  } else {
    fault_ = error_message(error);
  }
}

Pattern::Outcome Pattern::search(std::string_view text, Deadline& deadline) const {
  if (!code_) return Outcome::broken;
  const auto context = own(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  pcre2_set_callout(context.get(), stop_if_late, &deadline);
  pcre2_set_match_limit(context.get(), std::numeric_limits<std::uint32_t>::max());
  pcre2_set_heap_limit(context.get(), backtracking_limit_kib);
  const auto match = own(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);

  const int result = pcre2_match(code_->compiled.get(), units(text), text.size(), 0, 0, match.get(),
                                 context.get());
  if (result >= 0) return Outcome::found;
  return result == PCRE2_ERROR_NOMATCH ? Outcome::not_found : Outcome::too_costly;
}

}  // namespace vitrine::schema
