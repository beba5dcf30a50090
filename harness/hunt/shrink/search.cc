#include "harness/hunt/shrink/search.h"

#include <algorithm>

#include "harness/cases/case_writer.h"
#include "harness/hunt/shrink/passes.h"
#include "harness/hunt/sizes.h"

namespace oprig::hunt {
namespace {

size_t Fingerprint(const Case& c) {
  const std::hash<std::string> hash;
  const auto save = [&](const std::string&, const std::string& npy) { return Cat(hash(npy)); };
  return hash(CaseYaml(c, {.save = save, .max_inline = 4}));
}

bool HasTopics(const Traits& all, const Traits& some) {
  return std::ranges::all_of(some, [&](const Trait& trait) {
    return std::ranges::count(all, trait.topic, &Trait::topic) > 0;
  });
}

}  // namespace

Search::Search(const Station& station, Failure start, const TimeLimit& deadline, bool any_fault)
    : station_(station),
      deadline_(deadline),
      any_fault_(any_fault),
      best_(std::move(start)),
      traits_(TraitsOf(best_.c)) {
  const std::optional<Inspection> seen = Inspect(best_.c);
  defined_ = seen && seen->defined();
  answers_[Fingerprint(best_.c)] = Answer::kSeen;
}

Search::Answer Search::Test(Case& c, Leeway leeway, bool take) {
  if (deadline_.spent() || station_.rig.stopped()) throw Over();
  Tidy(c);
  const std::optional<Inspection> seen = c.graph.outputs.empty() ? std::nullopt : Inspect(c);
  if (!seen || !seen->expected.open.empty() || (defined_ && !seen->defined()))
    return Answer::kInvalid;
  Traits traits = TraitsOf(c);
  if (leeway == Leeway::kNone && !HasTopics(traits_, traits)) return Answer::kInvalid;
  const size_t fingerprint = Fingerprint(c);
  if (const auto known = answers_.find(fingerprint); known != answers_.end()) return known->second;

  const Outcome outcome = station_.Run(c, {.runs = best_.runs, .deadline = &deadline_});
  if (outcome.status() == Status::kSkipped || outcome.status() == Status::kUnavailable)
    throw Over();
  const Symptom* same = outcome.Showing(best_.symptom);
  if (same == nullptr && leeway == Leeway::kFault && any_fault_ && !outcome.symptoms.empty())
    same = outcome.symptoms.data();
  Answer& answer = answers_[fingerprint] = Answer::kSeen;
  if (same == nullptr) {
    if (outcome.status() == Status::kInvalid) return answer = Answer::kInvalid;
    if (outcome.status() == Status::kUnsupported) return answer = Answer::kRefused;
    return answer = outcome.symptoms.empty() ? Answer::kPasses : Answer::kOtherFault;
  }
  if (!take) return answer;
  best_.symptom = *same;
  best_.c = std::move(c);
  best_.result = outcome.result;
  traits_ = std::move(traits);
  defined_ = seen->defined();
  ++steps_;
  return Answer::kTaken;
}

Search::Answer Search::TryNeighbours(const Case& c) {
  constexpr int kMostRuns = 32;
  const int before = asked();
  const auto offer = [&](Case near) {
    Case plain = WithPlainData(near);
    return Test(near, Leeway::kNone, true) == Answer::kTaken ||
           Test(plain, Leeway::kNone, true) == Answer::kTaken;
  };
  if (offer(c)) return Answer::kTaken;
  const std::vector<Size> sizes = SizesOf(c);
  for (const int64_t more : {1, 2}) {
    for (auto i = std::ssize(sizes) - 1; i >= 0 && asked() < before + kMostRuns; --i) {
      if (sizes[i].value < 1) continue;
      const auto ways = WaysToResize(sizes, i, sizes[i].value + more);
      // Alone if the op allows that, and else with the sizes that are equal.
      Case near = Resized(c, {ways[0].front()});
      if (offer(Inspect(near) ? std::move(near) : Resized(c, ways[0]))) return Answer::kTaken;
    }
  }
  return Answer::kPasses;
}

Search::Answer Search::Try(Case c, Leeway leeway) {
  const Answer answer = Test(c, leeway, true);
  if (answer == Answer::kTaken || !thorough || c.graph.outputs.empty()) return answer;
  const Traits traits = TraitsOf(c);
  const bool fewer = HasTopics(traits_, traits) && !HasTopics(traits, traits_);
  // Other sizes seldom change a refusal.
  if (!fewer || answer == Answer::kRefused) return answer;
  return TryNeighbours(c) == Answer::kTaken ? Answer::kTaken : answer;
}

Search::Answer Search::Ask(Case c) { return Test(c, Leeway::kTraits, false); }

}  // namespace oprig::hunt
