#include "bridges/onednn/api.h"

#include <oneapi/dnnl/dnnl_debug.h>

#include "core/error.h"

namespace oprig::onednn {

void Check(dnnl_status_t status) {
  if (status != dnnl_success) throw std::runtime_error(Cat("oneDNN: ", dnnl_status2str(status)));
}

void CheckAccepted(dnnl_status_t status, std::string_view what) {
  SupportedIf(status != dnnl_unimplemented, "oneDNN has no implementation of ", what);
  SupportedIf(status != dnnl_invalid_arguments, "oneDNN refuses ", what);
  Check(status);
}

Owned<dnnl_primitive_attr> NewAttributes() {
  auto attributes = Create(dnnl_primitive_attr_create);
  Check(dnnl_primitive_attr_set_scratchpad_mode(attributes.get(), dnnl_scratchpad_mode_user));
  return attributes;
}

void SetOutputScales(const Owned<dnnl_primitive_attr>& attributes, const std::vector<float>& scales,
                     int axis) {
  const int mask = scales.size() > 1 ? 1 << axis : 0;
  Check(dnnl_primitive_attr_set_output_scales(attributes.get(), std::ssize(scales), mask,
                                              scales.data()));
}

void SetZeroPoint(const Owned<dnnl_primitive_attr>& attributes, int argument, int32_t zero_point) {
  if (zero_point == 0) return;
  Check(dnnl_primitive_attr_set_zero_points(attributes.get(), argument, 1, 0, &zero_point));
}

}  // namespace oprig::onednn
