#include "harness/hunt/schedule.h"

#include <algorithm>

#include "reference/registry.h"

namespace oprig::hunt {
namespace {

// A feature that begins so means the same for every op.
constexpr char kShared = '*';

}  // namespace

Schedule::Schedule(const Strings& ops, uint64_t seed) {
  reference::Random random({seed, 0});
  for (const std::string& op : ops) {
    const reference::Signature& latest = reference::VersionsOf(op).back();
    const auto parts = static_cast<double>(latest.attrs.size() + latest.inputs.size());
    // The first turns go by the seed, as a slow device may never get through the ops.
    arms_.push_back({.breadth = std::clamp(parts, 1.5, 5.0), .spent = 1e-6 * random.Unit()});
  }
}

Schedule::Turn Schedule::Next() {
  const std::lock_guard lock(mutex_);
  const auto arm = std::ranges::min_element(arms_, {}, [](const Arm& a) {
    // A few accepted cases in a hundred earn the whole share, as Refusals then finds more.
    const double welcome = std::min(1.0, (10 * a.accepted + 1) / (a.asked + 1));
    return a.spent / (a.breadth * (1 + std::min(a.faults, 4) / 2.0) * welcome);
  });
  // So that other threads turn to other ops meanwhile.
  arm->spent += 1e-5;
  return {static_cast<size_t>(arm - arms_.begin()), arm->draws++};
}

void Schedule::Charge(size_t op, double seconds) {
  const std::lock_guard lock(mutex_);
  arms_[op].spent += seconds;
  spent_ += seconds;
}

double Schedule::spent() const {
  const std::lock_guard lock(mutex_);
  return spent_;
}

void Schedule::NoteFault(size_t op) {
  const std::lock_guard lock(mutex_);
  ++arms_[op].faults;
}

void Schedule::NoteAnswer(size_t op, bool refused) {
  const std::lock_guard lock(mutex_);
  ++arms_[op].asked;
  arms_[op].accepted += refused ? 0 : 1;
}

Strings Refusals::FeaturesOf(const Case& form) {
  const Graph& graph = form.graph;
  Strings features = {Cat(kShared, "opset ", graph.opset),
                      Cat(kShared, "layouts ", graph.HasLayouts()),
                      Cat(kShared, "chain ", graph.nodes.size() > 1)};
  std::string types = Cat(SignatureOf(form, graph.nodes[0]).version);
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Value& input = graph.inputs[i];
    const std::string type = Cat(input.quant ? "quantised " : "", input.dtype);
    if (i == 0) {
      types += type;
      features.push_back(kShared + type);
      features.push_back(Cat(kShared, "quantised ", graph.IsQuantised()));
    }
    features.push_back(input.name + " " + type);
    features.push_back(Cat(input.name, " rank ", input.shape.size()));
    features.push_back(Cat(input.name, " constant ", Sources(form)[i].constant));
  }
  features.push_back(types);
  for (const Node& node : std::span(graph.nodes).subspan(1))
    features.push_back(Cat(kShared, "then ", node.op));
  for (const Trait& trait : TraitsOf(form)) features.push_back(trait.word);
  return features;
}

double Refusals::Worth(const std::string& op, const Strings& features) const {
  const std::lock_guard lock(mutex_);
  double worth = 1;
  for (const std::string& scope : {op, std::string()}) {
    const auto records = records_.find(scope);
    if (records == records_.end()) continue;
    // Among all ops it takes more to judge a feature, as a few may be the only ones that take it.
    const double doubt = scope.empty() ? 10 : 1;
    const Record& all = records->second.at("");
    const double usual = all.accepted / all.asked;
    for (const std::string& feature : features) {
      const auto record = records->second.find(feature);
      if (record == records->second.end() || usual == 0) continue;
      const auto [asked, accepted] = record->second;
      const double rate = (accepted + doubt * usual) / (asked + doubt);
      // What this op has been seen to take needs no help from the others.
      const auto own = records_.find(op);
      if (scope.empty() && own != records_.end() && own->second.contains(feature) &&
          own->second.at(feature).accepted > 0)
        continue;
      worth = std::min(worth, 2 * rate / usual);
    }
  }
  return worth;
}

void Refusals::Note(const std::string& op, const Strings& features, bool refused) {
  const std::lock_guard lock(mutex_);
  const auto note = [&](Record& record) {
    ++record.asked;
    record.accepted += refused ? 0 : 1;
  };
  note(records_[op][""]);
  note(records_[""][""]);
  for (const std::string& feature : features) {
    note(records_[op][feature]);
    if (feature[0] == kShared) note(records_[""][feature]);
  }
}

}  // namespace oprig::hunt
