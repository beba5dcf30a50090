// Times the reference alone. For each case id on standard input it answers with the CPU seconds of
// one evaluation, ranges included, on the random probe's data.
#include <algorithm>
#include <ctime>
#include <iostream>

#include "harness/cases/catalog.h"
#include "harness/cases/trial.h"

namespace oprig {
namespace {

void Serve(const std::string& file) {
  const std::vector<CaseEntry> entries = FindCases({file}, {}, {}).All();
  std::string held;
  Trial trial;
  for (std::string id; std::getline(std::cin, id);) {
    if (id != held) {
      const auto entry = std::ranges::find(entries, held = id, &CaseEntry::id);
      Require(entry != entries.end(), "there is no case ", id);
      const Case loaded = entry->load();
      trial = MakeTrial(loaded, PlanTrials(loaded, std::array{Probe::kRandom}).front(), 0);
    }
    const std::clock_t start = std::clock();
    reference::Evaluate(trial.graph, trial.inputs, {});
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << '\n' << std::flush;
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
