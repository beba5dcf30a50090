#include "bridges/xnnpack/operator.h"

#include "core/error.h"

namespace oprig::xnn {

void Check(xnn_status status) {
  switch (status) {
    case xnn_status_success:
      return;
    case xnn_status_unsupported_parameter:
      throw Unsupported("XNNPACK does not support a parameter");
    case xnn_status_unsupported_hardware:
      throw Unsupported("XNNPACK has no kernel for this CPU");
    case xnn_status_invalid_parameter:
      throw std::runtime_error("XNNPACK calls a parameter invalid");
    case xnn_status_out_of_memory:
      throw std::runtime_error("XNNPACK is out of memory");
    default:
      throw std::runtime_error(Cat("XNNPACK failed with status ", status));
  }
}

}  // namespace oprig::xnn
