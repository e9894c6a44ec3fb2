// What the page asks for itself, to mount an app and to end it.
#include "base/version.hpp"
#include "calls/call_rows.hpp"
#include "host/api/router.hpp"
#include "host/sandbox.hpp"
#include "library/screen_results.hpp"
#include "views/app_data.hpp"
#include "views/card_app.hpp"
#include "views/card_reads.hpp"
#include "views/message_log.hpp"

namespace vitrine::host::api {
namespace {

contract::Csp csp_of(const views::OpenedView& opened) {
  std::vector<std::pair<std::string_view, std::vector<std::string>>> domains(
      apps::Csp::keys.size());
  for (std::size_t i = 0; i < domains.size(); ++i)
    domains[i] = {apps::Csp::keys[i], opened.csp.domains[i]};
  const auto dropped = [](const apps::Csp::Dropped& one) {
    return contract::DroppedDomain{.key = one.key, .domain = one.domain, .cause = one.cause};
  };
  return {.policy = opened.csp.header,
          .domains = domains,
          .dropped = {opened.csp.dropped, dropped},
          .eval = opened.settings.allow_eval,
          .wasm = opened.settings.allow_wasm || opened.settings.allow_eval};
}

contract::ViewPermissions permissions_of(const views::Permissions& all) {
  const auto refused = [](const views::Permissions::Refused& one) {
    return contract::RefusedPermission{
        .name = one.name, .cause = one.cause.words(), .reason = one.cause.to_json()};
  };
  return {.granted = all.granted, .undecided = all.undecided, .refused = {all.refused, refused}};
}

contract::ViewLimits limits_of(const apps::Settings& settings) {
  return {.min_height = settings.min_height,
          .max_height = settings.max_height,
          .message_bytes = limits::view_message_bytes.get(),
          .message_burst = views::view_burst(),
          .messages_per_second = limits::view_rate.get(),
          .download_bytes = limits::download_bytes.get(),
          .state_bytes = limits::view_state_bytes.get(),
          .storage_bytes = limits::storage_bytes.get()};
}

contract::View described(store::Sql& sql, const views::OpenedView& opened, const calls::Call& card,
                         const views::CardApp& chosen, const Origins& origins) {
  using enum contract::DisplayMode;
  const views::View& view = opened.view;
  const json::Value ui = chosen.app->ui.value();
  const json::Value& declared = ui["availableDisplayModes"];
  const json::Value& border = ui["prefersBorder"];
  std::vector<contract::DisplayMode> modes;
  std::optional<contract::DisplayMode> preferred;
  for (const contract::DisplayMode mode : {inline_, fullscreen, pip}) {
    if (declared.is_array() && !declared.lists(base::name_of(mode))) continue;
    modes.push_back(mode);
    if (ui["preferredDisplayMode"].string() == base::name_of(mode)) preferred = mode;
  }
  const calls::Call shown = chosen.built_in ? views::card_reads::shown(sql, card) : card;
  const std::vector<calls::Call> further = views::card_reads::further(sql, card.id);
  std::optional<contract::Except<access::PinState::approved>> withheld;
  if (chosen.own_app != access::PinState::approved) withheld = {chosen.own_app};
  using Storage = std::vector<std::pair<std::string, std::string>>;
  return {.id = view.id,
          .proxy_url = proxy_url(origins, view.frame()),
          .template_hash = view.template_hash,
          .dialect = view.dialect,
          .built_in = view.built_in,
          .host_version = base::version,
          .tool = card.target.definition,
          .real_origin = opened.real_origin,
          .csp = csp_of(opened),
          .permissions = permissions_of(opened.permissions),
          .display_modes = declared.is_array() ? std::optional(modes) : std::nullopt,
          .preferred_display_mode = preferred,
          .prefers_border = border.is_boolean() ? std::optional(border.is_true()) : std::nullopt,
          .state_json = views::app_data::state(sql, view.card).text(),
          .storage = view.built_in ? Storage() : views::app_data::storage(sql, view),
          .limits = limits_of(opened.settings),
          .shown = shown.id == card.id ? std::nullopt : std::optional(wire::call(shown)),
          .last_shown = further.empty() ? shown.id : further.back().id,
          .withheld = withheld,
          .pin_changes = chosen.pin_changes};
}

// With no `appUri`, it is for a built-in screen.
Task<contract::SpareFrame> prepare_frame(const Request& request) {
  const access::Access access = request.access().required();
  const auto uri = request.optional_text("appUri");
  const std::string name = uri ? request.text("server") : "";
  upstream::SharedTemplate app = views::built_in_template();
  if (uri) {
    const upstream::Server server = request.catalogue.get(access, name);
    const auto served = server->served_apps().find(*uri);
    if (served == server->served_apps().end()) throw Refusal(reasons::no_such_template());
    app = served->second;
  }
  const views::OpenedView prepared =
      co_await request.views.prepare(access, name, *app,
                                     {.sign_in = request.session.id,
                                      .built_in = !uri,
                                      .wildcard = !request.origins.wildcard_domain.empty()});
  co_return contract::SpareFrame{.id = prepared.view.id,
                                 .proxy_url = proxy_url(request.origins, prepared.view.frame()),
                                 .template_hash = app->digest,
                                 .real_origin = prepared.real_origin,
                                 .permissions = permissions_of(prepared.permissions)};
}

Task<contract::View> open_view(const Request& request) {
  const calls::Call card = co_await request.own_call(request.id);
  const views::CardApp chosen = co_await views::app_for(request, request.views, card);
  const views::OpenedView opened = co_await request.views.open(
      card, *chosen.app,
      {.sign_in = request.session.id,
       .built_in = chosen.built_in,
       .wildcard = !request.origins.wildcard_domain.empty(),
       .spare_frame = request.optional_text("spareFrame").value_or("")});
  co_return co_await request.database.read(
      [&](store::Sql& sql) { return described(sql, opened, card, chosen, request.origins); });
}

Response get_template(const Request& request) {
  // As plain text, so that it can never run on this origin.
  co_return net::HttpResponse{
      .headers = {{"Content-Type", "text/plain; charset=utf-8"},
                  {"Cache-Control", "private, max-age=2592000, immutable"}},
      .body = co_await request.views.html_of(request.id, request.session.person)};
}

Task<json::Raw> get_view_result(const Request& request) {
  views::View view;
  const calls::Call call = co_await request.database.read([&](store::Sql& sql) {
    view = views::view_rows::get_own(sql, request.user, request.id);
    return calls::call_rows::get_own(sql, request.user, request.query_text("call", view.card));
  });
  const bool is_cards = call.id == view.card || (view.built_in && call.caller.card == view.card);
  if (!is_cards && call.caller.view != view.id) throw Refusal(reasons::not_this_views_call());
  if (view.built_in && access::is_shown(call.tool)) {
    const library::Guide guide = co_await request.guides.of(call);
    co_return co_await (call.caller.view == view.id
                            ? library::result_for_screen(request, guide, call)
                            : library::result_for_card(request, guide, view.card, call));
  }
  co_return co_await request.database.read(
      [&](store::Sql& sql) { return calls::call_rows::result(sql, call.id); });
}

Task<contract::ViewLog> get_view_log(const Request& request) {
  return request.database.read([&](store::Sql& sql) {
    return contract::ViewLog{views::message_log::read(sql, request.user, request.id)};
  });
}

Task<> log_view_messages(const Request& request) {
  return write(request, [&](store::Sql& sql) {
    views::message_log::append(sql, request.user, request.id, request.body["messages"].array());
  });
}

Task<> give_consent(const Request& request) {
  co_await request.views.consent(request.view, request.flag("allowed"));
}

Task<> close_view(const Request& request) {
  // First, since a log that is refused must not leave the view open.
  co_await request.views.close(request.user, request.id);
  co_await log_view_messages(request);
}

}  // namespace

const Routes view_routes = {
    {"POST", "/api/calls/*/views", Who::signed_in, open_view},
    {"POST", "/api/frames", Who::signed_in, prepare_frame},
    {"GET", "/api/templates/*", Who::signed_in, get_template},
    {"GET", "/api/views/*/result", Who::signed_in, get_view_result},
    {"GET", "/api/views/*/log", Who::signed_in, get_view_log},
    {"POST", "/api/views/*/log", Who::signed_in, log_view_messages},
    {"POST", "/api/views/*/close", Who::signed_in, close_view},
    {"POST", "/api/views/*/consent", Who::app, give_consent},
};

}  // namespace vitrine::host::api
