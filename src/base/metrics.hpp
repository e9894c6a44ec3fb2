#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// Prometheus's text format. Debian's library for it brings a web server daemon along.
namespace vitrine::metrics {

// As in `server="erp",outcome="done"`.
std::string labels(std::initializer_list<std::pair<std::string_view, std::string_view>> pairs);

// Values by their labels.
using Series = std::map<std::string, double>;

struct Durations {
  static constexpr std::array bounds{0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 60.0};

  void add(double seconds);

  std::array<std::int64_t, bounds.size()> within{};
  std::int64_t count = 0;
  double sum = 0;
};

class Page {
 public:
  void counter(std::string_view name, std::string_view help, const Series& series);
  void gauge(std::string_view name, std::string_view help, const Series& series);
  void histogram(std::string_view name, std::string_view help,
                 const std::map<std::string, Durations>& series);

  const std::string& text() const { return text_; }

 private:
  void head(std::string_view name, std::string_view type, std::string_view help);
  void line(std::string_view name, std::string_view labels, double value);

  std::string text_;
};

}  // namespace vitrine::metrics
