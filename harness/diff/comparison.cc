#include "harness/diff/comparison.h"

#include <algorithm>

#include "core/error.h"
#include "harness/diff/time_noise.h"

namespace oprig {
namespace {

void RequireDevice(const Strings& names, const std::string& name, std::string_view report) {
  Require(std::ranges::count(names, name) > 0, report, " has no device '", name, "'",
          Suggest(name, names));
}

const DeviceRecord* RecordOf(const ReportReader& report, const std::string& name) {
  const std::vector<DeviceRecord>& devices = report.head().devices;
  const auto found = std::ranges::find(devices, name, &DeviceRecord::name);
  return found != devices.end() ? &*found : nullptr;
}

}  // namespace

std::map<std::string, std::string> Counterparts(const ReportReader& before, const Strings& after,
                                                const CompareOptions& options) {
  const Strings names = before.DeviceNames();
  if (options.pair) {
    RequireDevice(names, options.pair->first, before.path().native());
    RequireDevice(after, options.pair->second, "the new report");
    return {{options.pair->second, options.pair->first}};
  }
  if (names.size() == 1 && after.size() == 1) return {{after[0], names[0]}};
  std::map<std::string, std::string> counterparts;
  for (const std::string& name : after) {
    if (std::ranges::count(names, name) > 0) counterparts[name] = name;
  }
  Require(!counterparts.empty() || after.empty(), before.path().native(), " has ",
          names.empty() ? "no results"
                        : "other devices: " + Join(names) +
                              " (`oprig diff --pair OLD,NEW` compares two by name)");
  return counterparts;
}

ReportComparison::ReportComparison(const ResultIndex& before, const ReportReader& after,
                                   const CompareOptions& options)
    : before_(before),
      after_(after),
      bitwise_(options.bitwise),
      timed_(!bitwise_ && before.reader().head().run.timed && after.head().run.timed),
      counterparts_(Counterparts(before.reader(), after.DeviceNames(), options)),
      circumstances_(CircumstancesOf(before.reader().head().run, after.head().run)) {
  Require(!bitwise_ || circumstances_.same_data,
          "bits can be compared only between runs with the same seed and probes");
  if (timed_) circumstances_.time_ratio = std::max(circumstances_.time_ratio, TimeRatio());
  lab_fault_ = after.head().run.interrupted || !after.head().run.error.empty();
  NoteSurroundings(options.pair.has_value());

  std::vector<bool> seen(before.size());
  after.ForEach([&](const Recorded& result, TextPlace place) {
    if (options.pair && !counterparts_.contains(result.device)) return;
    lab_fault_ |= result.status == Status::kUnavailable;
    const auto earlier = Counterpart(result);
    if (earlier) seen[earlier->number] = true;
    Note(ChangeOf(earlier ? &earlier->result : nullptr, &result),
         earlier ? before.place(earlier->number) : TextPlace(), place, result.order);
  });
  for (size_t number = 0; number < before.size(); ++number) {
    if (seen[number]) continue;
    const Recorded result = before.reader().At(before.place(number));
    if (!HasCounterpart(result.device)) continue;
    const std::optional<Change> change = ChangeOf(&result, nullptr);
    left_out_ += change ? 0 : 1;
    Note(change, before.place(number), {}, result.order);
  }
  if (!circumstances_.same_data) {
    KeepCorroborated(ChangeKind::kDrift);
    KeepCorroborated(ChangeKind::kMoreAccurate);
  }
  for (std::deque<Entry>& entries : changes_)
    std::ranges::sort(entries, {},
                      [](const Entry& e) { return std::pair(!e.regression, e.order); });
}

bool ReportComparison::HasCounterpart(const std::string& old_device) const {
  return std::ranges::any_of(counterparts_, [&](const auto& c) { return c.second == old_device; });
}

void ReportComparison::NoteSurroundings(bool paired) {
  surroundings_[""] = RunChanges(before().head().run, after_.head().run);
  for (const std::string& name : paired ? Strings() : before().DeviceNames()) {
    if (HasCounterpart(name)) continue;
    surroundings_[name] = {"not in the new run"};
    lab_fault_ = true;
  }
  for (const auto& [name, earlier] : counterparts_) {
    const DeviceRecord* was = RecordOf(before(), earlier);
    const DeviceRecord* is = RecordOf(after_, name);
    if (was != nullptr && is != nullptr) surroundings_[name] = DeviceChanges(*was, *is);
    if (name != earlier)
      surroundings_[name].insert(surroundings_[name].begin(), "compared with " + earlier);
  }
  std::erase_if(surroundings_, [](const auto& entry) { return entry.second.empty(); });
}

double ReportComparison::TimeRatio() const {
  TimeNoise noise;
  after_.ForEach([&](const Recorded& result, TextPlace) {
    if (const auto earlier = result.timing ? Counterpart(result) : std::nullopt)
      noise.Add(earlier->result, result);
  });
  return noise.Ratio();
}

void ReportComparison::KeepCorroborated(ChangeKind kind) {
  std::deque<Entry>& entries = changes_[static_cast<size_t>(kind)];
  const auto op_of = [&](const Entry& entry) {
    const Recorded result = after_.At(entry.after);
    return KeyOf(result.op, result.device);
  };
  std::map<uint64_t, int64_t> cases;
  for (const Entry& entry : entries) ++cases[op_of(entry)];
  std::erase_if(entries,
                [&](const Entry& entry) { return cases[op_of(entry)] < kFewestToCorroborate; });
  if (kind != ChangeKind::kDrift) return;
  for (Entry& entry : entries) entry.regression = true;
  regressions_ += std::ssize(entries);
}

std::optional<ResultIndex::Found> ReportComparison::Counterpart(const Recorded& result) const {
  const auto device = counterparts_.find(result.device);
  if (device == counterparts_.end()) return std::nullopt;
  return before_.Find(result.case_id, device->second);
}

std::optional<Change> ReportComparison::ChangeOf(const Recorded* before, const Recorded* after) {
  const bool both = before != nullptr && after != nullptr;
  if (!bitwise_) {
    compared_ += both ? 1 : 0;
    return Classify(before, after, circumstances_);
  }
  if (!both) return std::nullopt;
  const BitComparison bits = CompareBits(*before, *after);
  compared_ += bits.same.empty() && bits.other.empty() ? 0 : 1;
  const auto broke = [](const Recorded& r) { return r.status > Status::kMismatch; };
  const bool one_broke =
      broke(*before) != broke(*after) && !(broke(*before) ? after : before)->hash.empty();
  if (!bits.other.empty() || one_broke) return Change{ChangeKind::kOtherBits, true};
  if (before->hash.empty() != after->hash.empty()) return Change{ChangeKind::kNotRun};
  return std::nullopt;
}

void ReportComparison::Note(const std::optional<Change>& change, TextPlace before, TextPlace after,
                            size_t order) {
  if (!change) return;
  changes_[static_cast<size_t>(change->kind)].push_back(
      {before, after, static_cast<uint32_t>(order), change->regression});
  regressions_ += change->regression ? 1 : 0;
}

ExitCode ReportComparison::exit_code() const {
  if (regressions_ > 0) return ExitCode::kDeviceFault;
  return lab_fault_ || compared_ == 0 ? ExitCode::kLabFault : ExitCode::kOk;
}

ReportComparison::Item ReportComparison::At(ChangeKind kind, int64_t number) const {
  const Entry& entry = changes_[static_cast<size_t>(kind)].at(number);
  Item item{entry.regression};
  if (entry.before.size > 0) item.before = before().At(entry.before);
  if (entry.after.size > 0) item.after = after_.At(entry.after);
  item.what =
      Describe(kind, item.before ? &*item.before : nullptr, item.after ? &*item.after : nullptr);
  return item;
}

}  // namespace oprig
