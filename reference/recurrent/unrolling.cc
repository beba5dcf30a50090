#include "reference/recurrent/unrolling.h"

#include <algorithm>

#include "core/elements.h"
#include "reference/bounded/elementwise.h"
#include "reference/moves.h"
#include "reference/slices.h"

namespace oprig::reference {
namespace {

void RequireShape(const Call& call, std::string_view input, const Shape& shape) {
  if (!call.Has(input)) return;
  Require(call.Input(input).shape() == shape, "'", input, "' must have shape ", ToString(shape),
          ", but has ", ToString(call.Input(input).shape()));
}

// Works with time or direction as the first axis, and batch as the second.
class Unrolling {
 public:
  Unrolling(Call& call, const Network& network)
      : call_(call),
        network_(network),
        x_(Reordered(call.Input("X"))),
        steps_(x_.dim(0)),
        batch_(x_.dim(1)),
        units_(call.Input("R").dim(2)),
        directions_(call.Text("direction") == "bidirectional" ? 2 : 1),
        functions_(ReadGateFunctions(call, network.activations, directions_)),
        feedback_(steps_ > 1 && call.Input("R").origin == Origin::kZeroMean ? Feedback::kQuadrature
                                                                            : Feedback::kLinear) {
    CheckRules();
    call.Resolve("hidden_size", units_);
    lengths_ = call.Has("sequence_lens")
                   ? ToInts(Steering(call.Input("sequence_lens"), "sequence_lens"))
                   : Ints(batch_, steps_);
    for (const int64_t length : lengths_) {
      Require(length >= 0 && length <= steps_, "'sequence_lens' has ", length,
              ", which is not from 0 to ", steps_);
    }
  }

  Outputs Run(bool clips_cell) const {
    std::vector<Outputs> parts(1 + network_.states.size());
    for (int64_t direction = 0; direction < directions_; ++direction) {
      const Outputs histories = Histories(direction, clips_cell);
      parts[0].push_back(EveryStep(histories[0], direction));
      for (size_t i = 0; i < histories.size(); ++i) parts[1 + i].push_back(LastStep(histories[i]));
    }
    const Estimate y = Concatenated(parts[0], 1);
    Outputs outputs = {IsBatchFirst(call_) ? Transposed(y, {2, 0, 1, 3}) : y};
    for (size_t i = 1; i < parts.size(); ++i)
      outputs.push_back(Reordered(Concatenated(parts[i], 0)));
    return outputs;
  }

 private:
  Estimate Reordered(const Estimate& x) const {
    return IsBatchFirst(call_) ? Transposed(x, {1, 0, 2}) : x;
  }

  void CheckRules() const {
    const int64_t hidden = call_.Has("hidden_size") ? call_.Int("hidden_size") : units_;
    Require(hidden == units_, "'hidden_size' is ", hidden, ", but R's last dimension is ", units_);
    Require(!call_.Has("clip") || call_.Float("clip") >= 0, "'clip' must not be negative");
    const int64_t rows = network_.gates * units_;
    RequireShape(call_, "W", {directions_, rows, x_.dim(2)});
    RequireShape(call_, "R", {directions_, rows, units_});
    RequireShape(call_, "B", {directions_, 2 * rows});
    RequireShape(call_, "P", {directions_, 3 * units_});
    RequireShape(call_, "sequence_lens", {batch_});
    Shape state = {directions_, batch_, units_};
    if (IsBatchFirst(call_)) std::swap(state[0], state[1]);
    for (const std::string_view name : network_.states) RequireShape(call_, name, state);
    ElementCount(Shape{steps_, directions_, batch_, units_});
  }

  // The time that a sequence is at after `step` steps, and the other way round.
  int64_t Turned(int64_t step, int64_t sequence, int64_t direction) const {
    const bool backward = direction == 1 || call_.Text("direction") == "reverse";
    return backward && step < lengths_[sequence] ? lengths_[sequence] - 1 - step : step;
  }

  // X in the order of the steps. Padding is never read: a sequence that has ended gets its first
  // input again, and what comes of that is not used.
  Estimate InputsByStep(int64_t direction) const {
    Ints rows(steps_ * batch_);
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
      const int64_t sequence = i % batch_;
      const int64_t time =
          i / batch_ < lengths_[sequence] ? Turned(i / batch_, sequence, direction) : 0;
      rows[i] = time * batch_ + sequence;
    }
    return Taken(Reshaped(x_, {steps_ * batch_, x_.dim(2)}), 0, rows);
  }

  Bounded Zeros() const { return Expanded(Constant(call_.arithmetic(), 0), batch_, units_); }

  Bounded InitialState(std::string_view name, int64_t direction) const {
    if (!call_.Has(name)) return Zeros();
    return WithMargin(feedback_, Settled(Load(call_.arithmetic(), Reordered(call_.Input(name)),
                                              direction * batch_ * units_, batch_, units_)));
  }

  // Variant: between steps, a state is kept in the tensors' type.
  Bounded Kept(const Bounded& state) const {
    const auto store = [&](const Bounded& x) { return RoundedTo(x, x_.dtype); };
    const bool narrower = !FormatOf(x_.dtype).Holds(call_.arithmetic().compute);
    return narrower ? WithMargin(feedback_, store, state) : Settled(state);
  }

  // For each state, its rows before the first step and after each one. The former are for sequences
  // of no steps, which may give their initial state or zero.
  Outputs Histories(int64_t direction, bool clips_cell) const {
    const int64_t size = batch_ * units_;
    std::vector<Collector> histories;
    State state;
    for (const std::string_view name : network_.states) {
      state.push_back(InitialState(name, direction));
      histories.emplace_back(x_.dtype, Shape{(steps_ + 1) * batch_, units_});
      histories.back().Put(Either(state.back(), Zeros()), 0);
    }
    if (size > 0) {
      const size_t count = network_.activations.size();
      const Layer layer{call_, direction, feedback_,
                        std::span(functions_).subspan(direction * count, count), clips_cell};
      const Cell cell = network_.cell(layer);
      const Estimate inputs = InputsByStep(direction);
      const int64_t width = x_.dim(2);
      for (int64_t step = 0; step < steps_; ++step) {
        state = cell(Load(call_.arithmetic(), inputs, step * batch_ * width, batch_, width), state);
        for (size_t i = 0; i < state.size(); ++i) {
          histories[i].Put(state[i], (step + 1) * size);
          state[i] = Kept(state[i]);
        }
      }
    }
    Outputs finished;
    for (Collector& history : histories) finished.push_back(std::move(history).Finish());
    return finished;
  }

  Estimate EveryStep(const Estimate& history, int64_t direction) const {
    Ints rows(units_ > 0 ? steps_ * batch_ : 0, history.dim(0));
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
      const int64_t sequence = i % batch_;
      if (i / batch_ < lengths_[sequence]) {
        rows[i] = (1 + Turned(i / batch_, sequence, direction)) * batch_ + sequence;
      } else {
        call_.arithmetic().NoteOpen("what Y holds after the end of a sequence is not stated");
      }
    }
    const auto number = [](double v) { return FromDoubles(DType::kFloat64, {}, std::array{v}); };
    const bool padded = std::ranges::count(rows, history.dim(0)) > 0;
    const Estimate all =
        padded ? Extended(history, 0, {x_.dtype, number(0), number(kInf)}) : history;
    return Reshaped(Taken(all, 0, rows), {steps_, 1, batch_, units_});
  }

  Estimate LastStep(const Estimate& history) const {
    Ints rows(batch_);
    for (int64_t i = 0; i < batch_; ++i) rows[i] = lengths_[i] * batch_ + i;
    return Reshaped(Taken(history, 0, rows), {1, batch_, units_});
  }

  const Call& call_;
  const Network& network_;
  Estimate x_;
  int64_t steps_;
  int64_t batch_;
  int64_t units_;
  int64_t directions_;
  std::vector<GateFunction> functions_;
  Feedback feedback_;
  Ints lengths_;
};

}  // namespace

bool IsBatchFirst(const Call& call) { return call.Has("layout") && call.Flag("layout"); }

// `clip` is for "the input of activations". Whether LSTM's h(C) is one of those is read both ways.
Outputs Unrolled(Call& call, const Network& network) {
  const Unrolling unrolling(call, network);
  Outputs outputs = unrolling.Run(true);
  if (!call.Has("clip") || network.states.size() == 1) return outputs;
  const Outputs others = unrolling.Run(false);
  for (size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] = Admitting(call.arithmetic(), outputs[i], others[i], kOverflow);
  }
  return outputs;
}

}  // namespace oprig::reference
