#include "bridges/cuda/schedule.h"

#include <algorithm>

#include "bridges/cuda/device.h"
#include "bridges/sdk/layout.h"
#include "bridges/sdk/stopwatch.h"

namespace oprig::cuda {
namespace {

using Operations = std::span<const Operation>;

// A cast, or a result in steps. A fused kernel might go on with the value before the store.
bool MustRound(const Network& network, const Operation& operation) {
  return network.operands[operation.At("y")].quant ||
         (operation.type == kPointwise && operation.Attr<std::string>("mode") == "IDENTITY");
}

// How many of the first operations cuDNN's engines may take as one graph: pointwise operations
// after a convolution, or on their own and perhaps before a reduction.
size_t LongestGroup(const Network& network, Operations rest) {
  const std::string& first = rest.front().type;
  if (first != kPointwise && first != kConvolution && first != kDataGradient) return 1;
  size_t count = 1;
  for (; count < rest.size() && !MustRound(network, rest[count - 1]); ++count) {
    if (first == kPointwise && rest[count].type == kReduction) return count + 1;
    if (rest[count].type != kPointwise) break;
  }
  return count;
}

bool Reads(Operations operations, OperandId operand) {
  return std::ranges::any_of(operations, [&](const Operation& operation) {
    return std::ranges::count(operation.inputs, operand, &sdk::Edge::operand) > 0;
  });
}

Group GroupOf(const Network& network, Operations rest, size_t count) {
  Group group{network, rest.first(count)};
  for (const Operation& operation : group.operations) {
    for (const auto& [port, operand] : operation.outputs) {
      const bool needed = Reads(rest.subspan(count), operand) ||
                          std::ranges::count(network.outputs, operand, &sdk::Binding::operand) > 0;
      if (!needed && Reads(group.operations, operand)) group.internal.insert(operand);
    }
  }
  return group;
}

void Coarsen(std::optional<FloatFormat>& format, const std::optional<FloatFormat>& other) {
  if (other && (!format || other->unit > format->unit)) format = other;
}

// A chain declares all that its steps do.
void Include(const Numerics& step, Numerics& all) {
  Coarsen(all.operands, step.operands);
  Coarsen(all.accumulate, step.accumulate);
  if (step.rounding == Rounding::kTruncate) all.rounding = Rounding::kTruncate;
  all.nan = all.nan && step.nan;
  all.winograd = std::max(all.winograd, step.winograd);
}

class Steps : public sdk::Engine {
 public:
  Steps(const Network& network, const Library& cudnn, const Library& cublas) : network_(network) {
    for (const Value& operand : network.operands) {
      SupportedIf(ElementCount(operand.shape) > 0, "an empty tensor");
    }
    for (Operations rest = network.operations; !rest.empty();) {
      const Operation& next = rest.front();
      if (next.type == kAlias) {
        aliases_[next.At("y")] = Owner(next.At("x"));
        rest = rest.subspan(1);
      } else {
        rest = rest.subspan(PlanLongest(next.type == kMatmul ? cublas : cudnn, rest));
      }
    }
    Numerics declared;
    Strings kernels;
    for (const auto& step : steps_) {
      Include(step->numerics, declared);
      kernels.push_back(step->kernel);
    }
    numerics = declared;
    kernel = Join(kernels, " + ");
  }

  void Run(std::span<const Tensor> inputs, std::span<Tensor> outputs) override {
    const sdk::Stopwatch whole;
    sdk::Stopwatch launching;
    StreamTimer timer;
    const auto start_timing = [&] {
      launching = {};
      timer.Start();
    };
    std::map<OperandId, DeviceBuffer> buffers;
    for (size_t i = 0; i < inputs.size(); ++i) {
      buffers.try_emplace(network_.inputs[i].operand, inputs[i], true, network_.inputs[i].value);
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      const sdk::Binding& output = network_.outputs[i];
      buffers.try_emplace(output.operand, outputs[i], false, output.value);
    }
    // Constants, and results that pass from step to step, get their memory when a step asks.
    const Addresses address = [&](OperandId asked) {
      const OperandId id = Owner(asked);
      if (const Value& value = network_.operands[id]; !buffers.contains(id)) {
        buffers.try_emplace(id,
                            value.constant ? *value.constant
                                           : sdk::StageOutput(value.dtype, value.shape, value.name),
                            value.constant.has_value(), value.name);
        // A step asks before it launches anything, and the copy is no part of its time.
        start_timing();
      }
      return buffers.at(id).data();
    };
    double launched = 0;
    device_seconds = 0;
    for (const auto& step : steps_) {
      // As float16, so that it is a NaN in every float type.
      const Shape halves = {CeilDiv(static_cast<int64_t>(step->workspace_size), 2)};
      DeviceBuffer workspace(sdk::StageOutput(DType::kFloat16, halves, "the workspace"), false,
                             "the workspace");
      start_timing();
      step->Launch(address, workspace.data());
      timer.Stop();
      Synchronise();
      launched += launching.seconds();
      device_seconds += timer.Seconds();
      workspace.ReadBack();
    }
    for (auto& [id, buffer] : buffers) buffer.ReadBack();
    buffers.clear();
    copy_seconds = whole.seconds() - launched;
  }

 private:
  // Adds a step for as many operations as the library fuses, and returns how many.
  size_t PlanLongest(const Library& library, Operations rest) {
    for (size_t count = LongestGroup(network_, rest);; --count) {
      try {
        steps_.push_back(library.Plan(GroupOf(network_, rest, count)));
        return count;
      } catch (const Unsupported&) {
        if (count == 1) throw;
      }
    }
  }

  OperandId Owner(OperandId id) const { return aliases_.contains(id) ? aliases_.at(id) : id; }

  const Network& network_;
  std::map<OperandId, OperandId> aliases_;
  std::vector<std::unique_ptr<Step>> steps_;
};

}  // namespace

std::unique_ptr<sdk::Engine> Schedule(const Network& network, const Library& cudnn,
                                      const Library& cublas) {
  return std::make_unique<Steps>(network, cudnn, cublas);
}

}  // namespace oprig::cuda
