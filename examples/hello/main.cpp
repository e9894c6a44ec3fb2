#include <vitrine/server.hpp>

struct Greet {
  std::string name;
};
void describe(vitrine::Fields<Greet>& fields) {
  fields.add("name", &Greet::name, {.description = "Who to greet", .max_length = 80});
}

struct Greeting {
  std::string text;
};
void describe(vitrine::Fields<Greeting>& fields) {
  fields.add("text", &Greeting::text);
}

int main(int argc, char** argv) {
  vitrine::Server server({.name = "hello", .version = "1.0"});
  server.tool({.name = "greet", .description = "Greet someone", .read_only = true},
              [](const Greet& in) -> vitrine::Result<Greeting> {
                if (in.name.empty()) return vitrine::tool_error("Give a name.");
                return Greeting{"Hello, " + in.name};
              });
  return vitrine::run(server, argc, argv);
}
