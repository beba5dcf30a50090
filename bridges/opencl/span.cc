#include "bridges/opencl/span.h"

namespace oprig::opencl {
namespace {

// In nanoseconds, or 0.
cl_ulong TimeOf(cl_event event, cl_profiling_info moment) {
  cl_ulong time = 0;
  const cl_int status = clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr);
  return status == CL_SUCCESS ? time : 0;
}

}  // namespace

double Span::Seconds() const {
  if (!first) return 0;
  const cl_ulong start = TimeOf(first.get(), CL_PROFILING_COMMAND_START);
  const cl_ulong end = TimeOf((last ? last : first).get(), CL_PROFILING_COMMAND_END);
  return start > 0 && end > start ? 1e-9 * static_cast<double>(end - start) : 0;
}

Owned<cl_event> Marker(cl_command_queue queue) {
  cl_event event = nullptr;
  Check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event), "clEnqueueMarkerWithWaitList");
  return Owned<cl_event>(event);
}

}  // namespace oprig::opencl
