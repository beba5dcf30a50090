#include "harness/run/dispatcher.h"

#include <fmt/format.h>

#include <cstdlib>
#include <numeric>

#include "harness/launch/bridge_command.h"
#include "harness/report/report_json.h"
#include "harness/report/terminal_text.h"
#include "harness/run/spread.h"

namespace oprig {
namespace {

constexpr const char* kInterrupted = "the run was interrupted";
constexpr const char* kBudgetSpent = "the time budget was spent";

Result Skipped(PreparedCase& prepared, std::string reason) {
  return prepared.Conclude([&](Result& r) { r.verdict = {Status::kSkipped, {}, {reason}}; });
}

}  // namespace

Dispatcher::Dispatcher(const RunOptions& options, Interrupt& interrupt, Plan plan)
    : options_(options),
      interrupt_(interrupt),
      plan_(std::move(plan)),
      width_(plan_.columns.size()),
      view_(plan_.columns, std::count(plan_.wanted.begin(), plan_.wanted.end(), true),
            options.verbose, options.budget),
      budget_(options.budget.value_or(kInf)),
      due_(plan_.wanted),
      delivered_(due_.size()) {
  for (const std::string& note : plan_.notes) view_.Say(note);
  for (const Device& device : plan_.devices) {
    const PoolEvents events{
        [this, column = benches_.size()](const auto&... news) { OnDevice(column, news...); },
        [this](const std::string& line) { view_.Say(line); }};
    const BenchOptions how{options.jobs, options.retry, options.repeat, options.timed};
    head_.devices.push_back(benches_.emplace_back(device, how, interrupt, events).pool().record());
  }
}

void Dispatcher::OnDevice(size_t column, const DeviceRecord& record, const UnitRecord& changed) {
  view_.ShowDevice(changed);
  const std::lock_guard lock(mutex_);
  head_.devices[column] = record;
  if (writer_ != nullptr) writer_->NoteHead({head_.run, WithEarlier(head_.devices)});
}

std::vector<DeviceRecord> Dispatcher::WithEarlier(std::vector<DeviceRecord> records) const {
  for (size_t i = 0; i < earlier_.size(); ++i) records[i].Absorb(earlier_[i]);
  return records;
}

void Dispatcher::OpenDevices() {
  std::atomic<size_t> next = 0;
  OnLanes(std::min<size_t>(options_.jobs, benches_.size()), [&](int) {
    for (size_t i = next++; i < benches_.size(); i = next++) benches_[i].Greet();
  });
  // All runs take their locks in one order, so that no two wait for each other.
  std::vector<size_t> order(benches_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return LockNameOf(UnitsOf(plan_.devices[i])[0]); });
  for (const size_t i : order) {
    benches_[i].Open();
    plan_.expectations[i].Narrow(benches_[i].pool().record().facts);
  }
}

void Dispatcher::CloseDevices() {
  for (Bench& bench : benches_) bench.pool().Rest();
}

void Dispatcher::Connect(ReportWriter& writer, const RunRecord& run,
                         const std::optional<ReportHead>& earlier) {
  const std::lock_guard lock(mutex_);
  if (earlier) {
    earlier_ = earlier->devices;
    earlier_.resize(benches_.size());
    for (size_t i = 0; i < earlier_.size(); ++i) {
      const std::optional<DeviceFacts>& was = earlier_[i].facts;
      const std::optional<DeviceFacts>& is = head_.devices[i].facts;
      if (was && is) {
        Require(was->version == is->version, "cannot resume the run in ", writer.folder().native(),
                ": ", earlier_[i].name, " is version ", is->version, ", and was ", was->version);
      }
      // What was dead then gets a new chance.
      earlier_[i].unavailable.clear();
      for (UnitRecord& unit : earlier_[i].units) unit.unavailable.clear();
    }
    writer.Continue([&](const Recorded& result) { return Adopt(result); });
    view_.Say(fmt::format("Resuming with {} of {} results.", writer.summary().total(),
                          std::count(plan_.wanted.begin(), plan_.wanted.end(), true)));
  }
  head_.run = run;
  writer_ = &writer;
  writer.NoteHead({run, WithEarlier(head_.devices)});
}

// What was skipped, or found no device, is not finished.
bool Dispatcher::Adopt(const Recorded& result) {
  if (result.status == Status::kSkipped || result.status == Status::kUnavailable ||
      result.HasCause(kCutShort) || result.order >= due_.size() || !due_[result.order]) {
    return false;
  }
  due_[result.order] = false;
  if (result.numerics && !earlier_.empty())
    earlier_[result.order % width_].NoteNumerics(*result.numerics);
  view_.ShowEarlier(result);
  return true;
}

void Dispatcher::OnLanes(size_t lanes, const std::function<void(int)>& work) {
  const auto guarded = [&](int lane) {
    try {
      work(lane);
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      if (failure_.empty()) failure_ = error.what();
      interrupt_.Request();
    }
  };
  std::vector<std::jthread> threads;
  for (size_t lane = 1; lane < lanes; ++lane) threads.emplace_back(guarded, lane);
  guarded(0);
}

void Dispatcher::Execute() {
  size_t lanes = options_.jobs;
  for (Bench& bench : benches_)
    lanes += options_.extra_jobs && bench.pool().scarce() ? bench.pool().slots() : 0;
  if (plan_.in_one_worker) lanes = 1;
  const size_t count = plan_.cases.size();
  const std::vector<uint32_t> spread =
      options_.budget ? Spread(plan_.cases, options_.data.seed) : std::vector<uint32_t>();
  std::atomic<size_t> next = 0;
  OnLanes(std::min(lanes, count), [&](int lane) {
    for (size_t turn = next++; turn < count; turn = next++)
      DoCase(options_.budget ? spread[turn] : turn, lane);
  });
  OnLanes(1, [&](int lane) {
    for (auto& [order, first] : postponed_) {
      PreparedCase prepared(plan_.cases[order / width_], options_.data);
      Result second = ResultOf(prepared, order, {lane});
      Deliver(std::move(second.status() == Status::kUnavailable ? first : second),
              *prepared.entry(), order);
    }
  });
}

void Dispatcher::DoCase(size_t index, int lane) {
  size_t end = (index + 1) * width_;
  while (end > index * width_ && !due_[end - 1]) --end;
  if (end == index * width_) return;
  PreparedCase prepared(plan_.cases[index], options_.data);
  // All devices get the same cases.
  const bool late = budget_.spent();
  for (size_t order = index * width_; order < end; ++order) {
    if (!due_[order]) continue;
    Result result = late ? Skipped(prepared, kBudgetSpent)
                         : ResultOf(prepared, order, {lane, order + 1 == end});
    if (result.unit_died && benches_[order % width_].pool().record().unavailable.empty()) {
      const std::lock_guard lock(mutex_);
      postponed_.emplace(order, std::move(result));
    } else {
      Deliver(std::move(result), *prepared.entry(), order);
    }
  }
}

Result Dispatcher::ResultOf(PreparedCase& prepared, size_t order, Bench::Turn turn) {
  const size_t column = order % width_;
  if (interrupt_.requested()) return Skipped(prepared, kInterrupted);
  if (benches_.empty()) return ValidateCase(prepared);
  const Expectations& expected = plan_.expectations[column];
  const std::string& id = prepared.entry()->id;
  if (const std::optional<Known> known = expected.Skips(id)) {
    Result result = Skipped(prepared, "a known issue says to skip it");
    result.known = known;
    return result;
  }
  turn.foreseen = [&](Status status) {
    if (expected.Foresees(id, status)) return true;
    const auto before =
        plan_.baseline ? plan_.baseline->Before(id, plan_.columns[column]) : std::nullopt;
    return before && before->status == status && !before->HasCause(kWeakUnit);
  };
  if (const auto pinned = plan_.units.find(order); pinned != plan_.units.end())
    turn.unit = pinned->second;
  Result result = benches_[column].Run(prepared, turn);
  if (interrupt_.requested() && IsDeviceFault(result.status())) {
    result.verdict.diagnosis.emplace_back(
        "the run was interrupted, perhaps before this was tried again");
    result.verdict.causes.emplace_back(kCutShort);
  }
  return result;
}

std::optional<DeviceFacts> Dispatcher::FactsOf(size_t column, const std::string& unit) {
  if (unit.empty()) return std::nullopt;
  const std::lock_guard lock(mutex_);
  const std::vector<UnitRecord>& units = head_.devices[column].units;
  return std::ranges::find(units, unit, &UnitRecord::name)->facts;
}

std::string Dispatcher::RerunCommand(const Result& result, const CaseEntry& entry) const {
  Strings words = {options_.program, head_.run.command};
  // Earlier cases may lie under other paths.
  const Strings paths = result.after.empty() ? Strings{entry.path} : options_.paths;
  words.insert(words.end(), paths.begin(), paths.end());
  if (!options_.device_file.empty()) words.insert(words.end(), {"--devices", options_.device_file});
  const bool pinned = !result.unit.empty() && result.device.find('@') == std::string::npos;
  if (!benches_.empty())
    words.insert(words.end(),
                 {"--device", pinned ? result.device + "@" + result.unit : result.device});
  if (!options_.blobs.empty()) words.insert(words.end(), {"--blobs", options_.blobs});
  for (const std::string& id : result.after) words.insert(words.end(), {"--filter", id});
  words.insert(words.end(), {"--filter", entry.id, "--seed", std::to_string(options_.data.seed)});
  if (!result.after.empty()) words.insert(words.end(), {"--jobs", "1"});
  if (options_.data.probes != DataOptions().probes)
    words.insert(words.end(), {"--probes", Join(head_.run.probes, ",")});
  if (options_.repeat > 1) words.insert(words.end(), {"--repeat", std::to_string(options_.repeat)});
  AddJudgingOptions(options_.data, words);
  return CommandLine(std::move(words));
}

void Dispatcher::Deliver(Result result, const CaseEntry& entry, size_t order) {
  const size_t column = order % width_;
  const Expectations* expected = benches_.empty() ? nullptr : &plan_.expectations[column];
  result.order = order;
  result.device = plan_.columns[column];
  result.required = expected != nullptr && expected->Requires(entry.id);
  if (!result.expected()) {
    if (result.status() < Status::kUnavailable)
      result.verdict.diagnosis.emplace_back("the device's 'require' lists it");
    result.rerun = RerunCommand(result, entry);
  }
  writer_->KeepEvidence(result);
  // All that follows goes by the result as it reads, whether it is new, resumed or merged.
  std::string json = ResultJson(result);
  Recorded recorded = ParseResult(json);
  bool marked =
      expected != nullptr && expected->Mark(recorded, FactsOf(column, result.unit), result);
  if (!result.expected() && plan_.baseline) {
    result.known = plan_.baseline->Excuse(recorded);
    marked |= result.known.has_value();
  }
  if (marked) recorded = ParseResult(json = ResultJson(result));
  std::string replay;
  if (!result.request_file.empty()) {
    Strings words = UnitOf(plan_.devices[column], result.unit).command;
    if (std::ranges::any_of(words, [](const std::string& word) { return word.ends_with(".py"); }))
      words.insert(words.begin(), {"env", "PYTHONPATH=" + PythonPath(std::getenv("PYTHONPATH"))});
    words.insert(words.end(), {"--replay", writer_->folder() / result.request_file});
    replay = CommandLine(std::move(words));
  }
  const std::lock_guard lock(mutex_);
  if (delivered_[order]) return;
  writer_->Add(recorded, std::move(json));
  delivered_[order] = true;
  view_.Show(recorded, replay);
}

void Dispatcher::SkipTheRest() {
  for (size_t order = 0; writer_ != nullptr && order < due_.size(); ++order) {
    if (!due_[order]) continue;
    PreparedCase prepared(plan_.cases[order / width_], options_.data);
    Deliver(Skipped(prepared, kInterrupted), *prepared.entry(), order);
  }
}

std::string Dispatcher::Finish(const std::vector<DeviceRecord>& devices) {
  const std::lock_guard lock(mutex_);
  view_.Finish(devices);
  return failure_;
}

std::vector<DeviceRecord> Dispatcher::DeviceRecords() {
  std::vector<DeviceRecord> records;
  records.reserve(benches_.size());
  for (Bench& bench : benches_) records.push_back(bench.pool().record());
  return WithEarlier(std::move(records));
}

}  // namespace oprig
