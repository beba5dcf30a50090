#include "harness/hunt/casebook.h"

#include <algorithm>
#include <bit>

namespace oprig::hunt {
namespace {

bool IsError(const Shrunk& shrunk) { return shrunk.failure.symptom.status == Status::kError; }

Strings NeedWords(const Shrunk& shrunk) {
  return IsError(shrunk) ? Strings() : WordsOf(shrunk.needs);
}

// What fails then is the runtime's rewriting of graphs, after almost any op.
bool IsErrorOfChain(const Shrunk& shrunk) {
  return IsError(shrunk) && shrunk.failure.c.graph.nodes.size() > 1;
}
constexpr const char* kAnyChain = "chain";

std::string NameWith(const Shrunk& shrunk, const Strings& needs) {
  return Cat(IsErrorOfChain(shrunk) ? kAnyChain : shrunk.failure.c.OpName(), "/",
             shrunk.failure.symptom.word, needs.empty() ? "" : "/", Join(needs, ","));
}

Strings OpsOf(const Case& c) {
  Strings ops;
  for (const Node& node : c.graph.nodes) ops.push_back(node.op);
  return ops;
}

Traits AllTraits(const Case& c, bool threaded) {
  Traits traits = TraitsOf(c);
  AddVersionTraits(c, traits);
  if (threaded) Add(traits, MoreThreads());
  return traits;
}

auto Rank(const Shrunk& shrunk) {
  return std::tuple(!shrunk.finished, WordsOf(shrunk.needs).size(),
                    InputElements(shrunk.failure.c));
}

}  // namespace

std::string NameOf(const Shrunk& shrunk) { return NameWith(shrunk, NeedWords(shrunk)); }

Strings BroaderNames(const Shrunk& shrunk) {
  constexpr size_t kMostNeeds = 10;
  const Strings words = NeedWords(shrunk);
  Strings names;
  for (uint32_t some = 1; words.size() <= kMostNeeds && some + 1 < 1U << words.size(); ++some) {
    Strings chosen;
    for (size_t i = 0; i < words.size(); ++i) {
      if ((some >> i & 1) != 0) chosen.push_back(words[i]);
    }
    names.push_back(NameWith(shrunk, chosen));
  }
  return names;
}

template <typename Self, typename Visit>
void Casebook::ForEachMatch(Self& self, const Case& c, const Traits& traits, const Visit& visit) {
  Strings ops = OpsOf(c);
  if (ops.size() > 1) ops.emplace_back(kAnyChain);
  for (const std::string& op : std::set(ops.begin(), ops.end())) {
    const auto entries = self.entries_.find(op);
    if (entries == self.entries_.end()) continue;
    for (auto& entry : entries->second) {
      if (std::ranges::search(ops, entry.ops).empty()) continue;
      for (auto& sign : entry.signs) {
        if (Includes(traits, sign.traits)) visit(entry, sign);
      }
    }
  }
}

double Casebook::Futility(const Case& c, bool threaded) const {
  const Traits traits = AllTraits(c, threaded);
  const std::lock_guard lock(mutex_);
  double futility = 0;
  ForEachMatch(*this, c, traits, [&](const Entry& entry, const Sign& sign) {
    const double rate = sign.hits / (sign.runs + 1);
    // A worker that has to be started again costs as much as many cases.
    const double cost = entry.symptoms[0].status == Status::kMismatch ? 1 : 10;
    const double most = cost > 1 ? 0.98 : 0.9;
    // A sign that is no more than the op cannot tell the fault's cases from the others.
    if (!WordsOf(sign.traits).empty() || rate > 0.9)
      futility =
          std::max(futility, std::min(most, cost * rate * rate / (cost * rate * rate + 1 - rate)));
  });
  return futility;
}

std::optional<Symptom> Casebook::Note(const Case& c, bool threaded,
                                      const std::vector<Symptom>& symptoms, bool curious) {
  const Traits traits = AllTraits(c, threaded);
  const std::lock_guard lock(mutex_);
  std::vector<Entry*> explaining(symptoms.size());
  ForEachMatch(*this, c, traits, [&](Entry& entry, Sign& sign) {
    bool hit = false;
    for (size_t i = 0; i < symptoms.size(); ++i) {
      if (std::ranges::count(entry.symptoms, symptoms[i]) == 0) continue;
      hit = true;
      explaining[i] = &entry;
    }
    ++sign.runs;
    sign.hits += hit ? 1 : 0;
  });
  if (const auto open = std::ranges::find(explaining, nullptr); open != explaining.end())
    return symptoms[open - explaining.begin()];
  for (size_t i = 0; i < symptoms.size(); ++i) {
    Entry& entry = *explaining[i];
    ++entry.hits;
    if (!curious || c.graph.nodes.size() > entry.ops.size() ||
        symptoms[i].status == Status::kTimeout || symptoms[i].status == Status::kError)
      continue;
    const size_t before = entry.examined.size();
    for (const std::string& word : WordsOf(traits)) entry.examined.insert(word);
    // A signal says more of the cause than wrong values do, and a message says all.
    const bool novel = entry.examined.size() > before && symptoms[i].status == Status::kMismatch;
    if (novel || (std::has_single_bit(static_cast<uint64_t>(entry.hits)) && entry.hits > 2))
      return symptoms[i];
  }
  return std::nullopt;
}

bool Casebook::Explains(const Failure& failure) const {
  const Traits traits = AllTraits(failure.c, failure.threaded);
  const std::lock_guard lock(mutex_);
  bool explained = false;
  ForEachMatch(*this, failure.c, traits, [&](const Entry& entry, const Sign&) {
    explained |= std::ranges::count(entry.symptoms, failure.symptom) > 0;
  });
  return explained;
}

Casebook::Entry* Casebook::Find(const std::string& name) {
  for (auto& [op, entries] : entries_) {
    for (Entry& entry : entries) {
      if (entry.finding.name == name) return &entry;
    }
  }
  return nullptr;
}

// The shrunk case has the plainest type and choice that fail. Those of the first case fail too.
void Casebook::Learn(Entry& entry, const Shrunk& shrunk, const Failure& from) {
  Traits alike = shrunk.needs;
  for (const Trait& trait : AllTraits(from.c, from.threaded)) {
    const auto own = std::ranges::find(alike, trait.topic, &Trait::topic);
    if (own == alike.end() || trait.text.empty() || own->word == trait.word) continue;
    alike.erase(own);
    hunt::Add(alike, trait);
  }
  for (const Traits& traits : {shrunk.needs, alike}) {
    const auto covers = [&](const Sign& sign) { return Includes(traits, sign.traits); };
    if (std::ranges::none_of(entry.signs, covers)) entry.signs.push_back({traits});
  }
  // A message explains itself.
  if (IsError(shrunk) && !entry.signs.back().traits.empty() && entry.symptoms.empty())
    entry.signs.emplace_back();
  for (const Symptom& symptom : {shrunk.failure.symptom, from.symptom}) {
    if (symptom.word == shrunk.failure.symptom.word &&
        std::ranges::count(entry.symptoms, symptom) == 0)
      entry.symptoms.push_back(symptom);
  }
  for (const std::string& word : WordsOf(TraitsOf(from.c))) entry.examined.insert(word);
}

bool Casebook::Wants(const Shrunk& shrunk, const Failure& from) {
  const std::lock_guard lock(mutex_);
  Entry* entry = Find(NameOf(shrunk));
  if (entry == nullptr) return true;
  Learn(*entry, shrunk, from);
  return !entry->finding.known && Rank(shrunk) < Rank(entry->finding.shrunk);
}

bool Casebook::Add(Finding finding, const Failure& from) {
  const std::lock_guard lock(mutex_);
  Entry* entry = Find(finding.name);
  const bool fresh = entry == nullptr;
  if (fresh) {
    const Strings ops =
        IsErrorOfChain(finding.shrunk) ? Strings{kAnyChain} : OpsOf(finding.shrunk.failure.c);
    entry = &entries_[ops[0]].emplace_back(Entry{.ops = ops});
  }
  Learn(*entry, finding.shrunk, from);
  entry->finding = std::move(finding);
  return fresh;
}

std::vector<std::vector<Finding>> Casebook::Groups() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, const Finding*> by_name;
  for (const auto& [op, entries] : entries_) {
    for (const Entry& entry : entries) by_name[entry.finding.name] = &entry.finding;
  }
  std::map<std::string, std::vector<Finding>> by_cause;
  for (const auto& [name, finding] : by_name) {
    const Finding* head = finding;
    for (const std::string& broader : BroaderNames(finding->shrunk)) {
      const auto other = by_name.find(broader);
      if (other != by_name.end() && Rank(other->second->shrunk) < Rank(head->shrunk))
        head = other->second;
    }
    // Ops share code. One message, or one symptom under the same two conditions, is no accident.
    const bool across_ops = IsError(head->shrunk) || NeedWords(head->shrunk).size() >= 2;
    by_cause[head->name.substr(across_ops ? head->name.find('/') : 0)].push_back(*finding);
  }
  std::vector<std::vector<Finding>> groups;
  for (auto& [cause, group] : by_cause) {
    std::ranges::stable_sort(group, {}, [](const Finding& f) { return Rank(f.shrunk); });
    groups.push_back(std::move(group));
  }
  std::ranges::sort(groups, {}, [](const std::vector<Finding>& group) { return group[0].name; });
  return groups;
}

}  // namespace oprig::hunt
