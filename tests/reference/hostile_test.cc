// Uses of every op that are valid but for one or two seeded changes. The reference answers each, or
// names the rule that it breaks. Under the sanitize preset this also shows that it stays in bounds.
#include <gtest/gtest.h>

#include <cstdlib>

#include "harness/cases/trial.h"
#include "reference/registry.h"
#include "tests/reference/one_op.h"

namespace oprig {
namespace {

using reference::Random;
using reference::Signature;

template <typename T>
T OneOf(Random& random, const std::vector<T>& choices) {
  return choices[random.Below(choices.size())];
}

// Small, or too large for any tensor: sizes in between are valid, and only slow.
int64_t OddInteger(Random& random) {
  if (random.Chance(0.7)) return random.Between(-5, 9);
  return OneOf<int64_t>(
      random, {INT32_MAX, INT32_MIN, int64_t{1} << 32, int64_t{1} << 62, INT64_MAX, INT64_MIN});
}

float OddFloat(Random& random) {
  return static_cast<float>(
      OneOf<double>(random, {0, -1, 0.3, 1e-30, 1e30, -1e30, kInf, -kInf, kNaN}));
}

template <typename List, typename Odd>
void Disturb(List& list, Random& random, const Odd& odd) {
  if (list.empty() || random.Chance(0.2)) return list.push_back(odd(random));
  if (random.Chance(0.2)) return list.pop_back();
  list[random.Below(list.size())] = odd(random);
}

void DisturbAttribute(const Signature& signature, Node& node, Random& random) {
  using reference::AttrType;
  const reference::Attr attr = OneOf(random, signature.attrs);
  const std::string name(attr.name);
  if (random.Chance(0.1) || attr.type == AttrType::kTensor) {
    node.attrs.erase(name);
  } else if (attr.type == AttrType::kIntList) {
    Disturb(std::get<Ints>(node.attrs.emplace(name, Ints()).first->second), random, OddInteger);
  } else if (attr.type == AttrType::kFloatList) {
    Disturb(std::get<Floats>(node.attrs.emplace(name, Floats()).first->second), random, OddFloat);
  } else if (attr.type == AttrType::kStringList) {
    Disturb(std::get<Strings>(node.attrs.emplace(name, Strings()).first->second), random,
            [](Random&) { return "Elu"; });
  } else if (attr.type == AttrType::kFloat) {
    node.attrs[name] = OddFloat(random);
  } else if (!attr.choices.empty()) {
    node.attrs[name] = OneOf(random, attr.choices);
  } else if (attr.type == AttrType::kString) {
    Disturb(std::get<std::string>(node.attrs.emplace(name, "").first->second), random,
            [](Random& r) {
              return OneOf<char>(r, {'a', 'i', 'Z', '.', ',', '-', '>', ' '});
            });
  } else {
    node.attrs[name] = attr.flag ? random.Between(0, 1) : OddInteger(random);
  }
}

// Gives it values, one of which is odd; the others are those that it had, or 1.
void DisturbValues(Value& input, Random& random) {
  if (input.constant && input.shape.size() == 1 && random.Chance(0.3))
    input.shape[0] = random.Between(0, input.shape[0] + 1);
  std::vector<double> values = input.constant ? ToDoubles(*input.constant) : std::vector<double>();
  for (double& value : values)
    value = IsFloat(input.dtype) ? value : std::clamp(value, -99.0, 99.0);
  values.resize(ElementCount(input.shape), 1);
  Tensor& tensor = input.constant.emplace(FromDoubles(input.dtype, input.shape, values));
  if (values.empty()) return;
  const int64_t at = random.Between(0, tensor.size() - 1);
  if (IsFloat(input.dtype)) {
    WriteElements(std::vector<double>{OddFloat(random)}, at, tensor);
  } else {
    WriteElements(std::vector<WideInt>{input.dtype == DType::kBool ? 0 : OddInteger(random)}, at,
                  tensor);
  }
}

void DisturbGraph(const Signature& signature, Graph& graph, Random& random) {
  Node& node = graph.nodes.front();
  const uint64_t kind = random.Below(10);
  if (kind < 3 && !signature.attrs.empty()) return DisturbAttribute(signature, node, random);
  if (kind == 3 && node.outputs.size() < signature.outputs.size()) {
    graph.outputs.push_back({node.outputs.emplace_back(Cat("more_", node.outputs.size()))});
    return;
  }
  if (graph.inputs.empty()) return;
  const auto input = graph.inputs.begin() + random.Between(0, std::ssize(graph.inputs) - 1);
  if (kind == 4) {
    std::ranges::replace(node.inputs, input->name, std::string());
    graph.inputs.erase(input);
  } else if (kind < 7) {
    DisturbValues(*input, random);
  } else {
    Disturb(input->shape, random, [](Random& r) { return r.Between(0, 4); });
    if (input->constant) DisturbValues(*input, random);
  }
}

// Whether the reference took it.
bool Try(const Signature& signature, uint64_t seed) {
  Random random({seed, 1});
  Graph graph = reference::Draw(signature, seed);
  for (int64_t changes = random.Between(1, 2); changes > 0; --changes)
    DisturbGraph(signature, graph, random);
  const Numerics narrow{.compute = kFloat16Format, .flush_subnormals = true, .nan = false};
  try {
    Trial trial = TrialOf(graph, seed, static_cast<Probe>(seed % kProbeNames.size()));
    const reference::Evaluation result =
        reference::Evaluate(trial.graph, trial.inputs, random.Chance(0.2) ? narrow : Numerics{});
    for (const reference::Estimate& y : result.outputs) {
      if (!y.radius) continue;
      EXPECT_EQ(y.radius->shape(), y.shape());
      EXPECT_TRUE(std::ranges::all_of(ToDoubles(*y.radius), [](double r) { return r >= 0; }));
    }
    return true;
  } catch (const InvalidInput&) {
    return false;
  } catch (const Unsupported&) {
    return false;
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
    return false;
  }
}

// OPRIG_SEEDS asks for a longer run, and OPRIG_OP for one op, with each seed printed.
TEST(Hostile, UsesAreAnsweredOrRefusedWithARule) {
  const char* asked = std::getenv("OPRIG_SEEDS");
  const char* only = std::getenv("OPRIG_OP");
  const uint64_t seeds = asked != nullptr ? std::stoull(asked) : 200;
  int64_t taken = 0;
  int64_t refused = 0;
  for (const Signature& signature : reference::AllSignatures()) {
    if (only != nullptr && signature.op->name != only) continue;
    for (uint64_t seed = 0; seed < seeds; ++seed) {
      const std::string where = Cat(signature.op->name, "-", signature.version, ", seed ", seed);
      SCOPED_TRACE(where);
      if (only != nullptr) std::cerr << where << '\n';
      ++(Try(signature, seed) ? taken : refused);
    }
  }
  EXPECT_GT(taken, 0);
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace oprig
