// Poisoned memory between guard bands, for every buffer that a runtime is given.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

#include "core/poison.h"
#include "core/tensor.h"

namespace oprig::sdk {

class GuardedHeap {
 public:
  // Bytes on each side. A runtime may read them: vector kernels do.
  static constexpr size_t kGuardSize = 1024;
  static constexpr size_t kAlignment = 64;

  // The worker's own.
  static GuardedHeap& Get();

  // For a runtime that takes an allocator. The block is poisoned as `dtype`.
  void* Allocate(size_t size, DType dtype, std::string label);
  void Free(void* data);

  Tensor NewTensor(DType dtype, Shape shape, std::string label);

  // A sealed tensor, whose bytes `fill` is given to write, piece by piece in their order.
  Tensor NewInput(DType dtype, Shape shape, std::string label,
                  const std::function<void(std::span<std::byte>)>& fill);

  // From now on the tensor, which came from NewTensor, must not change.
  void Seal(const Tensor& tensor);

  // The first damage to any block since the last call, or nothing.
  std::string TakeDamage();

  void set_poison(uint8_t byte) { poison_ = byte; }

 private:
  struct Block {
    size_t size;
    std::string label;
    std::byte guard;
    bool sealed = false;
    uint64_t hash = 0;
  };

  // Its bytes are not written.
  std::byte* NewBlock(size_t size, std::string label);
  Tensor Owning(void* data, DType dtype, Shape shape);
  void Seal(const Tensor& tensor, uint64_t hash);
  void Inspect(const std::byte* data, const Block& block);

  std::mutex mutex_;
  std::unordered_map<const void*, Block> blocks_;
  std::string damage_;
  uint8_t poison_ = kDefaultPoison;
};

}  // namespace oprig::sdk
