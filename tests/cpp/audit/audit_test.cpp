#include <gmock/gmock.h>

#include <random>

#include "audit/blocks.hpp"
#include "audit/retention.hpp"
#include "audit/search.hpp"
#include "audit/trail.hpp"
#include "audit/verify.hpp"
#include "base/crypto.hpp"
#include "reasons/refusal.hpp"
#include "store/migrations.hpp"
#include "store/sqlite.hpp"
#include "temporary_folder.hpp"

namespace vitrine::audit {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Audit : public testing::Test {
 protected:
  Audit() {
    store::migrate(*sql);
    sql->begin(store::Sql::Intent::write);
  }

  void append(const std::string& chain, int count) {
    for (int i = 0; i < count; ++i)
      audit::append(*sql, {.call = base::ordered_id(), .user = "u", .server = "s", .tool = "t"},
                    chain);
  }

  // A time after every record so far, and before every later one.
  static base::Timestamp tick() {
    const base::Timestamp next = base::now() + 1;
    while (base::now() < next) continue;
    return next;
  }

  std::vector<Entry> found_by(const Filter& filter) {
    std::vector<Entry> all;
    for (RecordSearch search(filter); !search.is_done();) {
      std::ranges::move(search.step(*sql), std::back_inserter(all));
    }
    return all;
  }

  std::int64_t cut(base::Timestamp cutoff) {
    return remove_old(transaction, found_by({.until = cutoff}), cutoff);
  }

  std::vector<Head> heads() {
    std::vector<Head> all;
    for (const auto& [chain, head] : verify(*sql).chains) all.push_back(head);
    return all;
  }

  std::vector<std::string> faults_after(std::initializer_list<std::string_view> statements,
                                        const std::vector<Head>& earlier = {}) {
    sql->run("SAVEPOINT tampering");
    for (const std::string_view statement : statements) sql->run(statement);
    std::vector<std::string> faults = verify(*sql, earlier).faults;
    sql->run("ROLLBACK TO tampering");
    return faults;
  }

  TemporaryFolder folder;
  std::unique_ptr<store::Sql> sql = store::open_sqlite(folder.path, store::IfMissing::create);
  store::Transaction transaction{*sql};
  std::string one = base::random_id();
  std::string two = base::random_id();
};

TEST_F(Audit, VerifyCoversEveryColumnBesideTheRecord) {
  const std::string awkward = std::string(900, 'x') + std::string("\0\xff", 2);
  audit::append(
      *sql,
      {.call = "c", .user = awkward, .template_hash = "h", .server = awkward, .tool = awkward});
  ASSERT_THAT(verify(*sql).faults, IsEmpty());
  EXPECT_EQ(found_by({.user = key_of(awkward)}).size(), 1);
  EXPECT_THAT(found_by({.user = key_of(awkward + 'y')}), IsEmpty());
  for (const std::string column : {"user_id", "server", "tool", "app", "decision"}) {
    EXPECT_THAT(faults_after({"UPDATE audit SET " + column + " = 'other'"}),
                ElementsAre("Record 1 was changed."));
  }
}

TEST_F(Audit, EarlierHeadsShowACutTailAndARewrittenChain) {
  append(one, 3);
  const std::vector<Head> earlier = heads();
  EXPECT_THAT(faults_after({"DELETE FROM audit", "DELETE FROM audit_chains"}, earlier),
              ElementsAre(HasSubstr("is missing")));

  sql->run("DELETE FROM audit WHERE id = 3");
  sql->run("UPDATE audit_chains SET length = 2, head = (SELECT hash FROM audit WHERE id = 2)");
  EXPECT_THAT(verify(*sql).faults, IsEmpty());
  EXPECT_THAT(verify(*sql, earlier).faults, ElementsAre(HasSubstr("has 2 records, and had 3")));
  const std::vector<Head> shorter = heads();
  append(one, 2);
  EXPECT_THAT(verify(*sql, earlier).faults, ElementsAre(HasSubstr("was rewritten")));
  EXPECT_THAT(verify(*sql, shorter).faults, IsEmpty());
}

TEST_F(Audit, RetentionKeepsTheChainsVerifiableThroughManyCuts) {
  append(two, 2);  // This chain is emptied, and outlives the record of that cut.
  std::vector<Head> earlier;
  for (int round = 0; round < 4; ++round) {
    append(one, 3);
    std::ranges::copy(heads(), std::back_inserter(earlier));
    const base::Timestamp cutoff = tick();
    append(one, 1);
    EXPECT_EQ(cut(cutoff), 5);
    const Verdict verdict = verify(*sql, earlier);
    EXPECT_THAT(verdict.faults, IsEmpty());
    EXPECT_EQ(verdict.records, 2);
    EXPECT_EQ(verdict.removed_before, cutoff);
  }
  append(two, 1);
  EXPECT_THAT(verify(*sql, earlier).faults, IsEmpty());
}

TEST_F(Audit, ARemovalCannotPassForRetention) {
  append(one, 2);
  const base::Timestamp cutoff = tick();
  append(one, 2);
  const std::vector<Head> earlier = heads();
  ASSERT_EQ(cut(cutoff), 2);

  EXPECT_THAT(faults_after({"DELETE FROM audit WHERE id = 3"}),
              Contains(HasSubstr("removed or moved")));
  EXPECT_THAT(faults_after({"UPDATE audit_chains SET removed = 3, anchor = (SELECT hash FROM audit "
                            "WHERE id = 3) WHERE removed = 2",
                            "DELETE FROM audit WHERE id = 3"}),
              ElementsAre(HasSubstr("not where retention left it")));

  // A cut that claims the old cutoff, yet takes newer records.
  const Head& last = earlier.front();
  const json::Raw claim = json::object(
      {{"cutoff", base::iso_8601(cutoff)},
       {"anchors", json::array({json::object(
                       {{"chain", last.chain}, {"removed", 4}, {"hash", last.hash}})})}});
  sql->run("DELETE FROM audit WHERE id <= 4");
  sql->run("UPDATE audit_chains SET removed = 4, anchor = head WHERE removed = 2");
  audit::append(*sql, {.call = "c",
                       .user = "vitrine",
                       .tool = "vitrine/remove_old_records",
                       .arguments = claim,
                       .decision = Decision::refused});
  EXPECT_THAT(verify(*sql).faults, ElementsAre(HasSubstr("not where retention left it")));
  note(*sql, "vitrine", "remove_old_records", claim);
  EXPECT_THAT(verify(*sql, earlier).faults, ElementsAre(HasSubstr("too recent for retention")));
}

TEST_F(Audit, RetentionStopsAtAFault) {
  append(one, 3);
  append(two, 2);
  sql->run("UPDATE audit SET user_id = 'other' WHERE id = 2");
  EXPECT_EQ(cut(tick()), 3);
  EXPECT_THAT(verify(*sql).faults, ElementsAre("Record 2 was changed."));
}

TEST_F(Audit, SearchesAgreeWithALookAtEveryRecord) {
  std::mt19937 random(8);
  const auto pick = [&](unsigned count) { return std::to_string(random() % count); };
  for (int i = 0; i < 1500; ++i) {
    const std::string id = pick(700);
    audit::append(*sql, {.call = id,
                         .user = id.substr(0, 1),
                         .server = "s",
                         .tool = id.substr(id.size() - 1),
                         .decision = random() % 3 == 0 ? Decision::asked : Decision::approved});
    // Gaps make the log span several steps.
    if (i % 400 == 399)
      sql->run("UPDATE audit SET id = id + 70000 WHERE id = (SELECT MAX(id) FROM audit)");
  }
  std::vector<Entry> all;
  for_each(*sql, [&](const Entry& entry) { all.push_back(entry); });

  for (const Filter& filter : {Filter{}, Filter{.user = "1"}, Filter{.user = "2", .tool = "3"},
                               Filter{.decision = "asked"}, Filter{.server = "none"},
                               Filter{.since = all[300].time, .until = all[1100].time}}) {
    std::vector<std::int64_t> records;
    std::map<std::string, std::int64_t> latest;
    std::vector<std::string> calls;
    for (const auto& [id, chain, time, keys, hash, record] : all) {
      latest[keys.call] = id;
      if (filter.user.value_or(keys.user) != keys.user ||
          filter.tool.value_or(keys.tool) != keys.tool ||
          filter.decision.value_or(keys.decision) != keys.decision || filter.server ||
          time < filter.since || time >= filter.until) {
        continue;
      }
      records.push_back(id);
      std::erase(calls, keys.call);
      calls.insert(calls.begin(), keys.call);
    }

    std::vector<std::int64_t> found_records;
    for (const Entry& entry : found_by(filter)) found_records.push_back(entry.id);
    EXPECT_EQ(found_records, records);
    std::vector<std::string> found_calls;
    for (CallSearch search(filter, {}); !search.is_done();) {
      for (const auto& found : search.step(*sql, 150)) {
        found_calls.push_back(found.latest.keys.call);
        EXPECT_EQ(found.latest.id, latest[found.latest.keys.call]);
      }
    }
    EXPECT_EQ(found_calls, calls);
  }
}

class AuditBlocks : public Audit {
 protected:
  // Three blocks and a tail. The tool "rare" is at the edges of some.
  AuditBlocks() {
    for (int id = 1; id <= 25'000; ++id) {
      if (id == 10'000) middle = tick();
      const bool is_rare = std::ranges::count(rare, id) > 0;
      audit::append(*sql,
                    {.call = std::to_string(id), .server = "s", .tool = is_rare ? "rare" : "t"});
    }
    while (blocks::index_next(*sql)) continue;
  }

  std::vector<std::int64_t> places(const Filter& filter, std::optional<std::int64_t> before = {}) {
    std::vector<std::int64_t> all;
    steps = 0;
    for (CallSearch search(filter, before); !search.is_done(); ++steps) {
      for (const auto& found : search.step(*sql, 1000)) all.push_back(found.place);
    }
    return all;
  }

  std::vector<std::int64_t> rare = {24'577, 8193, 8192, 1};
  base::Timestamp middle = 0;
  int steps = 0;
};

TEST_F(AuditBlocks, ASearchPassesOverThoseThatCannotMatch) {
  EXPECT_EQ(places({.tool = "rare"}), rare);
  EXPECT_THAT(places({.tool = "rare"}, 8193), ElementsAre(8192, 1));
  EXPECT_THAT(places({.tool = "rare", .since = middle}), ElementsAre(24'577));
  EXPECT_THAT(places({.tool = "rare", .until = middle}), ElementsAre(8193, 8192, 1));
  EXPECT_THAT(places({.server = "s", .decision = "asked"}), IsEmpty());
  EXPECT_EQ(steps, 2);

  EXPECT_THAT(verify(*sql).faults, IsEmpty());
  for (const char* hiding : {"DELETE FROM audit_blocks WHERE tool = 'rare' AND first_id = 8193",
                             "UPDATE audit_blocks SET first_id = 8194 WHERE first_id = 8193",
                             "UPDATE audit_blocks SET latest = 0 WHERE first_id = 8193",
                             "DELETE FROM audit_blocks WHERE first_id = 8193"}) {
    sql->run("SAVEPOINT hiding");
    sql->run(hiding);
    EXPECT_EQ(blocks::first_hidden(*sql), 8193) << hiding;
    sql->run("ROLLBACK TO hiding");
  }
  EXPECT_THAT(faults_after({"UPDATE audit_blocks SET tool = ''"}),
              ElementsAre(HasSubstr("hides records")));

  sql->run("DELETE FROM audit WHERE id <= 8192");
  EXPECT_FALSE(blocks::index_next(*sql));
  EXPECT_EQ(sql->integer("SELECT MIN(first_id) FROM audit_blocks"), 8193);
  EXPECT_THAT(places({.tool = "rare"}), ElementsAre(24'577, 8193));
  EXPECT_EQ(steps, 3);
}

TEST_F(Audit, ATrailJoinsTheMessageTheCardAndAnEdit) {
  audit::append(*sql, {.call = "card", .user = "u", .message = "m"}, one);
  audit::append(*sql, {.call = "asked", .user = "u", .card = "card"}, one);
  audit::append(*sql, {.call = "asked", .replaced_by = "edited", .user = "u", .card = "card"}, one);
  audit::append(*sql, {.call = "edited", .replaces = "asked", .user = "u", .card = "card"}, two);

  for (const char* id : {"asked", "edited"}) {
    const Trail trail = trail_of(*sql, id, "u");
    ASSERT_EQ(trail.records.size(), 3);
    EXPECT_EQ(trail.records.back().keys.call, "edited");
    EXPECT_EQ(trail.card->keys.call, "card");
    EXPECT_EQ(trail.message, "m");
    EXPECT_THROW(trail_of(*sql, id, "other"), Refusal);
  }
}

TEST(AuditTime, TakesTheUsualFormsAndNoOthers) {
  for (const auto* text :
       {"2026-03-01", "2026-03-01T00:00", "2026-03-01 00:00:00Z", "2026-03-01T09:00+09:00",
        "2026-03-01T09:00:00 0900", "2026-02-28T19:00:00.000000-05"}) {
    EXPECT_EQ(read_time(text), 1'772'323'200'000) << text;
  }
  EXPECT_EQ(read_time("1970-01-01T00:00:01.5Z"), 1500);
  for (const auto* text : {"", "yesterday", "2026-02-30", "2026-03-01T24:00", "20260301"}) {
    EXPECT_EQ(read_time(text), std::nullopt) << text;
  }
}

TEST_F(Audit, APackedRecordUnpacksToTheTextThatThisFormatHashes) {
  sql->run(
      "INSERT INTO audit (chain, time, call_id, user_id, server, tool, app, decision, hash, "
      "record) "
      "VALUES ('c', 1000, 'id', 'u', 's', 't', '', 'read', '', ?)",
      {"\x1f\x1f"
       "7" +
       std::string(26, '\x1f')});
  EXPECT_EQ(found_by({}).at(0).record,
            R"({"chain":"c","sequence":7,"time":"1970-01-01T00:00:01.000Z","call":"id",)"
            R"("replaces":null,"replacedBy":null,"draft":null,"user":"u","conversation":null,)"
            R"("profile":"","system":"","message":null,"origin":"outside","verified":false,)"
            R"("client":null,"view":null,"card":null,"templateHash":null,"server":"s","tool":"t",)"
            R"("effect":"read","arguments":{},"decision":"read","reason":"","outcome":"done",)"
            R"("detail":"","durationMs":null,"codes":[[],[]]})");
}

TEST_F(Audit, OddValuesSurvivePacking) {
  const std::vector<std::string> texts{"",
                                       "@x",
                                       "\x1f",
                                       std::string("a\0b", 3),
                                       "null",
                                       "\"",
                                       "재고",
                                       std::string(300, 'n'),
                                       std::string(9000, 'n')};
  for (const std::string& text : texts) {
    audit::append(*sql, {.call = "c",
                         .user = text,
                         .profile = text,
                         .client = text,
                         .template_hash = text,
                         .server = text,
                         .tool = text,
                         .arguments = json::object({{"text", text}}),
                         .approver_role = text});
  }
  const std::vector<Entry> entries = found_by({});
  ASSERT_EQ(entries.size(), texts.size());
  for (std::size_t at = 0; at < texts.size(); ++at) {
    const json::Value record = entries[at].parsed();
    for (const char* field :
         {"user", "profile", "client", "templateHash", "tool", "approverRole"}) {
      EXPECT_TRUE(record[field].is_string()) << field;
      EXPECT_EQ(record[field].string(), texts[at]) << field;
    }
    EXPECT_EQ(record["arguments"]["text"].string(), texts[at]);
  }
  EXPECT_THAT(verify(*sql).faults, IsEmpty());
}

TEST_F(Audit, LongArgumentsAreStoredOnceAndGoWithTheLastRecordOfTheirCall) {
  const Record record{.call = "c",
                      .arguments = json::object({{"text", std::string(100'000, 'x')}})};
  const auto copies = [&] { return sql->integer("SELECT COUNT(*) FROM audit_arguments"); };
  audit::append(*sql, record);
  const base::Timestamp between = tick();
  audit::append(*sql, record);
  EXPECT_EQ(copies(), 1);
  EXPECT_LT(sql->integer("SELECT SUM(LENGTH(record)) FROM audit"), 400);
  EXPECT_THAT(faults_after({"UPDATE audit_arguments SET arguments = '{}'"}),
              Contains(HasSubstr("was changed")));

  EXPECT_EQ(cut(between), 1);
  EXPECT_EQ(found_by({}).front().parsed()["arguments"]["text"].string().size(), 100'000);
  EXPECT_THAT(verify(*sql).faults, IsEmpty());
  cut(tick());
  EXPECT_EQ(sql->integer("SELECT COUNT(*) FROM audit_arguments WHERE call_id = 'c'"), 0);
}

TEST_F(Audit, AStepHoldsFewLongRecordsAndMissesNone) {
  const json::Raw arguments = json::object({{"text", std::string(400'000, 'x')}});
  for (int i = 0; i < 10; ++i)
    audit::append(*sql, {.call = base::ordered_id(), .arguments = arguments});
  EXPECT_EQ(RecordSearch({}).step(*sql).size(), 3);
  EXPECT_EQ(CallSearch({}, std::nullopt).step(*sql, 100).size(), 3);
  EXPECT_EQ(found_by({}).size(), 10);
  EXPECT_EQ(verify(*sql).records, 10);
}

}  // namespace
}  // namespace vitrine::audit
