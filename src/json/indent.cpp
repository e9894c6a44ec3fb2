#include "json/indent.hpp"

#include "json/write.hpp"

namespace vitrine::json {
namespace {

void append(std::string& text, const Raw& value, const std::string& margin) {
  const std::string inner = margin + "  ";
  char separator = value.text().front();
  const auto next = [&] { text += std::exchange(separator, ',') + inner; };
  for (const auto& [key, member] : value.members()) {
    next();
    text.append(Item(key).text()).append(": ");
    append(text, member, inner);
  }
  for (const Raw& element : value.elements()) {
    next();
    append(text, element, inner);
  }
  text += separator == ',' ? margin + value.text().back() : std::string(value.text());
}

}  // namespace

std::string indented(const Raw& value) {
  std::string text;
  append(text, value, "\n");
  return text;
}

}  // namespace vitrine::json
