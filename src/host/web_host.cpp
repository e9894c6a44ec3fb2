#include "host/web_host.hpp"

#include "host/api/router.hpp"
#include "host/pages.hpp"
#include "host/responses.hpp"
#include "host/sandbox.hpp"
#include "host/screen_support.hpp"

namespace vitrine::host {

WebHost::WebHost(const Services& services, Sites::Settings sites, std::string token)
    : services_(services),
      sites_(std::move(sites)),
      sign_ins_(services.database, std::move(token)) {
  add_screen_tools(services);
}

Task<net::HttpResponse> WebHost::handle(const net::HttpRequest& request) {
  co_return hardened(co_await handle_by_site(request));
}

Task<net::HttpResponse> WebHost::handle_by_site(const net::HttpRequest& request) {
  const std::string_view name = request.header("Host").value_or("");
  if (sites_.is_sandbox(name))
    co_return co_await serve_sandbox(request, sites_, services_.database);

  const auto origins = sites_.page_at(name);
  if (!origins) {
    co_return text_response(403,
                            "Vitrine does not answer to this host name. To use it, set publicUrl "
                            "and sandboxUrl in the config.");
  }
  if (!request.path.starts_with("/api/")) co_return serve_page(request, *origins);
  co_return co_await api::route({services_, sign_ins_, request, *origins});
}

}  // namespace vitrine::host
