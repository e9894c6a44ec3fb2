# Asio's own code, compiled once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/asio.cpp
  CONTENT "#include <boost/asio/impl/src.hpp>\n")
add_library(asio STATIC ${PROJECT_BINARY_DIR}/generated/asio.cpp)
target_compile_definitions(asio PUBLIC
  BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_NO_TS_EXECUTORS)
target_link_libraries(asio PUBLIC Boost::headers Threads::Threads)

# What every module is compiled with. The precompiled header needs the flags to be the same in all.
add_library(vitrine_common INTERFACE)
target_include_directories(vitrine_common INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(vitrine_common INTERFACE asio fmt::fmt)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
add_library(vitrine_precompiled OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
target_link_libraries(vitrine_precompiled PRIVATE vitrine_common)
target_precompile_headers(vitrine_precompiled PRIVATE
  <algorithm> <array> <charconv> <chrono> <cmath> <deque> <filesystem> <functional> <list> <map>
  <memory> <mutex> <optional> <ranges> <set> <span> <stop_token> <string> <thread> <unordered_map>
  <unordered_set> <variant> <vector> <fmt/format.h> <fmt/ranges.h> <coroutine>
  <boost/intrusive/list.hpp>)

configure_file(base/version.hpp.in ${PROJECT_BINARY_DIR}/generated/base/version.hpp)

# The architecture. docs/architecture.md says what each module is for.
vitrine_module(platform LINKS ${CMAKE_DL_LIBS})
vitrine_module(base USES platform LINKS spdlog::spdlog OpenSSL::Crypto PkgConfig::sodium)
vitrine_module(async USES base)
vitrine_module(json USES base LINKS Boost::json simdjson::simdjson)
vitrine_module(schema USES json LINKS PkgConfig::pcre2)
vitrine_module(net USES async LINKS CURL::libcurl)
vitrine_module(mcp USES json schema net)
vitrine_module(auth USES json net mcp LINKS OpenSSL::Crypto)
vitrine_module(apps USES mcp)
vitrine_module(screens USES schema apps)
vitrine_module(sdk USES mcp apps screens)
vitrine_module(author USES apps LINKS PkgConfig::gumbo)
vitrine_module(store USES json async LINKS PkgConfig::sqlite PkgConfig::pq
  OWNS migrations unfinished_migrations revisions receipts commit_receipts node_mail)
vitrine_module(model USES schema net)
vitrine_module(reasons USES schema)
vitrine_module(config USES auth model screens store LINKS PkgConfig::psl)
vitrine_module(results USES apps reasons LINKS PkgConfig::icu PkgConfig::pcre2 PkgConfig::sqlite)
vitrine_module(audit USES net reasons store
  OWNS audit audit_arguments audit_blocks audit_chains audit_outbox audit_settled)
vitrine_module(search USES results store OWNS passages)
vitrine_module(telemetry USES audit LINKS CURL::libcurl)
vitrine_module(links USES audit results screens)
vitrine_module(access USES audit config LINKS PkgConfig::sodium
  OWNS users sign_ins secrets scopes grants rates)
vitrine_module(upstream USES access OWNS accounts marks pins entry_pins pin_changes templates)
vitrine_module(calls USES results search telemetry upstream OWNS calls results drafts jobs questions)
vitrine_module(views USES calls
  OWNS views spare_frames view_messages card_data card_reads app_storage consents served_apps)
vitrine_module(library USES links views
  OWNS saved_views saved_view_shares preferences added_entries boards board_shares seeded_boards
    watches watch_memories notices deliveries attachments attachment_contents)
vitrine_module(chat USES library OWNS conversations messages turns)
vitrine_module(host USES chat)
vitrine_module(gateway USES library)
vitrine_module(cli USES host gateway author)

set_source_files_properties(platform/${VITRINE_OTHER_PLATFORM}.cpp PROPERTIES HEADER_FILE_ONLY ON)

vitrine_generate(reasons SCRIPT generate-reasons.mjs FROM contract/reasons.json
  FILES codes.hpp wordings.cpp)
vitrine_generate(results SCRIPT generate-reading.mjs FROM contract/reading.mjs
  FILES rules.hpp rules.cpp)
vitrine_generate(audit SCRIPT generate-secret-names.mjs FROM contract/secret-names.json
  FILES secret_names.hpp)
vitrine_generate(host SCRIPT generate-api.mjs FROM contract/api/*.ts FILES contract.hpp contract.cpp)
vitrine_embed_web(screens FROM screens gateway kit
  FILES screen.html
  ALSO ${PROJECT_SOURCE_DIR}/docs/hints.schema.json)
vitrine_embed_web(host FROM host app-host sandbox screens gateway kit
  FILES index.html icon.svg host.js host.css proxy.html)
vitrine_embed_web(author FROM inlined screens gateway kit FILES sdk.js read.js table.js form.js)
vitrine_embed_web(gateway FROM gateway FILES shim.js)
file(GLOB migrations CONFIGURE_DEPENDS store/migrations/*.sql)
vitrine_embed(store ${migrations})
vitrine_embed(config ${PROJECT_SOURCE_DIR}/docs/config.schema.json)
vitrine_embed(cli ${PROJECT_SOURCE_DIR}/examples/demo/config.jsonc
  ${PROJECT_SOURCE_DIR}/examples/demo/board.json)

# The SDK as its users see it: the public headers and nothing else.
add_library(vitrine_public_sdk INTERFACE)
target_include_directories(vitrine_public_sdk INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(vitrine_public_sdk INTERFACE $<LINK_ONLY:vitrine_sdk>)
add_library(Vitrine::sdk ALIAS vitrine_public_sdk)

add_library(vitrine_main OBJECT cli/main.cpp)
target_link_libraries(vitrine_main PUBLIC vitrine_cli CLI11::CLI11 demo_company)
add_executable(vitrine)
target_link_libraries(vitrine PRIVATE vitrine_allocator vitrine_main)
add_executable(Vitrine::vitrine ALIAS vitrine)
