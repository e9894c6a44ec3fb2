#include "auth/reach.hpp"

#include "auth/fetch.hpp"
#include "base/defer.hpp"
#include "site.hpp"

namespace vitrine::auth {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

void expect_zone(std::optional<Zone> zone, std::initializer_list<const char*> hosts) {
  for (const char* host : hosts) EXPECT_EQ(zone_of(host), zone) << host;
}

// This and the next read text only. Nothing is looked up or connected to.
TEST(Reach, KnowsTheZoneOfAnAddressInAnySpelling) {
  expect_zone(Zone::loopback,
              {"127.0.0.1", "127.255.255.254", "127.1", "0x7f.1", "0177.0.0.1", "2130706433",
               "0x7F000001", "127.0.0.1.", "::1", "[::1]", "[0:0:0:0:0:0:0:1]", "::ffff:127.0.0.1",
               "[::FFFF:7f00:1]", "localhost", "LOCALHOST.", "app.localhost"});
  expect_zone(Zone::private_network,
              {"10.0.0.0", "10.255.255.255", "172.16.0.0", "172.31.255.255", "192.168.1.1",
               "100.64.0.1", "198.19.0.1", "012.1", "fc00::1", "fdff::1", "::ffff:10.0.0.1"});
  expect_zone(Zone::special,
              {"0.0.0.0",         "0",           "169.254.169.254", "2852039166",
               "0xa9.0xfe.1",     "224.0.0.1",   "255.255.255.255", "100.100.100.200",
               "168.63.129.16",   "192.0.0.192", "203.0.113.9",     "::",
               "fe80::1%eth0",    "[fe80::1]",   "fec0::1",         "ff02::1",
               "fd00:ec2::254",   "::127.0.0.1", "2002:7f00:1::",   "::ffff:a9fe:a9fe",
               "64:ff9b::7f00:1", "2001::1",     "64:ff9b:1::1",    "64:ff9b::10.0.0.1"});
  expect_zone(Zone::internet, {"9.255.255.255", "11.0.0.0", "172.15.255.255", "172.32.0.0",
                               "100.128.0.0", "126.255.255.255", "128.0.0.0", "223.255.255.255",
                               "2600::1", "2001:200::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"});
  expect_zone(std::nullopt, {"example.com", "localhost.example", "127.0.0.1.example", ""});
}

TEST(Reach, LetsAServerNameOnlyPlainHttpsUrlsThatAreAsPublicAsItself) {
  const auto allowed_from = [](std::string_view url) {
    std::string zones;
    for (const auto& [zone, letter] :
         {std::pair(Zone::internet, 'i'), {Zone::private_network, 'p'}, {Zone::loopback, 'l'}}) {
      try {
        check_url(url, zone);
        zones += letter;
      } catch (const Failure& failure) {
        EXPECT_THAT(failure.what(), testing::Not(HasSubstr("hunter2")));
      }
    }
    return zones;
  };
  EXPECT_EQ(allowed_from("https://login.example/a?b=c@d"), "ipl");
  EXPECT_EQ(allowed_from("HTTPS://11.0.0.1:8443"), "ipl");
  EXPECT_EQ(allowed_from("https://10.0.0.1/"), "pl");
  EXPECT_EQ(allowed_from("https://[fd00::1]/"), "pl");
  for (const char* url : {"http://localhost:1/", "http://[::1]/", "https://0x7f.1/"}) {
    EXPECT_EQ(allowed_from(url), "l") << url;
  }
  for (const char* url : {"",
                          "/path",
                          "login.example",
                          "http://login.example/?hunter2",
                          "http://10.0.0.1/",
                          "https://169.254.169.254/",
                          "https://[::ffff:a9fe:a9fe]/",
                          "https://0/",
                          "https://me:hunter2@login.example/",
                          "https://@login.example/",
                          "https://login.example/#a",
                          "https://login.example\\@10.0.0.1/",
                          "https://%31%30.0.0.1/",
                          "https:/login.example",
                          "https:///login.example",
                          "https://①⓪.0.0.1/",
                          "https://login.example/\r\nA: b",
                          " https://login.example",
                          "javascript:alert(1)",
                          "file:///etc/passwd",
                          "ftp://localhost/"}) {
    EXPECT_EQ(allowed_from(url), "") << url;
  }
}

struct Fetch {
  Task<net::HttpReply> send(const std::string& url, bool allowed) {
    return client.send({.url = url,
                        .may_connect =
                            [this, allowed](const std::string& address) {
                              addresses.push_back(address);
                              return allowed;
                            }},
                       {});
  }

  async::Loop loop;
  Site site{loop};
  net::HttpClient client{loop};
  std::vector<std::string> addresses;
};

TASK_TEST(Fetch, AsksAboutTheAddressBehindANameEachTime) {
  const std::string url = fmt::format("http://localhost:{}/", site.port());
  const net::HttpReply first = co_await send(url, true);
  co_await first.read_all(100);
  EXPECT_EQ(first.peer(), "127.0.0.1");
  addresses.clear();
  EXPECT_THAT(co_await outcome_of(send(url, false)), HasSubstr("threw"));
  EXPECT_THAT(addresses, testing::Contains("127.0.0.1"));
  EXPECT_EQ(site.seen.size(), 1);
}

TASK_TEST(Fetch, TellsAProxyFromTheTarget) {
  const Site proxy(loop);
  setenv("http_proxy", proxy.url().c_str(), 1);
  setenv("no_proxy", "none.invalid", 1);
  const base::Defer restore([] {
    unsetenv("http_proxy");
    unsetenv("no_proxy");
  });
  // libcurl itself takes this name for loopback.
  const auto answer = co_await send(fmt::format("http://app.localhost:{}/", site.port()), false);
  EXPECT_EQ(answer.peer(), "");
  EXPECT_THAT(addresses, IsEmpty());
  EXPECT_THAT(site.seen, IsEmpty());
}

TASK_TEST(Fetch, DoesNotGoToLoopbackForAServerElsewhere) {
  for (const Zone from : {Zone::internet, Zone::private_network}) {
    EXPECT_THAT(co_await outcome_of(fetch_document(loop, site.url(), from)),
                is_refusal("does not go there"));
  }
  EXPECT_THAT(site.seen, IsEmpty());
}

TASK_TEST(Fetch, ChecksEachRedirectAndLimitsThemAndTheSize) {
  const auto redirect = [&](const std::string& path, const std::string& to) {
    site.fixed[path] = {302, {{"Location", to}}};
  };
  site.documents["/b"] = json::object({{"a", 1}});
  redirect("/a", "b");
  redirect("/loop", "/loop");
  redirect("/user", fmt::format("http://me@127.0.0.1:{}/b", site.port()));
  site.fixed["/large"] = {.body = std::string(2 << 20, ' ')};

  const Answer answer = co_await fetch_document(loop, site.url("/a"), configured);
  EXPECT_EQ(answer.body["a"].integer(), 1);
  EXPECT_EQ(answer.zone, Zone::loopback);
  EXPECT_EQ((co_await fetch_document(loop, site.url("/loop"), configured)).status, 302);
  EXPECT_EQ(site.asked("/loop").size(), 4);
  EXPECT_THAT(co_await outcome_of(fetch_document(loop, site.url("/user"), configured)),
              is_refusal("not a plain"));
  EXPECT_THAT(co_await outcome_of(fetch_document(loop, site.url("/large"), configured)),
              HasSubstr("over 1048576 bytes"));
  EXPECT_EQ(site.asked("/b").size(), 1);
}

}  // namespace
}  // namespace vitrine::auth
