#include "bridges/onednn/descriptors.h"

#include <algorithm>
#include <array>

#include "core/error.h"

namespace oprig::onednn {
namespace {

using TypePair = std::pair<DType, dnnl_data_type_t>;
constexpr std::array<TypePair, 7> kTypes = {{{DType::kFloat32, dnnl_f32},
                                             {DType::kFloat16, dnnl_f16},
                                             {DType::kBFloat16, dnnl_bf16},
                                             {DType::kInt32, dnnl_s32},
                                             {DType::kInt8, dnnl_s8},
                                             {DType::kUInt8, dnnl_u8},
                                             {DType::kBool, dnnl_u8}}};

// By Layout, and then by the number of spatial axes.
constexpr std::array<std::array<dnnl_format_tag_t, 3>, 4> kImageTags = {
    {{dnnl_ncw, dnnl_nchw, dnnl_ncdhw},
     {dnnl_nwc, dnnl_nhwc, dnnl_ndhwc},
     {dnnl_nCw8c, dnnl_nChw8c, dnnl_nCdhw8c},
     {dnnl_nCw16c, dnnl_nChw16c, dnnl_nCdhw16c}}};

Desc Tagged(const Desc& desc, dnnl_format_tag_t tag) {
  Desc tagged{};
  Check(dnnl_memory_desc_init_by_tag(&tagged, desc.ndims, desc.dims, desc.data_type, tag));
  return tagged;
}

Desc WithStrides(DType dtype, const Shape& shape, const int64_t* strides) {
  const auto* type = std::ranges::find(kTypes, dtype, &TypePair::first);
  SupportedIf(type != kTypes.end(), "oneDNN has no ", dtype);
  SupportedIf(shape.size() <= DNNL_MAX_NDIMS, "oneDNN has at most ", DNNL_MAX_NDIMS, " axes");
  Desc desc{};
  CheckAccepted(dnnl_memory_desc_init_by_strides(&desc, static_cast<int>(shape.size()),
                                                 shape.data(), type->second, strides),
                "these strides");
  return desc;
}

}  // namespace

Desc Dense(DType dtype, const Shape& shape) {
  return WithStrides(dtype, shape.empty() ? Shape{1} : shape, nullptr);
}

Desc Strided(DType dtype, const View& view) {
  if (ElementCount(view.shape) == 0) return Dense(dtype, view.shape);
  Desc desc =
      view.shape.empty() ? Dense(dtype, {}) : WithStrides(dtype, view.shape, view.strides.data());
  desc.offset0 = view.offset;
  return desc;
}

Desc AnyFormat(const Desc& desc) { return Tagged(desc, dnnl_format_tag_any); }

Desc InLayout(const Desc& desc, Layout layout) {
  if (desc.ndims < 3 || desc.ndims > 5) return desc;
  return Tagged(desc, kImageTags.at(static_cast<size_t>(layout)).at(desc.ndims - 3));
}

const Desc& Wanted(const Choice& choice, int argument) {
  const Desc* desc = dnnl_primitive_desc_query_md(choice.get(), dnnl_query_exec_arg_md, argument);
  if (desc == nullptr) throw std::logic_error(Cat("the primitive has no argument ", argument));
  return *desc;
}

Shape ShapeOf(const Desc& desc) { return {desc.dims, desc.dims + desc.ndims}; }

DType TypeOf(const Desc& desc) {
  return std::ranges::find(kTypes, desc.data_type, &TypePair::second)->first;
}

}  // namespace oprig::onednn
