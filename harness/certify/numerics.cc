// Whether a bridge declares the arithmetic that it has: no finer, which raises false alarms, and no
// coarser, which hides faults.
#include "harness/certify/checks.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

struct Key {
  const char* name;
  void (*take_back)(Numerics&);
  // A format widens every range. The other keys may be needed by a rare value alone.
  bool format = false;
};

template <auto Field>
void TakeBack(Numerics& numerics) {
  numerics.*Field = Numerics().*Field;
}

// A format that is not narrower than the default widens nothing.
template <auto Field>
void TakeBackFormat(Numerics& numerics) {
  const std::optional<FloatFormat>& format = numerics.*Field;
  if (format && !format->Holds(kFloat32Format)) TakeBack<Field>(numerics);
}

constexpr std::array<Key, 14> kKeys = {{
    {"compute", TakeBackFormat<&Numerics::compute>, true},
    {"operands", TakeBackFormat<&Numerics::operands>, true},
    {"accumulate", TakeBackFormat<&Numerics::accumulate>, true},
    {"rounding", TakeBack<&Numerics::rounding>},
    {"store", TakeBack<&Numerics::store>},
    {"store_ulps", TakeBack<&Numerics::store_ulps>},
    {"flush_subnormals", TakeBack<&Numerics::flush_subnormals>},
    {"nan", TakeBack<&Numerics::nan>},
    {"inf", TakeBack<&Numerics::inf>},
    {"function_ulps", TakeBack<&Numerics::function_ulps>},
    {"function_error", TakeBack<&Numerics::function_error>},
    {"requantise", TakeBack<&Numerics::requantise>},
    {"requantise_error", TakeBack<&Numerics::requantise_error>},
    {"winograd", TakeBack<&Numerics::winograd>},
}};

// For a case that passes with the key.
bool FailsWithout(const Key& key, const CaseEntry& entry, const DataOptions& data,
                  Launcher& launcher) {
  PreparedCase prepared(entry, data);
  for (size_t i = 0; i < prepared.Plans().size(); ++i) {
    try {
      prepared.Expected(i, {});
      Launch launch = launcher.Attempt(prepared.DeviceGraph(i), prepared.TrialAt(i).RuntimeInputs(),
                                       {.given = prepared.Blob()});
      if (!launch.ran()) continue;
      key.take_back(launch.numerics);
      const reference::Evaluation& expected = prepared.Expected(i, launch.numerics);
      Question question = prepared.QuestionAt(i, launch.numerics, kDefaultPoison);
      question.seek_cause = false;
      if (Judge(question, expected, launch.outputs).status == Status::kMismatch) return true;
    } catch (const Unsupported&) {
      // This probe is open.
      continue;
    }
  }
  return false;
}

void CheckDeclared(const Subject& subject, CheckResult& result) {
  constexpr int64_t kTelling = 20;
  Launcher launcher(subject.device, &subject.interrupt);
  launcher.Start();
  Strings needed;
  for (const Key& key : kKeys) {
    const TimeLimit limit(subject.seconds / 2);
    int64_t tried = 0;
    int64_t declaring = 0;
    bool shown = false;
    for (const Observation& seen : subject.survey) {
      if (seen.verdict.status != Status::kPass || !seen.numerics) continue;
      Numerics without = *seen.numerics;
      key.take_back(without);
      if (without == *seen.numerics) continue;
      ++declaring;
      if (shown || (tried >= (key.format ? 2 * kTelling : 1) && limit.spent())) continue;
      ++tried;
      shown = FailsWithout(key, *seen.entry, subject.data, launcher);
    }
    if (shown) needed.emplace_back(key.name);
    if (shown || declaring == 0) continue;
    const bool certain =
        key.format && tried >= kTelling && (tried == declaring || tried >= 10 * kTelling);
    (certain ? result.faults : result.notes)
        .push_back(Cat("'", key.name, "' is declared, but none of ", Counted(tried, "case"),
                       " tried needs it; it only widens their ranges"));
  }
  result.done = needed.empty() ? "no declaration was found to be needed"
                               : "declared and found to be needed: " + Join(needed);
}

// The diagnosis has already tried other declarations on each mismatch.
void CheckUndeclared(const Subject& subject, CheckResult& result) {
  std::map<std::pair<std::string, std::string>, Summary> kinds;
  std::map<std::pair<std::string, std::string>, std::vector<const Observation*>> coarse;
  for (const Observation& seen : subject.survey) {
    kinds[{seen.op, seen.type}].Add(seen.verdict.status);
    constexpr std::array<std::string_view, 5> kOfArithmetic = {"precision", "winograd", "flush",
                                                               "requantise", "truncated"};
    const Strings& causes = seen.verdict.causes;
    if (std::ranges::find_first_of(causes, kOfArithmetic) != causes.end())
      coarse[{seen.op, seen.type}].push_back(&seen);
  }
  for (const auto& [kind, cases] : coarse) {
    // Where most cases pass, it is a fault of some kernel and not the device's arithmetic.
    const bool usual = cases.size() >= 3 && 2 * std::ssize(cases) > kinds[kind].judged();
    (usual ? result.faults : result.notes)
        .push_back(Cat(cases.size(), " of ", kinds[kind].judged(), " cases of ",
                       kind.first.empty() ? "chains" : kind.first, " in ", kind.second,
                       " are coarser than is declared, as ", cases.front()->entry->id, ": ",
                       cases.front()->verdict.diagnosis.back()));
  }
}

}  // namespace

CheckResult CheckNumerics(const Subject& subject) {
  CheckResult result;
  CheckDeclared(subject, result);
  CheckUndeclared(subject, result);
  return result;
}

}  // namespace oprig
