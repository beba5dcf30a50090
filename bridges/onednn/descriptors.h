// oneDNN's memory descriptors for oprig's types, shapes and views.
#pragma once

#include "bridges/onednn/api.h"
#include "core/strided.h"

namespace oprig::onednn {

using Desc = dnnl_memory_desc_t;

// How images lie in memory for the primitives that do not choose that themselves.
enum class Layout : uint8_t { kChannelsFirst, kChannelsLast, kBlocked8, kBlocked16 };

// These throw Unsupported for a type or a rank that oneDNN lacks. A scalar becomes a vector of
// one element, and bool becomes u8.
Desc Dense(DType dtype, const Shape& shape);
Desc Strided(DType dtype, const View& view);

// The same tensor in a format for the primitive to choose.
Desc AnyFormat(const Desc& desc);
// The same tensor in `layout`, if it has one to three spatial axes.
Desc InLayout(const Desc& desc, Layout layout);

// The format in which a chosen implementation takes an argument, such as DNNL_ARG_SRC.
const Desc& Wanted(const Choice& choice, int argument);

Shape ShapeOf(const Desc& desc);
DType TypeOf(const Desc& desc);

}  // namespace oprig::onednn
