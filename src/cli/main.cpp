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

  bool as_json = false;
  CLI::App* audit = app.add_subcommand("audit", "Check or export the audit log");
  audit->require_subcommand(1);
  CLI::App* verify =
      audit->add_subcommand("verify", "Check the hash chains; exit with 1 on a fault");
  CLI::App* export_command = audit->add_subcommand("export", "Print every record as JSON lines");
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
    command->add_flag("--json", as_json, "Print JSON");
  }

  bool views = false;
  export_command->add_flag("--views", views, "Print each view's policy and messages instead");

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
  if (verify->parsed()) return verify_audit(location(), as_json) ? 0 : 1;
  if (export_command->parsed()) (views ? export_views : export_audit)(location());
  if (backup->parsed()) back_up_store(location(), backup_file, as_json);
  if (move->parsed()) move_store(location(), as_json);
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
