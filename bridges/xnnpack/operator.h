// An XNNPACK operator with an owner, and XNNPACK's statuses as exceptions.
#pragma once

#include <xnnpack.h>

#include <memory>
#include <optional>
#include <tuple>

#include "core/tensor.h"

namespace oprig::xnn {

// Throws Unsupported where XNNPACK says so. "Invalid parameter" is a failure, since XNNPACK gives
// no reason: the lowerings check each of its limits first, and name it.
void Check(xnn_status status);

// A tensor's bytes as whichever pointer the operator of its type takes; null by default.
class Data {
 public:
  Data() = default;
  explicit Data(Tensor tensor) : data_(tensor.mutable_data()), owner_(std::move(tensor)) {}

  template <typename T>
  operator T*() const {  // NOLINT(google-explicit-constructor): converting is its job.
    return static_cast<T*>(data_);
  }

 private:
  void* data_ = nullptr;
  std::optional<Tensor> owner_;
};

inline constexpr uint32_t kNoFlags = 0;

// Copies share the handle.
class Operator {
 public:
  // `create` is an xnn_create_ function, and `arguments` are all of its own but the last. A
  // tuple stands for its elements.
  template <typename Create, typename... Arguments>
  Operator(pthreadpool_t pool, Create create, const Arguments&... arguments) : pool_(pool) {
    xnn_operator_t handle = nullptr;
    Check(std::apply(create, std::tuple_cat(Spread(arguments)..., std::tuple(&handle))));
    handle_ = {handle, xnn_delete_operator};
  }

  // `setup` is the matching xnn_setup_ function, whose first and last arguments are supplied.
  template <typename Setup, typename... Arguments>
  void Run(Setup setup, const Arguments&... arguments) const {
    Check(setup(handle_.get(), arguments..., pool_));
    Check(xnn_run_operator(handle_.get(), pool_));
  }

 private:
  template <typename T>
  static std::tuple<T> Spread(const T& argument) {
    return {argument};
  }
  template <typename... T>
  static std::tuple<T...> Spread(const std::tuple<T...>& arguments) {
    return arguments;
  }

  pthreadpool_t pool_;
  std::shared_ptr<xnn_operator> handle_;
};

}  // namespace oprig::xnn
