#include "harness/hunt/shrink/shrink.h"

#include <algorithm>
#include <utility>

#include "harness/cases/literal_text.h"
#include "harness/hunt/shrink/passes.h"

namespace oprig::hunt {
namespace {

using Pass = void (*)(Search&);

void CutChain(Search& search) {
  if (!search.best().custom) CutNodes(search);
  DropQuantisation(search);
}

void Repeat(Search& search, std::initializer_list<Pass> passes) {
  for (int before = -1; std::exchange(before, search.steps()) != search.steps();) {
    for (const Pass pass : passes) pass(search);
  }
}

void ShrinkForm(Search& search) {
  Repeat(search, {ShrinkSizes, DropOptions, ShortenEquation, DropAxes, SimplifySettings,
                  SimplifyTypes, CutChain});
}

// Plain data goes with other sizes and settings, which zeros would not.
void DropNeeds(Search& search) {
  search.thorough = true;
  for (const Pass pass : {DropOptions, SimplifySettings, SimplifyTypes}) pass(search);
  search.thorough = false;
}

void AddShapeTexts(const Case& c, Strings& texts) {
  size_t listed = 0;
  for (const size_t i : DataInputs(c)) {
    const Value& input = c.graph.inputs[i];
    const reference::Port& port = PortOf(c, i);
    listed += port.variadic ? 1 : 0;
    // One element, in more axes than the op asks for. The other inputs' ranks follow the first's.
    const bool by_rank = i == 0 && std::ssize(input.shape) > std::max(port.min_rank, 1);
    if ((ElementCount(input.shape) > 1 || by_rank) && input.dims.empty())
      texts.push_back(Cat(LabelOf(c, i), " of shape ", ToString(input.shape)));
  }
  if (listed > 1 && c.graph.nodes.size() == 1 && !c.custom) texts.push_back(Cat(listed, " inputs"));
}

}  // namespace

std::string Shrunk::NeedsText() const {
  Strings texts;
  if (const Graph& graph = failure.c.graph; graph.nodes.size() > 1 && !failure.c.custom)
    texts.push_back(Cat("a chain of ", graph.nodes.size(), " nodes"));
  for (const Trait& trait : needs) {
    if (!trait.text.empty()) texts.push_back(trait.text);
  }
  for (const Setting& setting : SettingsOf(failure.c)) {
    const auto plain = [](Number x) { return x == 0 || x == 1; };
    const auto says = [&](const std::string& text) {
      return text.starts_with(setting.name + " = ");
    };
    if (setting.axial() || std::ranges::all_of(setting.numbers, plain) ||
        std::ranges::any_of(texts, says))
      continue;
    const Shape shape = setting.list ? Shape{std::ssize(setting.numbers)} : Shape{};
    std::erase(texts, "the input " + setting.name);
    texts.push_back(setting.name + " = " +
                    ValuesText(FromNumbers(setting.whole ? DType::kInt64 : DType::kFloat32, shape,
                                           setting.numbers)));
  }
  AddShapeTexts(failure.c, texts);
  if (needs_values) texts.emplace_back("these values");
  if (texts.empty()) return "needs nothing but the op";
  const std::string last = texts.back();
  texts.pop_back();
  const std::string list = texts.empty() ? last : Join(texts) + " and " + last;
  return finished ? "needs " + list : "the time ran out before it was clear that it needs " + list;
}

bool Reproduces(const Station& station, Failure& failure, const TimeLimit& deadline) {
  // A fault that shows in 1% of the runs is then seen again 19 times in 20.
  constexpr int kMostRuns = 300;
  constexpr int kEnoughFailures = 6;
  const TimeLimit brief(0.05);
  int failures = 0;
  int runs = 0;
  while (runs < kMostRuns && failures < kEnoughFailures && !deadline.spent()) {
    const Outcome outcome =
        station.Run(failure.c, {.runs = kMostRuns - runs, .deadline = &deadline});
    runs += outcome.runs;
    if (outcome.Showing(failure.symptom) != nullptr) {
      ++failures;
      failure.result = outcome.result;
    }
    if (outcome.symptoms.empty()) break;
    // Where runs are dear, once more has to do.
    if (failures == runs && failure.runs == 1 && brief.spent()) break;
    // It fails every time, and not in this way.
    if (failures == 0 && runs >= kEnoughFailures && outcome.runs == 1) break;
  }
  // So many runs miss the fault one time in seven, and a step that is missed is tried again later.
  if (failures > 0)
    failure.runs = failures == runs ? 1 : std::min(2 * runs / failures + 1, kMostRuns);
  return failures > 0;
}

Shrunk Shrink(const Station& station, Failure failure, const TimeLimit& deadline,
              const std::function<bool(const Failure&)>& is_old) {
  const size_t nodes = failure.c.graph.nodes.size();
  const std::string word = failure.symptom.word;
  Search search(station, std::move(failure), deadline, is_old != nullptr);
  Shrunk shrunk;
  Traits versions;
  try {
    CutChain(search);
    UsePlainData(search);
    const Failure& now = search.failure();
    const bool other = now.c.graph.nodes.size() != nodes || now.symptom.word != word;
    if (is_old && other && is_old(now)) throw Search::Over();
    ShrinkForm(search);
    UsePlainData(search);
    SpreadValues(search);
    for (int before = -1; std::exchange(before, search.steps()) != search.steps();) {
      Repeat(search, {ShrinkForm, SimplifyValues});
      before = search.steps();
      versions = TryVersions(search);
      DropNeeds(search);
    }
    const Traits traits = TraitsOf(search.best());
    const Case plain = WithPlainData(search.best());
    shrunk.needs_values =
        Includes(TraitsOf(plain), traits) && search.Ask(plain) == Search::Answer::kPasses;
    shrunk.finished = true;
  } catch (const Search::Over&) {
    versions.clear();
  }
  shrunk.failure = search.failure();
  shrunk.needs = TraitsOf(search.best());
  if (shrunk.failure.threaded) Add(shrunk.needs, MoreThreads());
  for (Trait& trait : versions) Add(shrunk.needs, std::move(trait));
  shrunk.asked = search.asked();
  return shrunk;
}

}  // namespace oprig::hunt
