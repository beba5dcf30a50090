#include "bridges/cuda/device.h"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstring>

#include "bridges/sdk/guarded_heap.h"
#include "core/error.h"

namespace oprig::cuda {
namespace {

constexpr size_t kGuardSize = sdk::GuardedHeap::kGuardSize;
static_assert(kGuardSize % 256 == 0, "a guard band must keep cudaMalloc's alignment");

// As on the host: NaNs around an input, and a small finite number around anything else.
int GuardByte(bool is_input) { return is_input ? 0xFF : 0x1B; }

void Check(cudaError_t status, std::string_view what) {
  if (status == cudaSuccess) return;
  throw std::runtime_error(
      Cat(what, ": ", cudaGetErrorString(status), " (", cudaGetErrorName(status), ")"));
}

std::string VersionText(int version) { return Cat(version / 1000, '.', version % 1000 / 10); }

}  // namespace

std::map<std::string, std::string> OpenGpu(int64_t index) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  Require(status != cudaErrorStubLibrary, "there is no NVIDIA driver: libcuda.so.1 is a stub");
  Require(driver != 0, "there is no NVIDIA driver: libcuda.so.1 was not found");
  Require(status != cudaErrorInsufficientDriver, "the NVIDIA driver is for CUDA ",
          VersionText(driver), ", and the bridge needs ", VersionText(CUDART_VERSION));
  Require(status != cudaErrorNoDevice, "there is an NVIDIA driver, but no GPU");
  Check(status, "counting the GPUs");
  Require(index < count, "option 'gpu' is ", index, ", but the last GPU is ", count - 1);

  Check(cudaSetDevice(static_cast<int>(index)), "opening the GPU");
  cudaDeviceProp gpu{};
  Check(cudaGetDeviceProperties(&gpu, static_cast<int>(index)), "asking about the GPU");
  int runtime = 0;
  Check(cudaRuntimeGetVersion(&runtime), "asking about the runtime");
  return {{"gpu", gpu.name},
          {"architecture", Cat("sm_", gpu.major, gpu.minor)},
          {"driver", VersionText(driver)},
          {"cuda", VersionText(runtime)}};
}

// A fault in a kernel spoils the context for good; the launcher ends a worker after any error.
void Synchronise() {
  Check(cudaDeviceSynchronize(), "a kernel failed");
  Check(cudaGetLastError(), "a launch failed");
}

StreamTimer::StreamTimer(cudaStream_t stream) : stream_(stream) {
  for (auto* owner : {&start_, &stop_}) {
    cudaEvent_t event = nullptr;
    Check(cudaEventCreate(&event), "creating an event");
    owner->reset(event);
  }
}

// These may meet the error of a kernel, which Synchronise then reports as that.
void StreamTimer::Start() { cudaEventRecord(start_.get(), stream_); }
void StreamTimer::Stop() { cudaEventRecord(stop_.get(), stream_); }

double StreamTimer::Seconds() const {
  float milliseconds = 0;
  Check(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "reading the GPU's clock");
  return milliseconds / 1e3;
}

void StreamTimer::Destroy::operator()(cudaEvent_t event) const { cudaEventDestroy(event); }

DeviceBuffer::DeviceBuffer(Tensor contents, bool is_input, std::string label)
    : contents_(std::move(contents)), is_input_(is_input), label_(std::move(label)) {
  const std::span<const std::byte> bytes = contents_.bytes();
  void* memory = nullptr;
  Check(cudaMalloc(&memory, bytes.size() + 2 * kGuardSize), "allocating " + label_);
  memory_.reset(static_cast<std::byte*>(memory));
  Check(cudaMemset(memory, GuardByte(is_input_), bytes.size() + 2 * kGuardSize),
        "guarding " + label_);
  if (bytes.empty()) return;
  Check(cudaMemcpy(data(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice),
        "writing " + label_);
}

void* DeviceBuffer::data() const { return memory_.get() + kGuardSize; }

void DeviceBuffer::ReadBack() {
  const std::span<std::byte> bytes = contents_.mutable_bytes();
  std::vector<unsigned char> all(bytes.size() + 2 * kGuardSize);
  Check(cudaMemcpy(all.data(), memory_.get(), all.size(), cudaMemcpyDeviceToHost),
        "reading " + label_);
  const auto check_band = [&](size_t start, std::string_view where) {
    const size_t kept = std::count(&all[start], &all[start] + kGuardSize, GuardByte(is_input_));
    if (kept == kGuardSize) return;
    throw std::runtime_error(Cat("wrote ", kGuardSize - kept, " bytes ", where, " of ", label_));
  };
  check_band(kGuardSize + bytes.size(), "past the end");
  check_band(0, "before the start");
  if (bytes.empty()) return;
  if (!is_input_) {
    std::memcpy(bytes.data(), &all[kGuardSize], bytes.size());
  } else if (std::memcmp(bytes.data(), &all[kGuardSize], bytes.size()) != 0) {
    throw std::runtime_error("changed " + label_);
  }
}

void DeviceBuffer::Free::operator()(std::byte* memory) const { cudaFree(memory); }

}  // namespace oprig::cuda
