// oneDNN's C API, with owned handles and its statuses as exceptions.
#pragma once

#include <oneapi/dnnl/dnnl.h>

#include <memory>
#include <string_view>
#include <vector>

namespace oprig::onednn {

// For a call that must succeed. Throws std::runtime_error.
void Check(dnnl_status_t status);

// For a call by which oneDNN may decline `what`. Throws Unsupported if it does.
void CheckAccepted(dnnl_status_t status, std::string_view what);

struct Releaser {
  void operator()(dnnl_engine* handle) const { dnnl_engine_destroy(handle); }
  void operator()(dnnl_memory* handle) const { dnnl_memory_destroy(handle); }
  void operator()(dnnl_post_ops* handle) const { dnnl_post_ops_destroy(handle); }
  void operator()(dnnl_primitive* handle) const { dnnl_primitive_destroy(handle); }
  void operator()(dnnl_primitive_attr* handle) const { dnnl_primitive_attr_destroy(handle); }
  void operator()(dnnl_primitive_desc* handle) const { dnnl_primitive_desc_destroy(handle); }
  void operator()(dnnl_stream* handle) const { dnnl_stream_destroy(handle); }
};

template <typename T>
using Owned = std::unique_ptr<T, Releaser>;

// Calls a function whose first parameter receives a new handle.
template <typename T, typename... Parameters, typename... Arguments>
Owned<T> Create(dnnl_status_t (*function)(T**, Parameters...), Arguments... arguments) {
  T* handle = nullptr;
  Check(function(&handle, arguments...));
  return Owned<T>(handle);
}

// An implementation that oneDNN has chosen for an operation.
using Choice = Owned<dnnl_primitive_desc>;

// Calls a function that chooses one, or declines.
template <typename Function, typename... Arguments>
Choice Ask(std::string_view what, Function function, Arguments... arguments) {
  dnnl_primitive_desc* handle = nullptr;
  CheckAccepted(function(&handle, arguments...), what);
  return Choice(handle);
}

// Calls a function that fills in an operation's descriptor, or declines.
template <typename T, typename... Parameters, typename... Arguments>
T Operation(dnnl_status_t (*function)(T*, Parameters...), Arguments... arguments) {
  T operation{};
  CheckAccepted(function(&operation, arguments...), "these shapes, types or parameters");
  return operation;
}

// The defaults, except that the caller provides the scratchpad, so that it can be guarded.
Owned<dnnl_primitive_attr> NewAttributes();

// One scale for the result, or one for each position along its `axis`.
void SetOutputScales(const Owned<dnnl_primitive_attr>& attributes, const std::vector<float>& scales,
                     int axis = 0);
void SetZeroPoint(const Owned<dnnl_primitive_attr>& attributes, int argument, int32_t zero_point);

}  // namespace oprig::onednn
