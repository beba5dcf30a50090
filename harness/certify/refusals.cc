// Whether a bridge declines what it lacks: with a reason, and without failing or making it up.
#include "harness/certify/checks.h"
#include "harness/report/terminal_text.h"

namespace oprig {
namespace {

// The specimen's op under a name that nothing has, and under its own name in another domain.
void TryUnknownOps(const Subject& subject, Strings& faults) {
  const std::vector<Specimen> specimens = Specimens(subject, 8);
  const auto plain = std::ranges::find_if(specimens, [](const Specimen& s) {
    return s.graph.nodes.size() == 1 && s.graph.onnx.empty();
  });
  if (plain == specimens.end()) return;
  Launcher launcher(subject.device, &subject.interrupt);
  for (const std::string& op : {std::string("NoSuchOp"), plain->graph.nodes[0].op}) {
    Graph graph = plain->graph;
    Node& node = graph.nodes[0];
    node.op = op;
    node.domain = "oprig.nowhere";
    node.version = 1;
    const Launch launch = launcher.Attempt(graph, plain->inputs, {});
    if (launch.status == Status::kUnsupported) continue;
    faults.push_back(Cat("the made-up op ", node.domain, ".", op, " is not refused: ",
                         launch.ran() ? "it runs" : Cat(Name(launch.status), ": ", launch.reason)));
  }
}

}  // namespace

CheckResult CheckRefusals(const Subject& subject) {
  // With fewer, they may all have met one fault of the runtime.
  constexpr int64_t kTelling = 8;
  CheckResult result;
  TryUnknownOps(subject, result.faults);
  std::map<std::string, Summary> by_op;
  std::map<std::string, const Observation*> failures;
  int64_t refusals = 0;
  for (const Observation& seen : subject.survey) {
    const Status status = seen.verdict.status;
    by_op[seen.op].Add(status);
    if (status == Status::kError || status == Status::kCrash) failures.emplace(seen.op, &seen);
    if (status != Status::kUnsupported) continue;
    ++refusals;
    if (Join(seen.verdict.diagnosis, "").empty())
      result.faults.push_back(seen.entry->id + ": it is refused with no reason");
  }
  for (const auto& [op, seen] : failures) {
    const Summary& counts = by_op[op];
    const int64_t failed = counts[Status::kError] + counts[Status::kCrash];
    if (failed < counts.judged()) continue;
    (failed >= kTelling ? result.faults : result.notes)
        .push_back(Cat(op.empty() ? "a chain" : op, " fails whenever it is not refused, as in ",
                       seen->entry->id, ": ", Join(seen->verdict.diagnosis, "; ")));
  }
  result.done = Cat(Counted(refusals, "refusal"), ", and two made-up ops");
  return result;
}

}  // namespace oprig
