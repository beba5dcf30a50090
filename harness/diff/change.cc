#include "harness/diff/change.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

bool Ran(const Recorded* result) {
  return result != nullptr && result->status != Status::kSkipped &&
         result->status != Status::kUnavailable;
}

bool Failed(const Recorded& result) { return result.status > Status::kUnavailable; }

// A quantised output's noise is that of its steps and its errors together; 6.02 dB make a bit.
std::optional<double> BitsOf(const Recorded& result) {
  const RecordedFigures* figures = DriftFigures(result);
  if (figures == nullptr) return std::nullopt;
  return figures->float_snr_db ? *figures->float_snr_db / 6.02 : figures->bits;
}

// Twice the noise is one bit. Two equally good kernels differ by chance too: the logarithm of the
// ratio of their errors over n elements has a deviation of 1.44 / sqrt(n) bits, and for a small n a
// tail like 2^(-n bits). The terms put a chance alarm near 1e-5. A few large elements may outweigh
// the rest, so the worst error must also have grown against its own range.
bool LostAccuracy(const Recorded& better, const Recorded& worse, bool same_data) {
  const std::optional<double> more = BitsOf(better);
  const std::optional<double> fewer = BitsOf(worse);
  if (!more || !fewer) return false;
  const RecordedFigures& was = *DriftFigures(better);
  const RecordedFigures& is = *DriftFigures(worse);
  const auto n = static_cast<double>(std::max<int64_t>(is.elements - is.open, 1));
  const double chance = 6 / std::sqrt(n) + 10 / n;
  // With other data, the signal varies as much as the noise does.
  const double least = same_data ? 1 + chance : 2 + 2 * chance;
  return *more - *fewer > least && is.bound_used > (same_data ? 1.5 : 3) * was.bound_used;
}

bool TookLonger(const Measured& quick, const Measured& slow, double ratio) {
  // Below this, a cache or an interrupt makes the difference.
  constexpr double kShortest = 20e-6;
  return slow.median > ratio * quick.median &&
         slow.median - quick.median > std::max(kShortest, 3 * (quick.spread + slow.spread));
}

std::optional<Change> AmongPasses(const Recorded& before, const Recorded& after,
                                  const Circumstances& circumstances) {
  if (LostAccuracy(before, after, circumstances.same_data))
    return Change{ChangeKind::kDrift, circumstances.same_data};
  const auto times = TimesOf(before, after);
  if (times && TookLonger(times->first, times->second, circumstances.time_ratio))
    return Change{ChangeKind::kSlower, true};
  if (LostAccuracy(after, before, circumstances.same_data))
    return Change{ChangeKind::kMoreAccurate};
  if (times && TookLonger(times->second, times->first, circumstances.time_ratio))
    return Change{ChangeKind::kFaster};
  return std::nullopt;
}

// With other data, a fault may show on other probes and read otherwise.
bool FailsOtherwise(const Recorded& before, const Recorded& after, bool same_data) {
  if (before.status != after.status || (before.HasCause(kWeakUnit) && !after.HasCause(kWeakUnit)))
    return true;
  if (!same_data || after.status == Status::kFlaky) return false;
  const std::vector<std::string> failed = before.FailedProbes();
  const auto is_new = [&](const auto& probe) { return std::ranges::count(failed, probe) == 0; };
  if (std::ranges::any_of(after.FailedProbes(), is_new)) return true;
  if (after.status != Status::kMismatch || before.hash == after.hash) return false;
  // What is never written is wrong in somewhat more places on one night than on the next.
  constexpr int64_t kGrowth = 10;
  const bool grew = before.probe == after.probe && before.figures && after.figures &&
                    after.figures->wrong >= kGrowth * std::max<int64_t>(before.figures->wrong, 1);
  return grew || (!before.Why().empty() && !after.HasCause(before.Why()));
}

std::optional<Change> OfFailure(const Recorded* before, const Recorded& after, bool same_data) {
  const bool failed_before = before != nullptr && Failed(*before);
  if (failed_before && !FailsOtherwise(*before, after, same_data)) return std::nullopt;
  ChangeKind kind = failed_before ? ChangeKind::kOtherFailure : ChangeKind::kNewFailure;
  if (after.status == Status::kFlaky && !failed_before) kind = ChangeKind::kFlake;
  if (after.HasCause(kWeakUnit)) kind = ChangeKind::kOneUnit;
  return Change{kind, after.unexcused()};
}

std::string StatusLine(const Recorded* before, const Recorded& after) {
  std::string text =
      Cat(before != nullptr ? Name(before->status) : "absent", ", now ", Name(after.status));
  if (after.known && !after.known->fixed && !after.unexcused())
    return text + ", which is known: " + after.known->reason;
  return after.diagnosis.empty() ? text : text + ": " + Join(after.diagnosis, "; ");
}

}  // namespace

const RecordedFigures* DriftFigures(const Recorded& result) {
  for (const RecordedProbe& probe : result.probes) {
    if (probe.name != "special" && probe.status == Status::kPass && probe.figures)
      return &*probe.figures;
  }
  return nullptr;
}

Circumstances CircumstancesOf(const RunRecord& before, const RunRecord& after) {
  const bool narrowed =
      (!after.selection.empty() && after.selection != before.selection) ||
      (after.shard && (after.shard != before.shard || after.digests != before.digests));
  return {before.seed == after.seed && before.probes == after.probes,
          !narrowed && after.error.empty()};
}

std::optional<Change> Classify(const Recorded* before, const Recorded* after,
                               const Circumstances& circumstances) {
  if (after == nullptr) {
    if (circumstances.same_cases) return Change{ChangeKind::kVanished, true};
    return std::nullopt;
  }
  if (Failed(*after)) return OfFailure(before, *after, circumstances.same_data);
  if (!Ran(after))
    return Ran(before) && !after->known ? std::optional(Change{ChangeKind::kNotRun}) : std::nullopt;
  if (before == nullptr) return Change{ChangeKind::kAdded, !after->expected};
  if (after->status == Status::kPass) {
    if (before->status == Status::kPass) return AmongPasses(*before, *after, circumstances);
    if (Failed(*before)) return Change{ChangeKind::kFixed};
    const bool by_chance = before->status == Status::kInconclusive && !circumstances.same_data;
    return Ran(before) && !by_chance ? std::optional(Change{ChangeKind::kGainedSupport})
                                     : std::nullopt;
  }
  // What is open, or too wide to judge, depends on the data.
  if (after->status == Status::kInconclusive && !circumstances.same_data && after->expected)
    return std::nullopt;
  if (before->status == Status::kPass) return Change{ChangeKind::kLostSupport, !after->known};
  if (Failed(*before)) return Change{ChangeKind::kLostSupport, !after->expected};
  return std::nullopt;
}

BitComparison CompareBits(const Recorded& one, const Recorded& another) {
  BitComparison bits;
  for (size_t i = 0; i < std::min(one.probes.size(), another.probes.size()); ++i) {
    const RecordedProbe& a = one.probes[i];
    const RecordedProbe& b = another.probes[i];
    if (a.name == b.name && !a.hash.empty() && !b.hash.empty())
      (a.hash == b.hash ? bits.same : bits.other).push_back(a.name);
  }
  return bits;
}

std::optional<std::pair<Measured, Measured>> TimesOf(const Recorded& before,
                                                     const Recorded& after) {
  if (!before.timing || !after.timing) return std::nullopt;
  if (before.timing->device && after.timing->device)
    return std::pair(*before.timing->device, *after.timing->device);
  return std::pair(before.timing->run, after.timing->run);
}

std::string Describe(ChangeKind kind, const Recorded* before, const Recorded* after) {
  if (after == nullptr) return Cat(Name(before->status), ", now absent");
  if (kind == ChangeKind::kDrift || kind == ChangeKind::kMoreAccurate) {
    return fmt::format(
        "{:.1f} bits, now {:.1f}; the worst error used {:.2g} of its range, now {:.2g}",
        BitsOf(*before).value_or(0), BitsOf(*after).value_or(0), DriftFigures(*before)->bound_used,
        DriftFigures(*after)->bound_used);
  }
  if (kind == ChangeKind::kSlower || kind == ChangeKind::kFaster) {
    const auto [was, is] = TimesOf(*before, *after).value_or(std::pair<Measured, Measured>());
    return fmt::format("{} (spread {}), now {} (spread {})", ShortTime(was.median),
                       ShortTime(was.spread), ShortTime(is.median), ShortTime(is.spread));
  }
  if (kind == ChangeKind::kOtherBits) {
    const BitComparison bits = CompareBits(*before, *after);
    return Cat(Name(before->status), " and ", Name(after->status),
               bits.other.empty() ? ", so that only one gave outputs"
                                  : "; the bits differ on: " + Join(bits.other));
  }
  return StatusLine(before, *after);
}

}  // namespace oprig
