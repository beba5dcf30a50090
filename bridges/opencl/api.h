// OpenCL's C API, with owners for its handles and exceptions for its errors.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>

namespace oprig::opencl {

// Throws std::runtime_error, which names the call and the status.
void Check(cl_int status, std::string_view call);

struct Release {
  void operator()(cl_context context) const { clReleaseContext(context); }
  void operator()(cl_command_queue queue) const { clReleaseCommandQueue(queue); }
  void operator()(cl_program program) const { clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(cl_event event) const { clReleaseEvent(event); }
  void operator()(cl_mem memory) const { clReleaseMemObject(memory); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

// For the calls that return a handle, and their status in the last argument.
template <typename Function, typename... Arguments>
auto Create(std::string_view call, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<decltype(function(arguments..., &status))> handle(function(arguments..., &status));
  Check(status, call);
  return handle;
}

// These two are for the clGet...Info calls.
template <typename T, typename Function, typename... Arguments>
T Query(Function function, Arguments... arguments) {
  T value{};
  Check(function(arguments..., sizeof value, &value, nullptr), "a query");
  return value;
}

template <typename Function, typename... Arguments>
std::string QueryText(Function function, Arguments... arguments) {
  size_t size = 0;
  Check(function(arguments..., 0, nullptr, &size), "a query");
  std::string text(size, '\0');
  if (size > 0) Check(function(arguments..., size, text.data(), nullptr), "a query");
  return text.substr(0, text.find('\0'));
}

}  // namespace oprig::opencl
