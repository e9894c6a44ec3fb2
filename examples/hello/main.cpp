#include <vitrine/server.hpp>

struct Greet {
  std::string name;
};
void describe(vitrine::Fields<Greet>& fields) {
  fields.add("name", &Greet::name, {.description = "Who to greet", .min_length = 1});
}

struct Greeting {
  std::string text;
};
void describe(vitrine::Fields<Greeting>& fields) {
  fields.add("text", &Greeting::text);
}

int main(int argc, char** argv) {
  vitrine::Server server({.name = "hello", .version = "1.0"});
  server.tool(
      {.name = "greet", .description = "Say hello", .read_only = true, .app = vitrine::screen()},
      [](const Greet& in) { return Greeting{"Hello, " + in.name}; });
  return vitrine::run(server, argc, argv);
}
