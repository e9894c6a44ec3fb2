#include "apps/ways_out.hpp"

#include <gmock/gmock.h>

namespace vitrine::apps {
namespace {

TEST(Links, ShowPlainlyWhereTheyLead) {
  for (const char* url : {"https://a.example/x?y=a@b", "HTTP://a.example", "mailto:a@b.example"}) {
    EXPECT_TRUE(is_safe_link(url)) << url;
  }
  for (const char* url : {"javascript:alert(1)", "data:text/html,x", "file:///x", "/servers",
                          "https://", "https://a.example@b.example", "https://a.example\n/"}) {
    EXPECT_FALSE(is_safe_link(url)) << url;
  }
}

TEST(Downloads, GetANameThatHidesNothing) {
  const std::map<std::string, std::string> names = {
      {"file:///%EC%9E%AC%EA%B3%A0 #1.csv", "재고 #1.csv"},
      {"file:///..%2F..%2F.bashrc", "bashrc.txt"},
      {"file:///C:\\x\\a:b*.csv. ", "a_b_.csv"},
      {"file:///photo%E2%80%AEgnp.exe", "photognp.exe"},
      {"file:///CON.csv", "_CON.csv"},
      {"https://a.example/report?x=1.exe", "report.txt"},
      {"", "download.txt"},
  };
  for (const auto& [uri, name] : names) EXPECT_EQ(download_name(uri, "text/plain; x=y"), name);

  const std::string cut = download_name(std::string(5000, 'a') + ".xlsx", "");
  EXPECT_LT(cut.size(), 255);
  EXPECT_TRUE(cut.ends_with(".xlsx"));
}

}  // namespace
}  // namespace vitrine::apps
