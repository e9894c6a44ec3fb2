#pragma once

#include <map>
#include <string>
#include <string_view>

namespace vitrine::author {

// Replaces parts of a text, and leaves every other byte as it was.
class Edits {
 public:
  explicit Edits(std::string_view text) : text_(text) {}

  // `part` points into the text. One of no length is a place to insert at.
  void replace(std::string_view part, std::string by) {
    edits_.emplace(part.data(), Edit{part.size(), std::move(by)});
  }

  std::string apply() const {
    std::string result;
    const char* done = text_.data();
    for (const auto& [start, edit] : edits_) {
      if (start < done) continue;  // It lies in a part that is gone.
      result.append(done, start).append(edit.by);
      done = start + edit.length;
    }
    return result.append(done, text_.data() + text_.size());
  }

 private:
  struct Edit {
    std::size_t length;
    std::string by;
  };

  std::string_view text_;
  std::multimap<const char*, Edit> edits_;
};

}  // namespace vitrine::author
