#include <CLI/CLI.hpp>
#include <iostream>

#include "base/version.hpp"
#include "cli/audit.hpp"
#include "cli/bundle.hpp"
#include "cli/check.hpp"
#include "cli/gateway.hpp"
#include "cli/serve.hpp"
#include "cli/store_commands.hpp"
#include "demo/demo.hpp"

namespace vitrine::cli {
namespace {

namespace fs = std::filesystem;

fs::path data_folder(const std::string& chosen) {
  if (!chosen.empty()) return chosen;
  if (const char* shared = std::getenv("XDG_DATA_HOME"); shared && *shared) {
    return fs::path(shared) / "vitrine";
  }
  if (const char* home = std::getenv("HOME"); home && *home) {
    return fs::path(home) / ".local/share/vitrine";
  }
  throw std::runtime_error("HOME is not set, so pass --data DIR.");
}

CLI::App* add_bundle(CLI::App& app, BundleOptions& options) {
  CLI::App* command = app.add_subcommand("bundle", "Make one HTML file of an app and its files");
  command->add_option("FILE", options.page, "The app's page")->required()->type_name("");
  command->add_option("-o,--output", options.output, "Where to write (default: stdout)")
      ->type_name("OUT");
  command->add_flag("--json", options.as_json, "Print a report as JSON");
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = app.add_subcommand("check", "Find faults in servers and their apps");
  command->add_option("URL", options.url, "An HTTP server's address")->type_name("");
  command->add_option("--config", options.config, "A file with mcpServers or servers")
      ->type_name("FILE");
  command->add_flag("--strict", options.strict, "Exit with 1 on a warning too");
  command->add_flag("--json", options.as_json, "Print JSON");
  command->footer("After --, the command line of a stdio server. No tool is called.");
  command->callback([&options] {
    if (!options.url.empty() || !options.config.empty() || !options.command.empty()) return;
    throw CLI::RequiredError("One of URL, --config FILE and -- COMMAND");
  });
  return command;
}

void add_export_options(CLI::App& command, AuditOptions& options, bool& views) {
  CLI::Option* of_views =
      command.add_flag("--views", views, "Print each view's policy and messages instead");
  command.add_flag("--csv", options.as_csv, "Print CSV")->excludes(of_views)->excludes("--json");
  const auto filter = [&](const std::string& name, const char* type, const char* help) {
    command.add_option("--" + name, options.filter[name], help)
        ->type_name(type)
        ->excludes(of_views);
  };
  filter("user", "ID", "Only this user's records");
  filter("server", "NAME", "Only calls to this server");
  filter("tool", "NAME", "Only calls of this tool");
  filter("app", "HASH", "Only calls by the app with this template hash");
  filter("decision", "NAME", "Only this decision, such as approved or refused");
  filter("since", "TIME", "From this time on: 2026-03-01 (UTC) or 2026-03-01T09:30+09:00");
  filter("until", "TIME", "Before this time");
}

int run(int argc, char** argv) {
  if (argc > 1 && argv[1] == demo_command) return demo::run(argc - 1, argv + 1);

  CLI::App app("Vitrine puts any MCP server in front of people as screens, safely.", "vitrine");
  app.set_version_flag("--version", "vitrine " + std::string(base::version));
  app.require_subcommand(1);
  std::string data;
  const auto add_data = [&](CLI::App* command) {
    command->add_option("--data", data, "The data folder (default: ~/.local/share/vitrine)")
        ->type_name("DIR");
  };

  ServeOptions options;
  std::string config;
  CLI::App* serve_command = app.add_subcommand("serve", "Run the web host, with MCP at /mcp");
  CLI::App* gateway_command =
      app.add_subcommand("gateway", "Serve MCP on stdio, for a desktop host");
  for (CLI::App* command : {serve_command, gateway_command}) {
    command->add_option("--config", config, "A file with mcpServers or servers")->type_name("FILE");
    command->add_flag("--demo", options.demo, "Add the demo company");
    add_data(command);
    command->footer("After --, the command line of a stdio server adds that server.");
  }
  serve_command->add_option("--host", options.host, "The address to listen on (default: 127.0.0.1)")
      ->type_name("H");
  serve_command->add_option("--port", options.port, "The port; 0 picks a free one (default: 7410)")
      ->type_name("N");
  serve_command
      ->add_option("--model", options.model,
                   "One of the config's models, or with none there, a provider's model")
      ->type_name("NAME");
  serve_command->add_flag("--watch", options.watch, "Follow changes to the files of COMMAND");
  serve_command->callback([&] {
    if (options.watch && options.command.empty()) throw CLI::RequiresError("--watch", "-- COMMAND");
  });

  AuditOptions auditing;
  CLI::App* audit = app.add_subcommand("audit", "Check or export the audit log");
  audit->require_subcommand(1);
  CLI::App* verify =
      audit->add_subcommand("verify", "Check the hash chains; exit with 1 on a fault");
  CLI::App* export_command = audit->add_subcommand("export", "Print records as JSON lines or CSV");
  CLI::App* store = app.add_subcommand("store", "Back up or move the store");
  store->require_subcommand(1);
  std::string backup_file;
  CLI::App* backup = store->add_subcommand("backup", "Copy a SQLite store, also while it is used");
  backup->add_option("FILE", backup_file, "A file that does not exist")->required()->type_name("");
  CLI::App* move = store->add_subcommand("move", "Copy a SQLite store into an empty PostgreSQL");
  for (CLI::App* command : {verify, export_command, backup, move}) {
    add_data(command);
    command->add_option("--config", config, "A file whose \"database\" names a PostgreSQL")
        ->required(command == move)
        ->type_name("FILE");
    command->add_flag("--json", auditing.as_json, "Print JSON");
  }

  verify->add_option("--heads", auditing.heads, "What earlier runs with --json printed")
      ->type_name("FILE");
  bool views = false;
  add_export_options(*export_command, auditing, views);

  BundleOptions bundling;
  CLI::App* bundle_command = add_bundle(app, bundling);
  CheckOptions checking;
  CLI::App* check_command = add_check(app, checking);

  char** own_end = std::find(argv, argv + argc, std::string_view("--"));
  if (own_end != argv + argc) options.command.assign(own_end + 1, argv + argc);
  checking.command = options.command;
  try {
    app.parse(static_cast<int>(own_end - argv), argv);
  } catch (const CLI::ParseError& error) {
    if (argc == 1) std::cerr << app.help();
    return app.exit(error) == 0 ? 0 : 2;
  }

  if (bundle_command->parsed()) return bundle(bundling) ? 0 : 1;
  if (check_command->parsed()) return check(checking) ? 0 : 1;
  const auto location = [&] { return StoreLocation::of(data_folder(data), config); };
  if (verify->parsed()) return verify_audit(location(), auditing) ? 0 : 1;
  if (export_command->parsed())
    views ? export_views(location()) : export_audit(location(), auditing);
  if (backup->parsed()) back_up_store(location(), backup_file, auditing.as_json);
  if (move->parsed()) move_store(location(), auditing.as_json);
  if (audit->parsed() || store->parsed()) return 0;
  options.config = config;
  options.data = data_folder(data);
  (gateway_command->parsed() ? run_gateway : serve)(options);
  return 0;
}

}  // namespace
}  // namespace vitrine::cli

int main(int argc, char** argv) {
  try {
    return vitrine::cli::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "vitrine: " << error.what() << '\n';
    return 1;
  }
}
