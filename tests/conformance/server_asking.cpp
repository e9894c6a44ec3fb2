#include "server.hpp"

namespace conformance {
namespace {

using vitrine::Context;
using vitrine::InputRequest;
using vitrine::Json;

// A struct of one text field.
template <const std::string_view& name>
struct One {
  std::string text;
};
template <const std::string_view& name>
void describe(vitrine::Fields<One<name>>& fields) {
  fields.add(std::string(name), &One<name>::text);
}

namespace field {
constexpr std::string_view name = "name";
constexpr std::string_view color = "color";
constexpr std::string_view context = "context";
constexpr std::string_view prompt = "prompt";
constexpr std::string_view message = "message";
}  // namespace field

template <const std::string_view& name>
std::string ask_for(Context& context, std::string_view key) {
  const auto answer = context.ask<One<name>>(key, "Which " + std::string(name) + "?");
  return answer ? answer->text : "none";
}

struct Account {
  std::string username;
  std::string email;
};
void describe(vitrine::Fields<Account>& fields) {
  fields.add("username", &Account::username);
  fields.add("email", &Account::email);
}

enum class Status { active, inactive, pending };
void describe(vitrine::Choices<Status>& choices) {
  choices.add("active", Status::active);
  choices.add("inactive", Status::inactive);
  choices.add("pending", Status::pending);
}

struct Defaults {
  std::string name = "John Doe";
  int age = 30;
  double score = 95.5;
  Status status = Status::active;
  bool verified = true;
};
void describe(vitrine::Fields<Defaults>& fields) {
  fields.add("name", &Defaults::name, {.required = false});
  fields.add("age", &Defaults::age, {.required = false});
  fields.add("score", &Defaults::score, {.required = false});
  fields.add("status", &Defaults::status, {.required = false});
  fields.add("verified", &Defaults::verified, {.required = false});
}

InputRequest form_with(const std::string& properties) {
  return {
      "form", "elicitation/create",
      Json::parse(R"({"message": "Fill in", "requestedSchema": {"type": "object", "properties":)" +
                  properties + "}}")};
}

InputRequest sampling_of(const std::string& prompt) {
  return {"sample", "sampling/createMessage",
          Json::parse(R"({"maxTokens": 100, "messages": [{"role": "user", "content":)" +
                      vitrine::Content::text(prompt).block.text() + "}]}")};
}

std::string answers_to(Context& context, const std::vector<InputRequest>& requests) {
  return Json::of(context.request(requests)).text();
}

void add_raw_requests(vitrine::Server& server) {
  const auto add = [&](const std::string& name, const std::vector<InputRequest>& requests) {
    add_tool(server, name, [requests](Context& context) { return answers_to(context, requests); });
  };
  const InputRequest sampling = sampling_of("What is the capital of France?");
  const InputRequest roots{"roots", "roots/list"};
  const InputRequest form = form_with(R"({"name": {"type": "string"}})");
  add("test_missing_capability", {sampling});
  add("test_input_required_result_sampling", {sampling});
  add("test_input_required_result_list_roots", {roots});
  add("test_input_required_result_multiple_inputs", {form, sampling, roots});
  add("test_elicitation_sep1330_enums", {form_with(R"({
    "untitledSingle": {"type": "string", "enum": ["option1", "option2"]},
    "titledSingle": {"type": "string", "oneOf": [{"const": "value1", "title": "One"}]},
    "legacyEnum": {"type": "string", "enum": ["opt1", "opt2"], "enumNames": ["One", "Two"]},
    "untitledMulti": {"type": "array", "items": {"type": "string", "enum": ["option1", "option2"]}},
    "titledMulti": {"type": "array", "items": {
      "anyOf": [{"const": "value1", "title": "One"}, {"const": "value2", "title": "Two"}]}}})")});

  add_tool(server, "test_input_required_result_capabilities", [=](Context& context) {
    std::vector<InputRequest> possible;
    if (context.can_ask()) possible.push_back(form);
    if (!context.client_capabilities()["sampling"].is_null()) possible.push_back(sampling);
    return answers_to(context, possible);
  });
  add_tool(server, "test_sampling", [](const One<field::prompt>& in, Context& context) {
    return answers_to(context, {sampling_of(in.text)});
  });
}

}  // namespace

void add_asking(vitrine::Server& server) {
  add_raw_requests(server);
  add_tool(server, "test_elicitation", [](const One<field::message>& in, Context& context) {
    return Json::of(context.ask<Account>("account", in.text));
  });
  add_tool(server, "test_elicitation_sep1034_defaults",
           [](Context& context) { return Json::of(context.ask<Defaults>("person", "Who?")); });
  add_tool(server, "test_input_required_result_elicitation",
           [](Context& context) { return "Hello, " + ask_for<field::name>(context, "user_name"); });
  add_tool(server, "test_input_required_result_multi_round", [](Context& context) {
    const std::string name = ask_for<field::name>(context, "step1");
    return name + " likes " + ask_for<field::color>(context, "step2");
  });
  for (const char* name :
       {"test_input_required_result_request_state", "test_input_required_result_tampered_state",
        "test_streaming_elicitation"}) {
    add_tool(server, name,
             [](Context& context) { return context.confirm("confirm", "Go on?") ? "Yes" : "No"; });
  }
  server.prompt({.name = "test_input_required_result_prompt", .description = "Asks first"},
                [](Context& context) { return ask_for<field::context>(context, "user_context"); });
}

}  // namespace conformance
