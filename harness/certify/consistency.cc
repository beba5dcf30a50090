// Whether the same request gets the same bits, whatever came before it.
#include "harness/certify/checks.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

constexpr size_t kMostSpecimens = 400;
constexpr size_t kMostWrong = 16;
constexpr size_t kFewestSpecimens = 4;

bool SameBits(const Launch& a, const Launch& b) {
  return a.status == b.status &&
         std::ranges::equal(a.outputs, b.outputs, [](const Tensor& x, const Tensor& y) {
           return x.shape() == y.shape() && std::ranges::equal(x.bytes(), y.bytes());
         });
}

Launch Alone(Launcher& launcher, const Specimen& specimen) {
  return launcher.Attempt(specimen.graph, specimen.inputs, {});
}

// Each takes a worker of its own.
void TryWrongOnesFirst(const Subject& subject, Strings& faults) {
  const TimeLimit limit(subject.seconds);
  size_t count = 0;
  for (const Specimen& specimen : Specimens(subject, kMostWrong, Status::kMismatch)) {
    if (count++ >= kFewestSpecimens && limit.spent()) return;
    Bench fresh(subject.device, {.retry = false}, subject.interrupt);
    PreparedCase prepared(*specimen.entry, subject.data);
    if (fresh.Run(prepared).status() == Status::kPass)
      faults.push_back(specimen.id +
                       ": it is wrong after other cases, and right in a fresh worker");
  }
}

}  // namespace

CheckResult CheckRepeatability(const Subject& subject) {
  Launcher launcher(subject.device, &subject.interrupt);
  const TimeLimit limit(subject.seconds);
  CheckResult result;
  size_t count = 0;
  for (const Specimen& specimen : Specimens(subject, kMostSpecimens)) {
    if (count >= kFewestSpecimens && limit.spent()) break;
    ++count;
    const Launch first = launcher.Attempt(specimen.graph, specimen.inputs, {.keep = true});
    // What depends on the poison was never written, or was read before it was.
    const Launch second = launcher.Attempt(specimen.graph, specimen.inputs, {.poison = 0x5C});
    if (!SameBits(first, second)) {
      result.faults.push_back(specimen.id + ": a second run of one build gives other bits");
    } else if (!SameBits(first, Alone(launcher, specimen))) {
      result.faults.push_back(specimen.id + ": a second build gives other bits");
    }
  }
  // What varies is likely to be wrong, too. With one poison, what is never written does not vary.
  for (const Specimen& specimen : Specimens(subject, kMostWrong, Status::kMismatch)) {
    ++count;
    const Launch first = Alone(launcher, specimen);
    if (!SameBits(first, Alone(launcher, specimen)))
      result.faults.push_back(specimen.id + ": it is wrong, and in other bits each time");
  }
  result.done = Cat(Counted(count, "case"), ", each built twice; those that pass, also run twice");
  return result;
}

CheckResult CheckState(const Subject& subject) {
  const std::vector<Specimen> specimens = Specimens(subject, kMostSpecimens);
  CheckResult result;
  TryWrongOnesFirst(subject, result.faults);
  std::vector<Launch> forward;
  {
    Launcher launcher(subject.device, &subject.interrupt);
    const TimeLimit limit(subject.seconds / 2);
    for (const Specimen& specimen : specimens) {
      if (forward.size() >= kFewestSpecimens && limit.spent()) break;
      forward.push_back(Alone(launcher, specimen));
    }
  }
  // Backwards, and then by op: what is left over is likeliest to reach the same kernel.
  std::vector<size_t> order(2 * forward.size());
  for (size_t turn = 0; turn < order.size(); ++turn)
    order[turn] = forward.size() - 1 - turn % forward.size();
  std::ranges::stable_sort(std::span(order).last(forward.size()), {},
                           [&](size_t i) { return specimens[i].entry->op; });
  Launcher launcher(subject.device, &subject.interrupt);
  for (const size_t i : order) {
    const Specimen& specimen = specimens[i];
    if (!SameBits(forward[i], Alone(launcher, specimen))) {
      result.faults.push_back(specimen.id + ": it gives other bits after other cases");
    } else if (!specimen.other_inputs.empty()) {
      launcher.Attempt(specimen.graph, specimen.other_inputs, {.keep = true});
      if (!SameBits(forward[i], Alone(launcher, specimen)))
        result.faults.push_back(specimen.id + ": it gives other bits after a run on other data");
    }
  }
  result.done = Cat(Counted(forward.size(), "case"),
                    " in three orders and two workers, and after other data");
  return result;
}

}  // namespace oprig
