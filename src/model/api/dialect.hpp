#pragma once

namespace vitrine::model {

// Where servers of the OpenAI-compatible API differ in what they take. Their refusals tell.
struct Dialect {
  // OpenAI's reasoning models refuse `max_tokens`, and some other servers know nothing else.
  bool max_completion_tokens = false;
  bool stream_options = true;
};

}  // namespace vitrine::model
