// A weather card. The forecast is made up from the name of the city.
#include <array>
#include <random>
#include <vitrine/server.hpp>

namespace {

enum class Sky { clear, cloudy, rain };
void describe(vitrine::Choices<Sky>& choices) {
  choices.add("clear", Sky::clear);
  choices.add("cloudy", Sky::cloudy);
  choices.add("rain", Sky::rain);
}

struct Place {
  std::string city;
  int days = 5;
};
void describe(vitrine::Fields<Place>& fields) {
  fields.add("city", &Place::city, {.min_length = 1, .max_length = 80});
  fields.add("days", &Place::days, {.required = false, .minimum = 1, .maximum = 7});
}

struct Day {
  std::chrono::year_month_day date{};
  Sky sky = Sky::clear;
  int low = 0;
  int high = 0;
};
void describe(vitrine::Fields<Day>& fields) {
  fields.add("date", &Day::date);
  fields.add("sky", &Day::sky);
  fields.add("low", &Day::low, {.description = "In °C"});
  fields.add("high", &Day::high, {.description = "In °C"});
}

struct Forecast {
  std::string city;
  std::vector<Day> days;
};
void describe(vitrine::Fields<Forecast>& fields) {
  fields.add("city", &Forecast::city);
  fields.add("days", &Forecast::days);
}

std::vector<Day> invent_days(const Place& place) {
  const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
  std::seed_seq seed(place.city.begin(), place.city.end());
  std::mt19937 dice(seed);
  const auto roll = [&](unsigned sides) { return static_cast<int>(dice() % sides); };
  const int climate = roll(20);
  std::vector<Day> days;
  for (int ahead = 0; ahead < place.days; ++ahead) {
    const int low = climate + roll(4);
    days.push_back({today + std::chrono::days(ahead), Sky(roll(3)), low, low + 4 + roll(7)});
  }
  return days;
}

// The temperature at every third hour of each day.
std::vector<std::vector<int>> hours_of(const std::vector<Day>& days) {
  std::vector<std::vector<int>> all;
  for (const Day& day : days) {
    auto& hours = all.emplace_back();
    for (const int percent : std::array{20, 0, 10, 50, 85, 100, 70, 40}) {
      hours.push_back(day.low + ((day.high - day.low) * percent / 100));
    }
  }
  return all;
}

vitrine::Result<Forecast> forecast(const Place& place) {
  const std::vector<Day> days = invent_days(place);
  const std::string high = std::to_string(days.front().high);
  return vitrine::Result(Forecast{place.city, days})
      .with_text("Up to " + high + " °C in " + place.city + " today. The data is made up.")
      .with_meta("hours", hours_of(days));
}

}  // namespace

int main(int argc, char** argv) {
  vitrine::Server server({.name = "weather", .version = "1.0"});
  server.tool({.name = "get_forecast",
               .description = "A made-up forecast for a city",
               .read_only = true,
               .app = {.name = "card", .border = true}},
              forecast);
  return vitrine::run(server, argc, argv);
}
