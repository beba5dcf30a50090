// Times the reference and the judge alone. It answers each line on standard input with CPU seconds:
//   evaluate ID   one evaluation of a case, ranges included, on the random probe's data
//   judge ID      the verdict, figures and sketch for that case's values, rounded to its type
//   gemm N        Eigen's product of two N x N matrices of doubles, as the reference builds it
#include <algorithm>
#include <ctime>
#include <iostream>

#include "core/elements.h"
#include "harness/cases/catalog.h"
#include "harness/cases/trial.h"
#include "harness/judge/sketch.h"
#include "reference/bounded/gemm.h"

namespace oprig {
namespace {

template <typename Work>
double CpuSeconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double TimeGemm(int64_t n) {
  reference::Random random({});
  std::vector<double> a(n * n);
  std::vector<double> b(n * n);
  std::vector<double> product(n * n);
  for (auto* factor : {&a, &b}) std::ranges::generate(*factor, [&] { return random.Unit() - 0.5; });
  return CpuSeconds([&] { reference::PlainProduct(n, n, n, a.data(), b.data(), product.data()); });
}

class TimedCase {
 public:
  explicit TimedCase(const Case& c)
      : trial_(MakeTrial(c, PlanTrials(c, std::array{Probe::kRandom}).front(), 0)) {}

  double TimeReference() {
    return CpuSeconds([&] { reference::Evaluate(trial_.graph, trial_.inputs, {}); });
  }

  double TimeJudge() {
    if (outputs_.empty()) {
      expected_ = reference::Evaluate(trial_.graph, trial_.inputs, {});
      for (const reference::Estimate& y : expected_.outputs)
        outputs_.push_back(FromDoubles(y.dtype, y.shape(), ToDoubles(y.value)));
    }
    const Question question{trial_.graph, trial_.inputs};
    return CpuSeconds([&] {
      const Verdict verdict = Judge(question, expected_, outputs_);
      Require(verdict.status == Status::kPass, "the reference's own values did not pass");
      Sketch().Add({}, question, expected_, outputs_, verdict);
    });
  }

 private:
  Trial trial_;
  reference::Evaluation expected_;
  std::vector<Tensor> outputs_;
};

void Serve(const std::string& file) {
  const std::vector<CaseEntry> entries = FindCases({file}, {}, {}).All();
  std::string held;
  std::optional<TimedCase> timed;
  for (std::string command, id; std::cin >> command >> id;) {
    if (command == "gemm") {
      std::cout << TimeGemm(std::stoll(id)) << '\n' << std::flush;
      continue;
    }
    Require(command == "evaluate" || command == "judge", "there is no command ", command);
    if (!timed || id != held) {
      const auto entry = std::ranges::find(entries, held = id, &CaseEntry::id);
      Require(entry != entries.end(), "there is no case ", id);
      timed.emplace(entry->load());
    }
    std::cout << (command == "judge" ? timed->TimeJudge() : timed->TimeReference()) << '\n'
              << std::flush;
  }
}

}  // namespace
}  // namespace oprig

int main(int argc, char** argv) {
  try {
    oprig::Require(argc == 2, "usage: reference-timer CASES.yaml");
    oprig::Serve(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
