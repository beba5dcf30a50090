// Gemm and MatMul, as fully connected operators whose weights are B.
#include <numeric>

#include "bridges/sdk/layout.h"
#include "bridges/xnnpack/arguments.h"
#include "core/strided.h"

namespace oprig::xnn {
namespace {

// `b` is [depth, columns] under XNN_FLAG_TRANSPOSE_WEIGHTS, and else [columns, depth].
template <Family family, typename Create>
Operator FullyConnected(const Site& site, Create create, int64_t depth, int64_t columns,
                        const Tensor& b, Data bias, uint32_t flags) {
  SupportedIf(depth > 0 && columns > 0, "an empty B");
  const int64_t rank = std::ssize(site.Input(1).shape);
  Weights weights{Data(b), std::move(bias), std::nullopt, columns};
  if (rank > 1) weights.axis = flags == XNN_FLAG_TRANSPOSE_WEIGHTS ? rank - 1 : 0;
  return Operator(site.pool, create, depth, columns, depth, columns, Product<family>(site, weights),
                  flags);
}

template <auto create, auto setup, Family family>
Runner Gemm(const Site& site) {
  const int64_t rows = site.Output().shape[0];
  const int64_t columns = site.Output().shape[1];
  const bool transposed_a = site.Int("transA") != 0;
  const int64_t depth = site.Input(0).shape[transposed_a ? 0 : 1];
  const float beta = site.node.HasInput(2) ? site.node.Resolved<float>("beta") : 0;
  SupportedIf(site.node.Resolved<float>("alpha") == 1, "an alpha other than 1");
  SupportedIf(beta == 0 || beta == 1, "a beta other than 0 or 1");
  SupportedIf(beta == 0 || BroadcastsTo(site.Input(2).shape, {1, columns}),
              "a C that differs from row to row");

  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    Tensor bias;
    if (beta != 0) {
      const Tensor& c = site.Read(io, 2);
      bias = sdk::StageInput(Materialise(c, BroadcastView(c.shape(), {1, columns})), {0, 1},
                             site.Input(2).name);
    }
    return FullyConnected<family>(site, create, depth, columns, site.Read(io, 1),
                                  beta != 0 ? Data(bias) : Data(),
                                  site.Int("transB") != 0 ? kNoFlags : XNN_FLAG_TRANSPOSE_WEIGHTS);
  });
  return [=](sdk::Io& io) {
    const Tensor& given = site.Read(io, 0);
    const Tensor a = transposed_a ? sdk::StageInput(given, {1, 0}, site.Input(0).name) : given;
    op(io).Run(setup, rows, Data(a), Data(io.AddOutput()));
  };
}

// A MatMul as a stack of products, each of one matrix of A and one of B.
struct Products {
  Products(const Shape& a, const Shape& b) {
    const auto stack_of = [](const Shape& shape) {
      return Shape(shape.begin(), shape.end() - std::min<size_t>(shape.size(), 2));
    };
    a_stack = stack_of(a);
    b_stack = stack_of(b);
    depth = a.back();
    rows = a.size() > 1 ? a[a.size() - 2] : 1;
    columns = b.size() > 1 ? b.back() : 1;
    // With one B for all, the whole of A is one batch of rows.
    if (ElementCount(b_stack) == 1) {
      rows *= ElementCount(a_stack);
      a_stack = b_stack = {};
    }
    stack = BroadcastShape(a_stack, b_stack);
  }

  // Which matrix of an operand a product reads.
  int64_t MatrixOf(const Shape& operand_stack, int64_t product) const {
    const Ints at = Coordinates(product, stack);
    return std::inner_product(at.begin(), at.end(),
                              BroadcastView(operand_stack, stack).strides.begin(), int64_t{0});
  }

  Shape a_stack, b_stack, stack;
  int64_t rows, depth, columns;
};

template <auto create, auto setup, Family family>
Runner MatMul(const Site& site) {
  const Products p(site.Input(0).shape, site.Input(1).shape);
  SupportedIf(ElementCount(p.b_stack) > 0, "an empty B");
  const auto operators = FromWeights(site, [=](const sdk::Io& io) {
    std::vector<Operator> each;
    for (int64_t matrix = 0; matrix < ElementCount(p.b_stack); ++matrix) {
      const Tensor b = site.Read(io, 1).Part(matrix * p.depth * p.columns, {p.depth, p.columns});
      each.push_back(FullyConnected<family>(site, create, p.depth, p.columns, b, Data(),
                                            XNN_FLAG_TRANSPOSE_WEIGHTS));
    }
    return each;
  });
  return [=](sdk::Io& io) {
    const std::vector<Operator> each = operators(io);
    const Tensor output = io.AddOutput();
    for (int64_t product = 0; product < ElementCount(p.stack); ++product) {
      const Tensor a = site.Read(io, 0).Part(p.MatrixOf(p.a_stack, product) * p.rows * p.depth,
                                             {p.rows, p.depth});
      // A buffer for each product, or the next one would cover up an overrun.
      const Tensor y = sdk::StageOutput(output.dtype(), {p.rows, p.columns}, site.Output().name);
      each[p.MatrixOf(p.b_stack, product)].Run(setup, p.rows, Data(a), Data(y));
      sdk::Unstage(y, {0, 1}, output.Part(product * y.size(), y.shape()));
    }
  };
}

template <auto create, auto setup, Family family>
void AddRows(DType dtype, unsigned traits, Lowerings& rows) {
  rows.push_back({"Gemm", dtype, traits | kTakesBounds, Gemm<create, setup, family>});
  rows.push_back({"MatMul", dtype, traits | kTakesBounds, MatMul<create, setup, family>});
}

}  // namespace

Lowerings MatrixProductLowerings() {
  constexpr unsigned kReal = kFloatUnit | kClamps | kNarrowSums;
  Lowerings rows;
  AddRows<xnn_create_fully_connected_nc_f32, xnn_setup_fully_connected_nc_f32, Family::kFloat>(
      kF32, kReal, rows);
  AddRows<xnn_create_fully_connected_nc_f16, xnn_setup_fully_connected_nc_f16, Family::kFloat>(
      kF16, kReal, rows);
  AddRows<xnn_create_fully_connected_nc_qs8, xnn_setup_fully_connected_nc_qs8, Family::kQS8>(
      kS8, kQuantised, rows);
  AddRows<xnn_create_fully_connected_nc_qu8, xnn_setup_fully_connected_nc_qu8, Family::kQU8>(
      kU8, kQuantised, rows);
  return rows;
}

}  // namespace oprig::xnn
