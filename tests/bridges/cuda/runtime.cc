// The CUDA runtime, with the host's memory for the GPU's.
#include <cuda_runtime_api.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <optional>

#include "core/elements.h"
#include "core/error.h"
#include "tests/bridges/cuda/stand_in.h"

namespace oprig::stand_in {
namespace {

std::map<const char*, size_t>& Blocks() {
  static std::map<const char*, size_t> blocks;
  return blocks;
}

}  // namespace

std::string& Fault() {
  static std::string fault;
  return fault;
}

double& Milliseconds() {
  static double now = 0;
  return now;
}

void CheckOnDevice(const void* memory, size_t size) {
  const auto* start = static_cast<const char*>(memory);
  const auto holds = [&](const auto& block) {
    return block.first <= start && start + size <= block.first + block.second;
  };
  Require(std::ranges::any_of(Blocks(), holds),
          "the stand-in was given memory that is not the GPU's");
}

std::vector<double> Load(const void* memory, DType dtype, int64_t count) {
  Tensor tensor(dtype, {count});
  std::memcpy(tensor.mutable_data(), memory, tensor.bytes().size());
  if (Fault() == "changes_input") *static_cast<char*>(const_cast<void*>(memory)) ^= 1;
  return ToDoubles(tensor);
}

void Store(std::vector<double> values, DType dtype, void* memory) {
  for (double& value : values) {
    if (IsFloat(dtype)) break;
    value = std::isnan(value)
                ? 0
                : std::clamp<double>(std::nearbyint(value), static_cast<double>(Lowest(dtype)),
                                     static_cast<double>(Highest(dtype)));
  }
  const Tensor tensor = FromDoubles(dtype, {std::ssize(values)}, values);
  const size_t size = tensor.bytes().size();
  CheckOnDevice(memory, size);
  std::memcpy(memory, tensor.data(), Fault() == "skips_last" ? size - ByteSize(dtype) : size);
  Milliseconds() += 2;
  if (Fault() == "overruns") static_cast<char*>(memory)[size] = 0;
  if (Fault() == "underruns") static_cast<char*>(memory)[-1] = 0;
}

}  // namespace oprig::stand_in

using oprig::stand_in::Blocks;
using oprig::stand_in::CheckOnDevice;
using oprig::stand_in::Fault;
using oprig::stand_in::Milliseconds;

struct CUevent_st {
  std::optional<double> recorded;
};

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudaError_t cudaDriverGetVersion(int* version) {
  *version = Fault() == "old_driver" ? 12040 : CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  if (Fault() == "old_driver") return cudaErrorInsufficientDriver;
  if (Fault() == "no_gpu") return cudaErrorNoDevice;
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int /*device*/) { return cudaSuccess; }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* gpu, int /*device*/) {
  *gpu = {.name = "stand-in"};
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
  return Fault() == "illegal_address" ? cudaErrorIllegalAddress : cudaSuccess;
}

cudaError_t cudaGetLastError() { return cudaSuccess; }

cudaError_t cudaMalloc(void** memory, size_t size) {
  *memory = ::operator new (size, std::align_val_t{256});
  Blocks()[static_cast<char*>(*memory)] = size;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  Blocks().erase(static_cast<char*>(memory));
  ::operator delete (memory, std::align_val_t{256});
  return cudaSuccess;
}

cudaError_t cudaMemset(void* memory, int byte, size_t size) {
  CheckOnDevice(memory, size);
  std::memset(memory, byte, size);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  CheckOnDevice(kind == cudaMemcpyHostToDevice ? to : from, size);
  std::memcpy(to, from, size);
  Milliseconds() += 1000;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/) {
  event->recorded = Milliseconds();
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (!start->recorded || !end->recorded) return cudaErrorInvalidResourceHandle;
  *milliseconds = static_cast<float>(*end->recorded - *start->recorded);
  return cudaSuccess;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
