#include "bridges/openvino/numerics.h"

#include <set>
#include <utility>

#include "core/elements.h"

namespace oprig::vino {
namespace {

// The types of 16 bits or more in which the graph has real numbers.
std::set<DType> FloatTypes(const Graph& graph) {
  std::set<DType> types;
  for (const auto* values : {&graph.inputs, &graph.intermediates, &graph.outputs}) {
    for (const Value& value : *values) {
      if (value.quant) {
        types.insert(DType::kFloat32);
      } else if (IsFloat(value.dtype) && BitSize(value.dtype) >= 16) {
        types.insert(value.dtype);
      }
    }
  }
  return types;
}

// Initialisers, and tensors in attributes.
std::vector<Tensor> FloatConstants(const Graph& graph) {
  std::vector<Tensor> constants;
  for (const Value& input : graph.inputs) {
    if (input.constant) constants.push_back(*input.constant);
  }
  for (const Node& node : graph.nodes) {
    for (const auto& [name, attribute] : node.attrs) {
      if (const auto* tensor = std::get_if<Tensor>(&attribute)) constants.push_back(*tensor);
    }
  }
  std::erase_if(constants, [](const Tensor& tensor) { return !IsFloat(tensor.dtype()); });
  return constants;
}

bool IsSubnormal(double x) { return x != 0 && std::abs(x) < kFloat32Format.min_normal; }

// It becomes a product with the reciprocal, which is a constant of the divisor's type.
const Tensor* ConstantDivisor(const Graph& graph, const Node& node) {
  if (node.op != "Div") return nullptr;
  const std::optional<Tensor>& divisor = graph.Find(node.inputs.at(1)).constant;
  return divisor && IsFloat(divisor->dtype()) ? &*divisor : nullptr;
}

bool HasSubnormalReciprocal(const Graph& graph) {
  return std::ranges::any_of(graph.nodes, [&](const Node& node) {
    const Tensor* divisor = ConstantDivisor(graph, node);
    return divisor != nullptr &&
           std::ranges::any_of(ToDoubles(*divisor), [](double x) { return IsSubnormal(1 / x); });
  });
}

// Whether the node's coefficients are made, or folded, in the type of its data.
bool RoundsCoefficients(const Graph& graph, const Node& node) {
  static const std::set<std::string, std::less<>> kOps = {
      "BatchNormalization", "HardSigmoid", "LeakyRelu", "Mean", "Selu", "Swish"};
  if (node.op == "Gemm") {
    return node.Resolved<float>("alpha") != 1 || node.Resolved<float>("beta") != 1;
  }
  return kOps.contains(node.op) || ConstantDivisor(graph, node) != nullptr;
}

// ONNX says how Cast rounds, so there a rounding that is not to nearest is a fault.
bool StoresBFloat16(const Graph& graph) {
  return !graph.nodes.back().op.starts_with("Cast") &&
         std::ranges::count(graph.outputs, DType::kBFloat16, &Value::dtype) > 0;
}

// Whether a partial sum is stored in the inference precision, and read again.
bool StoresPartialSums(const Node& node, std::string_view kernel) {
  if (node.op == "Gemm") {
    const bool fused =
        kernel.find("Subgraph") == kernel.npos && kernel.find("Eltwise") == kernel.npos;
    return node.inputs.size() > 2 && !node.inputs[2].empty() && !fused;
  }
  return node.op == "CumSum" ||
         (node.op.starts_with("Scatter") && node.attrs.contains("reduction"));
}

bool StashesBFloat16(const Node& node) {
  constexpr int64_t kOnnxBFloat16 = 16;
  return node.attrs.contains("stash_type") && node.Resolved<int64_t>("stash_type") == kOnnxBFloat16;
}

bool HasWideSteps(const Graph& graph) {
  const auto wide = [](const Value& value) { return value.quant && BitSize(value.dtype) == 16; };
  return std::ranges::any_of(graph.intermediates, wide) || std::ranges::any_of(graph.outputs, wide);
}

template <typename T>
bool FitsInt32(const Tensor& tensor) {
  return std::all_of(tensor.data<T>(), tensor.data<T>() + tensor.size(),
                     [](T element) { return std::in_range<int32_t>(element); });
}

}  // namespace

DType OwnPrecision(const Graph& graph) {
  const std::set<DType> types = FloatTypes(graph);
  return types.size() == 1 && BitSize(*types.begin()) == 16 ? *types.begin() : DType::kFloat32;
}

Numerics CommonNumerics(const Graph& graph, DType precision) {
  Numerics numerics;
  if (precision != DType::kFloat32 || FloatTypes(graph).contains(DType::kFloat64)) {
    numerics.compute = FormatOf(precision);
  }
  const DType own = OwnPrecision(graph);
  const auto rounds = [&](const Node& node) { return RoundsCoefficients(graph, node); };
  if (own != DType::kFloat32 && std::ranges::any_of(graph.nodes, rounds)) {
    numerics.accumulate = FormatOf(precision);
    if (FormatOf(own).unit > FormatOf(precision).unit) numerics.compute = FormatOf(own);
    // ov::bfloat16 rounds up only where the last bit that it keeps is 1.
    if (own == DType::kBFloat16) numerics.rounding = Rounding::kTruncate;
  }
  return numerics;
}

Numerics CpuNumerics(const Graph& graph, DType precision, bool has_bfloat16,
                     std::string_view kernel) {
  Numerics numerics = CommonNumerics(graph, precision);
  if (precision == DType::kBFloat16) {
    // x86 has no bfloat16 sums, and its bfloat16 instructions ignore subnormals.
    numerics.accumulate = kFloat32Format;
    numerics.flush_subnormals = true;
    for (const Node& node : graph.nodes) {
      if (!StoresPartialSums(node, kernel)) continue;
      numerics.accumulate = FormatOf(precision);
      // The others are loops on ov::bfloat16.
      if (node.op != "Gemm") numerics.rounding = Rounding::kTruncate;
    }
  }
  if (has_bfloat16 && (StoresBFloat16(graph) || std::ranges::any_of(graph.nodes, StashesBFloat16)))
    numerics.flush_subnormals = true;
  if (!has_bfloat16 && StoresBFloat16(graph)) numerics.store = Rounding::kTruncate;
  // Conversions between float64 and float32 clamp to the finite range, and so do those of bfloat16
  // constants.
  if (FloatTypes(graph).contains(DType::kFloat64)) numerics.inf = false;
  for (const Tensor& constant : FloatConstants(graph)) {
    for (const double x : ToDoubles(constant)) {
      if (std::isinf(x) && constant.dtype() == DType::kBFloat16) numerics.inf = false;
      if (IsSubnormal(x)) numerics.flush_subnormals = true;
    }
  }
  if (HasWideSteps(graph)) {
    // FakeQuantize scales and shifts a value to [0, 65535] in float32. The factor, the shift, the
    // product and the sum are each rounded, by up to 2^-24 of that range.
    numerics.requantise_error = 4 * 0x1p-24 * 65536;
  }
  if (HasSubnormalReciprocal(graph)) numerics.flush_subnormals = true;
  return numerics;
}

void RequireInt32Range(const std::string& name, const Tensor& tensor) {
  const DType dtype = tensor.dtype();
  const bool fits = dtype == DType::kInt64    ? FitsInt32<int64_t>(tensor)
                    : dtype == DType::kUInt64 ? FitsInt32<uint64_t>(tensor)
                    : dtype == DType::kUInt32 ? FitsInt32<uint32_t>(tensor)
                                              : true;
  SupportedIf(fits, "OpenVINO computes ", dtype, " as int32, and '", name,
              "' has a value beyond that");
}

}  // namespace oprig::vino
