#include "base/metrics.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace vitrine::metrics {

std::string labels(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs) {
  std::string text;
  constexpr std::size_t usual_bytes = 80;
  text.reserve(usual_bytes);
  for (const auto& [name, value] : pairs) {
    if (!text.empty()) text += ',';
    (text.append(name) += '=') += base::quoted_line(value);
  }
  return text;
}

void Durations::add(double seconds) {
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    if (seconds <= bounds.at(i)) ++within.at(i);
  }
  ++count;
  sum += seconds;
}

void Page::head(std::string_view name, std::string_view type, std::string_view help) {
  text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

void Page::line(std::string_view name, std::string_view labels, double value) {
  text_ += labels.empty() ? fmt::format("{} {}\n", name, value)
                          : fmt::format("{}{{{}}} {}\n", name, labels, value);
}

void Page::counter(std::string_view name, std::string_view help, const Series& series) {
  head(name, "counter", help);
  for (const auto& [labels, value] : series) line(name, labels, value);
}

void Page::gauge(std::string_view name, std::string_view help, const Series& series) {
  head(name, "gauge", help);
  for (const auto& [labels, value] : series) line(name, labels, value);
}

void Page::histogram(std::string_view name, std::string_view help,
                     const std::map<std::string, Durations>& series) {
  head(name, "histogram", help);
  const std::string stem(name);
  for (const auto& [labels, durations] : series) {
    for (std::size_t i = 0; i < Durations::bounds.size(); ++i) {
      line(stem + "_bucket", fmt::format(R"({},le="{}")", labels, Durations::bounds.at(i)),
           static_cast<double>(durations.within.at(i)));
    }
    line(stem + "_bucket", labels + R"(,le="+Inf")", static_cast<double>(durations.count));
    line(stem + "_sum", labels, durations.sum);
    line(stem + "_count", labels, static_cast<double>(durations.count));
  }
}

}  // namespace vitrine::metrics
