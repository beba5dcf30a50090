// Ops that only move elements. XNNPACK has an operator for each of three element sizes.
#include <algorithm>

#include "bridges/xnnpack/arguments.h"
#include "bridges/xnnpack/folding.h"
#include "core/elements.h"

namespace oprig::xnn {
namespace {

// Reshape and its kin. XNNPACK's part is the copy; it knows nothing of the new shape.
template <auto create, auto setup>
Runner Copy(const Site& site) {
  if (IsFloat(site.Input(0).dtype) != IsFloat(site.Output().dtype)) return Convert(site);
  site.RefuseRequantising();
  const Operator op(site.pool, create, 1, 1, 1, kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor& x = site.Read(io, 0);
    op.Run(setup, x.size(), Data(x), Data(io.AddOutput()));
  };
}

// Concat and Split: each piece is a band of columns of the whole, copied with a row stride.
template <auto create, auto setup>
Runner Bands(const Site& site) {
  const bool joins = site.node.op == "Concat";
  site.RefuseRequantising(joins ? site.node.inputs.size() : 1);
  const Shape& shape = joins ? site.Output().shape : site.Input(0).shape;
  const int64_t axis = site.Int("axis");
  const int64_t rows = ElementCount(shape, 0, axis);
  const int64_t stride = ElementCount(shape, axis, std::ssize(shape));
  SupportedIf(rows * stride > 0, "an empty tensor");
  return [=](sdk::Io& io) {
    const Tensor whole = joins ? io.AddOutput() : site.Read(io, 0);
    const size_t count = joins ? site.node.inputs.size() : site.node.outputs.size();
    int64_t first = 0;
    for (size_t index = 0; index < count; ++index) {
      const Tensor piece = joins ? site.Read(io, index) : io.AddOutput();
      const int64_t width = piece.size() / rows;
      if (width == 0) continue;
      const Data band(whole.Part(first, {width}));
      if (joins) {
        Operator(site.pool, create, width, width, stride, kNoFlags)
            .Run(setup, rows, Data(piece), band);
      } else {
        Operator(site.pool, create, width, stride, width, kNoFlags)
            .Run(setup, rows, band, Data(piece));
      }
      first += width;
    }
  };
}

// A Pad's constant, as its data is stored.
Tensor Filling(const Site& site, const sdk::Io& io) {
  const Value& x = site.Input(0);
  const bool given = site.node.HasInput(2);
  if (given && sdk::StoredAlike(site.Input(2), x)) return site.Read(io, 2);
  SupportedIf(!given || !site.Input(2).quant, "a constant that is quantised unlike the data");
  const double real = given ? ToDoubles(site.Read(io, 2)).at(0) : 0;
  return FromDoubles(x.dtype, {}, std::vector{Stored(real, x)});
}

template <auto create, auto setup>
Runner Pad(const Site& site) {
  site.RefuseRequantising();
  const Value& x = site.Input(0);
  const size_t rank = x.shape.size();
  const Ints& pads = site.node.Resolved<Ints>("pads");
  const std::string& mode = site.node.Resolved<std::string>("mode");
  SupportedIf(mode == "constant", "mode ", mode);
  SupportedIf(rank <= XNN_MAX_TENSOR_DIMS, "a rank above ", XNN_MAX_TENSOR_DIMS);
  SupportedIf(ElementCount(x.shape) > 0, "an empty tensor");
  SupportedIf(std::ranges::all_of(pads, [](int64_t pad) { return pad >= 0; }), "negative padding");
  const std::vector<size_t> shape(x.shape.begin(), x.shape.end());
  const std::vector<size_t> sizes(pads.begin(), pads.end());
  const auto op = FromWeights(site, [=](const sdk::Io& io) {
    return Operator(site.pool, create, Data(Filling(site, io)), kNoFlags);
  });
  return [=](sdk::Io& io) {
    op(io).Run(setup, rank, shape.data(), sizes.data(), sizes.data() + rank, Data(site.Read(io, 0)),
               Data(io.AddOutput()));
  };
}

Runner DepthToSpace(const Site& site) {
  const Shape& x = site.Input(0).shape;
  const int64_t block = site.Int("blocksize");
  const int64_t channels = site.Output().shape[1];
  SupportedIf(site.node.Resolved<std::string>("mode") == "DCR", "mode CRD");
  SupportedIf(block > 1, "a block of one cell");
  SupportedIf(ElementCount(x, 1, 4) > 0, "an empty image");
  const Folding image = Folding::Image(x);
  const Operator op(site.pool, xnn_create_depth_to_space_nhwc_x32, channels, x[1], channels, block,
                    kNoFlags);
  return [=](sdk::Io& io) {
    const Tensor input = image.StageInput(io, site.Input(0));
    const Tensor output = image.StageOutput(site.Output());
    op.Run(xnn_setup_depth_to_space_nhwc_x32, x[0], x[2], x[3], Data(input), Data(output));
    image.Unstage(output, io);
  };
}

template <auto create_copy, auto setup_copy, auto create_pad, auto setup_pad>
void AddRows(DType dtype, Lowerings& rows) {
  for (const char* op : {"Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze"}) {
    rows.push_back({op, dtype, kQuantised, Copy<create_copy, setup_copy>});
  }
  for (const char* op : {"Concat", "Split"}) {
    rows.push_back({op, dtype, kQuantised, Bands<create_copy, setup_copy>});
  }
  rows.push_back({"Pad", dtype, kQuantised, Pad<create_pad, setup_pad>});
}

}  // namespace

Lowerings MovementLowerings() {
  Lowerings rows;
  for (const DType dtype : AllDTypes()) {
    // XNNPACK has no packed elements.
    if (BitSize(dtype) < 8) continue;
    if (ByteSize(dtype) == 1) {
      AddRows<xnn_create_copy_nc_x8, xnn_setup_copy_nc_x8, xnn_create_constant_pad_nd_x8,
              xnn_setup_constant_pad_nd_x8>(dtype, rows);
    } else if (ByteSize(dtype) == 2) {
      AddRows<xnn_create_copy_nc_x16, xnn_setup_copy_nc_x16, xnn_create_constant_pad_nd_x16,
              xnn_setup_constant_pad_nd_x16>(dtype, rows);
    } else if (ByteSize(dtype) == 4) {
      AddRows<xnn_create_copy_nc_x32, xnn_setup_copy_nc_x32, xnn_create_constant_pad_nd_x32,
              xnn_setup_constant_pad_nd_x32>(dtype, rows);
      rows.push_back({"DepthToSpace", dtype, kBitwise, DepthToSpace});
    }
  }
  return rows;
}

}  // namespace oprig::xnn
