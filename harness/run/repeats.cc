#include "harness/run/repeats.h"

#include <algorithm>

#include "harness/launch/time_limit.h"

namespace oprig {
namespace {

// Empty if they are the same.
std::string Difference(const Launch& first, const Launch& later) {
  if (!later.ran()) return Cat("ended in ", Name(later.status), " (", later.reason, ")");
  if (first.outputs.size() != later.outputs.size()) return "gave another number of outputs";
  int64_t others = 0;
  int64_t all = 0;
  for (size_t i = 0; i < first.outputs.size(); ++i) {
    const Tensor& a = first.outputs[i];
    const Tensor& b = later.outputs[i];
    if (a.dtype() != b.dtype() || a.shape() != b.shape()) return "gave another type or shape";
    all += ElementCount(a.shape());
    if (std::ranges::equal(a.bytes(), b.bytes())) continue;
    const size_t size = ByteSize(a.dtype());
    for (size_t at = 0; at < a.bytes().size(); at += size)
      others +=
          std::ranges::equal(a.bytes().subspan(at, size), b.bytes().subspan(at, size)) ? 0 : 1;
  }
  return others == 0 ? "" : Cat("gave other bits in ", others, " of ", all, " elements");
}

Measured Summarised(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const size_t last = seconds.size() - 1;
  return {(seconds[last / 2] + seconds[last - last / 2]) / 2,
          seconds[last - last / 4] - seconds[last / 4]};
}

// Quick graphs get many runs, and slow ones no more than a median and a spread need.
std::optional<Timing> Timed(const Launch& first,
                            const std::function<std::optional<Launch>()>& run) {
  constexpr int kWarmUp = 3;
  constexpr size_t kFewest = 9;
  constexpr size_t kMost = 101;
  constexpr double kSeconds = 0.05;
  for (int i = 0; i < kWarmUp; ++i) {
    if (!run()) return std::nullopt;
  }
  std::vector<double> transfers;
  std::vector<double> runs;
  std::vector<double> clocks;
  for (const TimeLimit limit(kSeconds); runs.size() < (limit.spent() ? kFewest : kMost);) {
    const std::optional<Launch> launch = run();
    if (!launch) return std::nullopt;
    runs.push_back(std::max(launch->run_seconds - launch->copy_seconds, 0.0));
    transfers.push_back(std::max(launch->trip_seconds - runs.back(), 0.0));
    if (launch->device_seconds > 0) clocks.push_back(launch->device_seconds);
  }
  return Timing{std::ssize(runs), first.build_seconds, Summarised(transfers), Summarised(runs),
                clocks.empty() ? std::nullopt : std::optional(Summarised(clocks))};
}

}  // namespace

std::optional<Timing> Repeat(Launch& first, int count, bool timed, bool keep,
                             const RunAgain& again) {
  int done = 1;
  // Nothing once there is no point in going on.
  const auto run = [&](bool stay, bool compare) -> std::optional<Launch> {
    Launch later = again(stay);
    ++done;
    if (later.status == Status::kSkipped || later.status == Status::kUnavailable) {
      first = std::move(later);
      return std::nullopt;
    }
    const std::string difference = compare || !later.ran() ? Difference(first, later) : "";
    if (difference.empty()) return later;
    first.status = Status::kFlaky;
    first.reason = Cat("run ", done, " on the same build and data ", difference);
    first.log += later.log;
    first.unsteady = true;
    return std::nullopt;
  };
  const std::optional<Timing> timing =
      timed ? Timed(first, [&] { return run(true, false); }) : std::nullopt;
  if (timed && !timing) return timing;
  // The last run may release the graph, and so is never one that is timed.
  for (int left = std::max(count - 1, 1); left > 0 && run(left > 1 || keep, count > 1);) --left;
  return timing;
}

}  // namespace oprig
