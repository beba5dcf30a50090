#include "reference/window.h"

#include <algorithm>

namespace oprig::reference {
namespace {

std::string_view AutoPad(const Call& call) {
  return call.Has("auto_pad") ? std::string_view(call.Text("auto_pad")) : "NOTSET";
}

Ints ReadList(Call& call, std::string_view name, size_t size, int64_t least) {
  Ints list = call.IntList(name, Ints(size, least));
  Require(list.size() == size, "'", name, "' needs ", size, " values, but has ", list.size());
  for (const int64_t value : list) {
    Require(value >= least && value <= kMaxElements, "'", name, "' has ", value,
            ", but its values go from ", least, " to ", kMaxElements);
  }
  return list;
}

Window ReadGeometry(Call& call, Shape input, Shape kernel) {
  const size_t rank = input.size();
  Require(kernel.size() == rank, "the kernel has ", kernel.size(), " axes, but the input has ",
          rank, " spatial ones");
  Require(ElementCount(kernel) > 0, "the kernel is empty");
  Require(!call.Has("kernel_shape") || call.IntList("kernel_shape") == kernel,
          "'kernel_shape' differs from the weights' ", ToString(kernel));
  call.Resolve("kernel_shape", kernel);
  Require(AutoPad(call) == "NOTSET" || !call.Has("pads"), "'pads' cannot be used with 'auto_pad'");
  return {.input = std::move(input),
          .kernel = std::move(kernel),
          .strides = ReadList(call, "strides", rank, 1),
          .dilations = ReadList(call, "dilations", rank, 1),
          .pads = ReadList(call, "pads", 2 * rank, 0)};
}

int64_t Extent(const Window& window, size_t axis) {
  return (window.kernel[axis] - 1) * window.dilations[axis] + 1;
}

void SplitPadding(Window& window, size_t axis, int64_t total, bool odd_one_last) {
  window.pads[axis] = odd_one_last ? total / 2 : total - total / 2;
  window.pads[axis + window.input.size()] = total - window.pads[axis];
}

int64_t SameOutput(Call& call, Window& window, size_t axis) {
  const int64_t output = CeilDiv(window.input[axis], window.strides[axis]);
  const int64_t total =
      (output - 1) * window.strides[axis] + Extent(window, axis) - window.input[axis];
  // Half of -1 is still 0, so only a lower total makes clamping and cropping differ.
  if (total < -1) call.LeaveOpen("SAME padding comes out negative, to be clamped or to crop");
  SplitPadding(window, axis, std::max<int64_t>(total, 0), AutoPad(call) == "SAME_UPPER");
  return output;
}

int64_t PaddedOutput(Call& call, const Window& window, size_t axis) {
  const int64_t before = window.pads[axis];
  const int64_t padded = before + window.input[axis] + window.pads[axis + window.input.size()];
  const int64_t room = padded - Extent(window, axis);
  const int64_t stride = window.strides[axis];
  const bool ceil = call.Has("ceil_mode") && call.Flag("ceil_mode");
  const bool valid = AutoPad(call) == "VALID";
  const int64_t output = (ceil && !valid ? CeilDiv(room, stride) : -CeilDiv(-room, stride)) + 1;
  Require(output >= 0, "the window spans ", Extent(window, axis), " on axis ", axis + 2,
          ", more than the padded input's ", padded);
  if (!ceil || valid) {
    if (room % stride != 0 && ceil) {
      call.LeaveOpen("the text ignores ceil_mode with VALID; shape inference does not");
    } else if (room % stride != 0 && room < 0) {
      call.LeaveOpen("the text rounds down to no window; shape inference truncates to one");
    }
    return output;
  }
  const bool starts_outside = (output - 1) * stride >= before + window.input[axis];
  if (starts_outside && call.version() < 22) {
    call.LeaveOpen("before opset 22, a window that starts in the end padding may be kept or not");
  }
  return starts_outside ? output - 1 : output;
}

// The input coordinate that tap `k` reads for output coordinate `o`, or a negative mark.
int64_t Source(const Window& window, size_t axis, int64_t k, int64_t o) {
  const int64_t reach = k * window.dilations[axis] - window.pads[axis];
  const int64_t stride = window.strides[axis];
  if (window.transposed && (o - reach) % stride != 0) return Window::kPadding;
  const int64_t at = window.transposed ? (o - reach) / stride : o * stride + reach;
  if (at >= 0 && at < window.input[axis]) return at;
  const bool beyond = at >= window.input[axis] + window.pads[axis + window.input.size()];
  return beyond ? Window::kBeyond : Window::kPadding;
}

// Appends a coordinate to an offset. Of two marks, kBeyond wins.
int64_t Combine(int64_t offset, int64_t length, int64_t at) {
  return std::min(offset, at) < 0 ? std::min(offset, at) : offset * length + at;
}

}  // namespace

std::vector<int32_t> Window::Taps(int64_t first, int64_t count) const {
  if (count == 0) return {};
  std::vector<int32_t> table(ElementCount(Shape{ElementCount(kernel), count}));
  const size_t last = input.size() - 1;
  const Ints start = Coordinates(first, output);
  // The last axis is looked up, over the stretch of it that these positions touch.
  const bool one_row = start[last] + count <= output[last];
  const int64_t base = one_row ? start[last] : 0;
  Ints along(one_row ? count : output[last]);
  int32_t* out = table.data();
  Ints tap(kernel.size());
  do {
    for (int64_t i = 0; i < std::ssize(along); ++i)
      along[i] = Source(*this, last, tap[last], base + i);
    Ints position = start;
    for (int64_t left = count; left > 0;) {
      int64_t offset = 0;
      for (size_t axis = 0; axis < last; ++axis) {
        offset = Combine(offset, input[axis], Source(*this, axis, tap[axis], position[axis]));
      }
      const int64_t run = std::min(left, output[last] - position[last]);
      const int64_t* source = along.data() + (position[last] - base);
      for (int64_t i = 0; i < run; ++i) {
        *out++ = static_cast<int32_t>(Combine(offset, input[last], source[i]));
      }
      left -= run;
      position[last] = output[last] - 1;
      Advance(position, output);
    }
  } while (Advance(tap, kernel));
  return table;
}

Shape Spatial(const Shape& shape) { return {shape.begin() + 2, shape.end()}; }

Shape WithSpatial(int64_t batch, int64_t channels, const Shape& spatial) {
  Shape shape = PadRank(spatial, spatial.size() + 2);
  shape[0] = batch;
  shape[1] = channels;
  return shape;
}

Window ReadWindow(Call& call, Shape input, Shape kernel) {
  Window window = ReadGeometry(call, std::move(input), std::move(kernel));
  const bool same = AutoPad(call).starts_with("SAME");
  for (size_t axis = 0; axis < window.input.size(); ++axis) {
    window.output.push_back(same ? SameOutput(call, window, axis)
                                 : PaddedOutput(call, window, axis));
  }
  call.Resolve("pads", window.pads);
  return window;
}

Window ReadTransposedWindow(Call& call, Shape input, Shape kernel) {
  Window window = ReadGeometry(call, std::move(input), std::move(kernel));
  window.transposed = true;
  const size_t rank = window.input.size();
  const std::string_view auto_pad = AutoPad(call);
  const Ints extra = ReadList(call, "output_padding", rank, 0);
  const Ints wanted = call.Has("output_shape") ? ReadList(call, "output_shape", rank, 0) : Ints();
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t stride = window.strides[axis];
    Require(extra[axis] < std::max(stride, window.dilations[axis]),
            "'output_padding' must be less than the stride or the dilation");
    const int64_t full = stride * (window.input[axis] - 1) + extra[axis] + Extent(window, axis);
    if (!wanted.empty() || auto_pad.starts_with("SAME")) {
      const int64_t total = full - (wanted.empty() ? window.input[axis] * stride : wanted[axis]);
      SplitPadding(window, axis, total, auto_pad == "SAME_UPPER");
      if (total < 0) {
        // Frameworks add the missing elements at the end, and ONNX's own tests expect that of a
        // single one under `output_shape`.
        window.pads[axis] = 0;
        window.pads[axis + rank] = total;
        if (wanted.empty() || total < -1) call.LeaveOpen("the output needs negative padding");
      }
    }
    window.output.push_back(full - window.pads[axis] - window.pads[axis + rank]);
    Require(window.output.back() >= 0, "'pads' removes more than there is on axis ", axis + 2);
  }
  call.Resolve("pads", window.pads);
  return window;
}

std::vector<Attr> WindowAttrs(int dilations_since) {
  std::vector<Attr> attrs = ExplicitWindowAttrs(dilations_since);
  attrs.insert(attrs.begin(),
               Attr::Choice("auto_pad", {"NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"}));
  return attrs;
}

std::vector<Attr> ExplicitWindowAttrs(int dilations_since) {
  return {Attr("pads", AttrType::kIntList), Attr("strides", AttrType::kIntList),
          Attr("dilations", AttrType::kIntList).Since(dilations_since)};
}

Window DrawWindow(Draft& draft, bool pads_below_kernel) {
  const auto rank = draft.Pick<size_t>({1, 2, 2, 2, 3});
  const bool strided = draft.Chance(0.6);
  const bool dilated = draft.HasAttr("dilations") && draft.Chance(0.3);
  const std::string auto_pad = draft.MaybeChoice("auto_pad");
  const bool padded = (auto_pad.empty() || auto_pad == "NOTSET") && draft.Chance(0.7);
  Window window{.pads = Ints(2 * rank)};
  for (size_t axis = 0; axis < rank; ++axis) {
    window.kernel.push_back(draft.Between(1, rank == 3 ? 3 : 5));
    window.dilations.push_back(dilated ? draft.Between(1, 3) : 1);
    const int64_t extent = Extent(window, axis);
    window.strides.push_back(strided ? draft.Between(1, std::min<int64_t>(extent + 1, 3)) : 1);
    const int64_t widest = pads_below_kernel ? window.kernel[axis] - 1 : extent;
    for (const size_t side : {axis, axis + rank})
      window.pads[side] = padded ? draft.Between(0, widest) : 0;
    const int64_t least =
        std::max<int64_t>(1, extent - window.pads[axis] - window.pads[axis + rank]);
    window.input.push_back(least + draft.Between(0, rank == 3 ? 3 : 9));
  }
  if (strided) draft.Set("strides", window.strides);
  if (dilated) draft.Set("dilations", window.dilations);
  if (padded) draft.Set("pads", window.pads);
  return window;
}

Shape FittedOutput(const Window& window) {
  const size_t rank = window.input.size();
  Shape output;
  for (size_t axis = 0; axis < rank; ++axis) {
    const int64_t padded = window.pads[axis] + window.input[axis] + window.pads[axis + rank];
    output.push_back((padded - Extent(window, axis)) / window.strides[axis] + 1);
  }
  return output;
}

}  // namespace oprig::reference
