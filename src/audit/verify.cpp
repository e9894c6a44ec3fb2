#include "audit/verify.hpp"

#include "audit/blocks.hpp"
#include "audit/retention.hpp"

namespace vitrine::audit {
namespace {

class Verifier {
 public:
  Verifier(store::Sql& sql, const std::vector<Head>& earlier) {
    for (const Head& head : earlier) sought_[{head.chain, head.length}];
    for (store::Row& row :
         sql.run("SELECT chain, length, head, removed, anchor FROM audit_chains")) {
      const std::string id = row.text();
      const Stored& chain = stored_[id] = {row.integer(), row.text(), {row.integer(), row.text()}};
      reach({id, chain.anchor.removed, chain.anchor.hash});
    }
  }

  // Moves the chain past the entry even if that is wrong, so that one fault is reported once.
  void follow(const Entry& entry) {
    ++verdict_.records;
    const Head previous =
        verdict_.chains.try_emplace(entry.chain, entry.chain, 0, entry.chain).first->second;
    const json::Value record = entry.parsed();
    const std::int64_t expected = std::min(previous.length, longest_chain) + 1;
    const std::int64_t sequence = record["sequence"].integer().value_or(expected);
    const bool intact = is_intact(entry, record, previous.hash);
    reach({entry.chain, sequence, entry.hash, intact ? std::optional(entry.time) : std::nullopt});

    if (sequence != expected) {
      fault("Record {} is number {} of its chain, where {} belongs: records were removed or moved.",
            entry.id, sequence, expected);
    } else if (!intact) {
      fault("Record {} was changed.", entry.id);
    } else if (const auto cut = Cut::read(record)) {
      verdict_.removed_before = std::max(verdict_.removed_before.value_or(0), cut->cutoff);
      for (const auto& [chain, anchor] : cut->anchors) {
        if (anchor.removed > noted_[chain].removed) noted_[chain] = anchor;
      }
    }
  }

  void check_ends() {
    for (const auto& [id, found] : verdict_.chains) {
      const auto stored = stored_.find(id);
      if (stored == stored_.end()) {
        fault("Chain {} has records but no stored head.", id);
        continue;
      }
      const Stored& chain = stored->second;
      if (found.length != chain.length || found.hash != chain.head) {
        fault("Chain {} does not end as it was written: it has {} of {} records.", id, found.length,
              chain.length);
      }
      if (chain.anchor != (noted_.contains(id) ? noted_[id] : Anchor{0, id})) {
        fault("Chain {} starts after record {}, which is not where retention left it.", id,
              chain.anchor.removed);
      }
    }
    for (const auto& [id, anchor] : noted_) {
      if (!stored_.contains(id)) fault("Chain {} is missing, though retention left an anchor.", id);
    }
  }

  void check(const Head& head) {
    const auto now = verdict_.chains.find(head.chain);
    const std::string& hash = sought_[{head.chain, head.length}];
    const bool was_removed =
        stored_.contains(head.chain) && head.length <= stored_[head.chain].anchor.removed;
    if (now == verdict_.chains.end()) {
      fault("Chain {} is missing, though an earlier head names it.", head.chain);
    } else if (now->second.length < head.length) {
      fault("Chain {} was cut short: it has {} records, and had {}.", head.chain,
            now->second.length, head.length);
    } else if (hash != head.hash && (!hash.empty() || !was_removed)) {
      fault("Chain {} was rewritten: its record number {} is not the earlier head.", head.chain,
            head.length);
    } else if (was_removed && head.time && *head.time >= verdict_.removed_before.value_or(0)) {
      fault("Chain {} has lost its record of {}, which is too recent for retention.", head.chain,
            base::iso_8601(*head.time));
    }
  }

  void note_hidden(std::int64_t id) {
    fault(
        "The table audit_blocks hides records from searches, from record {} on. Empty it, and it "
        "is built again.",
        id);
  }

  const Verdict& verdict() const { return verdict_; }

 private:
  static constexpr std::int64_t longest_chain = std::int64_t{1} << 62;

  struct Stored {
    std::int64_t length;
    std::string head;
    Anchor anchor;
  };

  void reach(const Head& head) {
    verdict_.chains[head.chain] = head;
    const auto sought = sought_.find({head.chain, head.length});
    if (sought != sought_.end()) sought->second = head.hash;
  }

  template <class... Values>
  void fault(fmt::format_string<Values...> sentence, Values&&... values) {
    std::string text = fmt::format(sentence, std::forward<Values>(values)...);
    if (said_.insert(text).second) verdict_.faults.push_back(std::move(text));
  }

  Verdict verdict_;
  std::set<std::string> said_;
  std::map<std::string, Stored> stored_;
  std::map<std::string, Anchor> noted_;  // The furthest that any cut names, by chain.
  // The hash that was met at each earlier head's place.
  std::map<std::pair<std::string, std::int64_t>, std::string> sought_;
};

}  // namespace

bool is_intact(const Entry& entry, const json::Value& record, std::string_view previous) {
  // The columns beside the record decide what a filter finds and who may see it.
  return link(previous, entry.record) == entry.hash && Keys::of(record) == entry.keys &&
         record["chain"].string() == entry.chain &&
         record["time"].string() == base::iso_8601(entry.time);
}

Verdict verify(store::Sql& sql, const std::vector<Head>& earlier) {
  Verifier verifier(sql, earlier);
  for_each(sql, [&](const Entry& entry) { verifier.follow(entry); });
  verifier.check_ends();
  if (const auto hidden = blocks::first_hidden(sql)) verifier.note_hidden(*hidden);
  for (const Head& head : earlier) verifier.check(head);
  return verifier.verdict();
}

}  // namespace vitrine::audit
