// RNN, GRU and LSTM.
#include "reference/definition/op.h"
#include "reference/recurrent/unrolling.h"

namespace oprig::reference {
namespace {

// Only X has special values: one in a weight would spread to every output. R has a third of the
// usual variance, as training starts from, so that errors die away and do not feed on themselves.
Domain RecurrentDomain(Call& call, size_t input) {
  enum : uint8_t { kX, kW, kR, kB, kLengths };
  const Estimate& x = call.Input("X");
  const int64_t steps = x.dim(IsBatchFirst(call) ? 1 : 0);
  if (input == kX) {
    Domain domain = Domain::Data(steps * x.dim(2), x.dim(2));
    domain.large = 2;
    return domain;
  }
  if (input == kW || input == kR) {
    Domain domain = Domain::Weights(input == kW ? x.dim(2) : 3 * call.Input("R").dim(2));
    domain.special = false;
    // About two whole weights in a row of W, and one in R, so that few gates saturate.
    domain.exact_partner = 384;
    domain.exact_max = 1;
    return domain;
  }
  if (input == kLengths) return Domain::Indices(std::min<int64_t>(steps, 1), steps);
  Domain domain = input == kB ? Domain::Tame(-0.25, 0.25) : Domain::Tame(-0.5, 0.5);
  domain.exact_max = 1;
  return domain;
}

void DrawRecurrent(Draft& draft, const Network& network) {
  const int64_t directions = draft.MaybeChoice("direction") == "bidirectional" ? 2 : 1;
  const bool batch_first = draft.MaybeFlag("layout");
  const int64_t steps = std::min<int64_t>(draft.Dim(), 9);
  const int64_t batch = std::min<int64_t>(draft.Dim(), 5);
  const int64_t width = draft.Dim();
  const int64_t units = draft.Length();
  const int64_t rows = network.gates * units;
  const auto with_batch = [&](int64_t outer, int64_t inner) {
    return batch_first ? Shape{batch, outer, inner} : Shape{outer, batch, inner};
  };
  draft.Input("X", with_batch(steps, width));
  draft.Input("W", {directions, rows, width});
  draft.Input("R", {directions, rows, units});
  if (draft.Chance(0.7)) draft.Input("B", {directions, 2 * rows});
  if (draft.Chance(0.4)) draft.Input("sequence_lens", {batch});
  for (const std::string_view state : network.states) {
    if (draft.Chance(0.5)) draft.Input(state, with_batch(directions, units));
  }
  if (draft.HasInput("P") && draft.Chance(0.4)) draft.Input("P", {directions, 3 * units});
  if (draft.Chance(0.9)) draft.Set("hidden_size", units);
  if (draft.Chance(0.25)) draft.Set("clip", draft.Pick({0.5F, 1.5F, 3.0F}));
  const int64_t period = std::ssize(network.activations);
  if (draft.Chance(0.5)) DrawGateFunctions(draft, directions * period, period);
  draft.MaybeFlag("linear_before_reset");
  draft.MaybeFlag("input_forget");
  draft.Outputs(1 + draft.Below(1 + network.states.size()));
}

Op Define(std::string_view name, const Network& network, std::vector<Attr> own_attrs) {
  Op op{
      .name = name,
      .versions = {7, 14, 22},
      .types = FloatTypes(22),
      .inputs = {Port("X", "T").Rank(3), Port("W", "T").Rank(3), Port("R", "T").Rank(3),
                 Port("B", "T").Rank(2).Optional(), Port("sequence_lens", "T1").Rank(1).Optional(),
                 Port("initial_h", "T").Rank(3).Optional()},
      .outputs = {Port("Y", "T").Optional(), Port("Y_h", "T").Optional()},
      .attrs = std::move(own_attrs),
      .draw = [network](Draft& draft) { DrawRecurrent(draft, network); },
      .domain = RecurrentDomain,
      .formula = [network](Call& call) { return Unrolled(call, network); }};
  op.types.push_back({"T1", {DType::kInt32}});
  op.attrs.insert(op.attrs.end(),
                  {{"activation_alpha", AttrType::kFloatList},
                   {"activation_beta", AttrType::kFloatList},
                   {"clip", AttrType::kFloat},
                   Attr::Choice("direction", {"forward", "reverse", "bidirectional"}),
                   {"hidden_size", AttrType::kInt},
                   Attr::Flag("layout").Since(14)});
  return op;
}

}  // namespace

Ops RecurrentOps() {
  const Attr activations("activations", AttrType::kStringList);
  Op lstm = Define("LSTM", {4, {"Sigmoid", "Tanh", "Tanh"}, {"initial_h", "initial_c"}, LstmCell},
                   {activations, Attr::Flag("input_forget")});
  lstm.inputs.insert(lstm.inputs.end(), {Port("initial_c", "T").Rank(3).Optional(),
                                         Port("P", "T").Rank(2).Optional()});
  lstm.outputs.push_back(Port("Y_c", "T").Optional());
  return {Define("RNN", {1, {"Tanh"}, {"initial_h"}, RnnCell},
                 {Attr("activations", Attribute(Strings{"Tanh", "Tanh"}))}),
          Define("GRU", {3, {"Sigmoid", "Tanh"}, {"initial_h"}, GruCell},
                 {activations, {"linear_before_reset", 0}}),
          lstm};
}

}  // namespace oprig::reference
