// Paths are those of XNNPACK's source at commit ae108ef.
#include "bridges/xnnpack/numerics.h"

#include <algorithm>

namespace oprig::xnn {
namespace {

#if defined(__x86_64__) || defined(__i386__)
constexpr bool kX86 = true;
#else
constexpr bool kX86 = false;
#endif

}  // namespace

void Declare(unsigned traits, DType dtype, Numerics& numerics) {
  if (!IsFloat(dtype)) return;
  const bool half = dtype == DType::kFloat16;

  // xnn_run_operator (src/operator-run.c) always passes PTHREADPOOL_FLAG_DISABLE_DENORMALS. On
  // x86, float16 kernels work in float32, where their values are normal, and the conversions
  // ignore that mode.
  numerics.flush_subnormals |= (traits & kFloatUnit) != 0 && !(half && kX86);

  // The `minmax` kernels, which src/init.c selects on x86 whatever the bounds, end with
  // max_ps(result, output_min), which gives its second operand for a NaN. Arm's keeps the NaN.
  numerics.nan &= !((traits & kClamps) != 0 && kX86);

  // The x86 kernels mimic Arm's float16 arithmetic by converting to float16 and back after each
  // instruction: see src/f16-gemm, f16-igemm, f16-dwconv, f16-gavgpool, f16-vhswish, f16-ibilinear.
  if (half && (traits & kNarrowSums) != 0) numerics.accumulate = kFloat16Format;
  if (half && (traits & kNarrowSteps) != 0) numerics.compute = kFloat16Format;
}

void DeclareError(double steps, Numerics& numerics) {
  numerics.requantise_error = std::max(numerics.requantise_error, steps);
}

}  // namespace oprig::xnn
