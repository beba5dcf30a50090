// The GPU and its memory, through the CUDA runtime.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/tensor.h"

struct CUevent_st;
struct CUstream_st;

namespace oprig::cuda {

// Makes it the current one, and returns its details. If that fails, the message says what is
// missing.
std::map<std::string, std::string> OpenGpu(int64_t index);

// Waits for all queued work, and throws if any of it failed.
void Synchronise();

// Times the work that a stream is given between Start and Stop, by the GPU's clock.
class StreamTimer {
 public:
  // Null is the default stream.
  explicit StreamTimer(CUstream_st* stream = nullptr);

  // The last call counts.
  void Start();
  void Stop();
  // After Synchronise.
  double Seconds() const;

 private:
  struct Destroy {
    void operator()(CUevent_st* event) const;
  };

  CUstream_st* stream_;
  std::unique_ptr<CUevent_st, Destroy> start_;
  std::unique_ptr<CUevent_st, Destroy> stop_;
};

// Memory on the GPU between guard bands, aligned to 256 bytes.
class DeviceBuffer {
 public:
  // It starts as a copy of `contents`.
  DeviceBuffer(Tensor contents, bool is_input, std::string label);

  void* data() const;

  // Throws if a guard band has changed, or an input. Anything else is copied into `contents`.
  void ReadBack();

 private:
  struct Free {
    void operator()(std::byte* memory) const;
  };

  Tensor contents_;
  bool is_input_;
  std::string label_;
  std::unique_ptr<std::byte, Free> memory_;
};

}  // namespace oprig::cuda
