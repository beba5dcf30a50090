#include "harness/cases/trial.h"

#include <xxhash.h>

#include <algorithm>

#include "reference/evaluate.h"

namespace oprig {
namespace {

bool IsFree(const InputSource& source) { return !source.values && !source.data; }

}  // namespace

std::string_view TrialPlan::name() const {
  if (probe) return kProbeNames[static_cast<size_t>(*probe)];
  return data->name.empty() ? std::string_view("given") : data->name;
}

std::vector<Tensor> Trial::RuntimeInputs() const {
  std::vector<Tensor> tensors;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (!graph.inputs[i].constant) tensors.push_back(inputs[i].value);
  }
  return tensors;
}

std::vector<TrialPlan> PlanTrials(const Case& c, std::span<const Probe> probes) {
  std::vector<TrialPlan> plans;
  for (const DataSet& data : c.data_sets) {
    if (std::ranges::none_of(data.inputs, IsFree)) {
      plans.push_back({&data});
    } else {
      for (const Probe probe : probes) plans.push_back({&data, probe});
    }
  }
  return plans;
}

bool ShareBuild(const TrialPlan& a, const TrialPlan& b) {
  return a.data == b.data && std::ranges::none_of(a.data->inputs, [](const InputSource& source) {
           return source.constant && IsFree(source);
         });
}

std::vector<reference::Estimate> Outline(const Graph& graph, const DataSet& data) {
  std::vector<reference::Estimate> inputs;
  inputs.reserve(graph.inputs.size());
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Value& value = graph.inputs[i];
    const std::optional<Tensor>& given = data.inputs[i].values;
    inputs.push_back(
        reference::Exactly(given ? *given : Tensor(value.dtype, value.shape, nullptr)));
  }
  return inputs;
}

Trial MakeTrial(const Case& c, const TrialPlan& plan, uint64_t seed) {
  Trial trial{c.graph, Outline(c.graph, *plan.data)};
  for (size_t i = 0; i < trial.inputs.size(); ++i) {
    trial.graph.inputs[i].dtype = trial.inputs[i].dtype;
    trial.graph.inputs[i].shape = trial.inputs[i].shape();
  }
  std::vector<reference::Domain> domains;
  if (plan.probe) domains = reference::DomainsOf(trial.graph, trial.inputs);
  const reference::Random::Pair key = {XXH64(c.id.data(), c.id.size(), 0), seed};
  for (size_t i = 0; i < trial.inputs.size(); ++i) {
    const InputSource& source = plan.data->inputs[i];
    Value& value = trial.graph.inputs[i];
    if (source.data) {
      trial.inputs[i] = Generate(value, *source.data, reference::Random(key, {i, 0}));
    } else if (plan.probe && !source.values) {
      const uint64_t stream = 1 + static_cast<uint64_t>(*plan.probe);
      trial.inputs[i] =
          Generate(value, domains[i], *plan.probe, reference::Random(key, {i, stream}));
    }
    if (source.constant) value.constant = trial.inputs[i].value;
  }
  return trial;
}

}  // namespace oprig
