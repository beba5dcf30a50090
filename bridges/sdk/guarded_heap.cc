#include "bridges/sdk/guarded_heap.h"

#include <cstring>
#include <new>
#include <utility>

#include "core/text.h"

namespace oprig::sdk {
namespace {

// An input's guards are NaNs, so that a read past its end spoils the result. Other guards are a
// small finite number, so that copying an input's guard there, or adding to them, shows.
constexpr std::byte kInputGuard{0xFF};
constexpr std::byte kOutputGuard{0x1B};
constexpr size_t kGuardSize = GuardedHeap::kGuardSize;

void FillGuards(std::byte* data, size_t size, std::byte guard) {
  std::fill_n(data - kGuardSize, kGuardSize, guard);
  std::fill_n(data + size, kGuardSize, guard);
}

size_t CountChanged(const std::byte* band, std::byte guard) {
  if (band[0] == guard && std::memcmp(band, band + 1, kGuardSize - 1) == 0) return 0;
  return kGuardSize - std::count(band, band + kGuardSize, guard);
}

size_t Hash(const void* data, size_t size) {
  return std::hash<std::string_view>()({static_cast<const char*>(data), size});
}

}  // namespace

GuardedHeap& GuardedHeap::Get() {
  // Never destroyed: a runtime may free its blocks from a static destructor.
  static auto* const heap = new GuardedHeap;
  return *heap;
}

void* GuardedHeap::Allocate(size_t size, DType dtype, std::string label) {
  void* start = ::operator new (size + 2 * kGuardSize, std::align_val_t{kAlignment});
  std::byte* data = static_cast<std::byte*>(start) + kGuardSize;
  FillGuards(data, size, kOutputGuard);
  Poison({data, size}, dtype, poison_);
  const std::lock_guard lock(mutex_);
  blocks_.emplace(data, Block{size, std::move(label), kOutputGuard});
  return data;
}

void GuardedHeap::Free(void* data) {
  if (data == nullptr) return;
  const std::lock_guard lock(mutex_);
  const auto block = blocks_.extract(data);
  if (block.empty()) {
    if (damage_.empty()) damage_ = "freed memory that it did not own";
    return;
  }
  Inspect(static_cast<std::byte*>(data), block.mapped());
  // After an overrun the allocator's own records may be spoilt; the worker is about to end.
  if (!damage_.empty()) return;
  ::operator delete (static_cast<std::byte*>(data) - kGuardSize, std::align_val_t{kAlignment});
}

Tensor GuardedHeap::NewTensor(DType dtype, Shape shape, std::string label) {
  void* data = Allocate(ElementCount(shape) * ByteSize(dtype), dtype, std::move(label));
  return {dtype, std::move(shape), {static_cast<std::byte*>(data), [this](void* p) { Free(p); }}};
}

void GuardedHeap::Seal(const Tensor& tensor) {
  const std::lock_guard lock(mutex_);
  Block& block = blocks_.at(tensor.data());
  block.guard = kInputGuard;
  block.sealed = true;
  block.hash = Hash(tensor.data(), block.size);
  FillGuards(Tensor(tensor).mutable_data<std::byte>(), block.size, block.guard);
}

std::string GuardedHeap::TakeDamage() {
  const std::lock_guard lock(mutex_);
  for (const auto& [data, block] : blocks_) Inspect(static_cast<const std::byte*>(data), block);
  return std::exchange(damage_, {});
}

void GuardedHeap::Inspect(const std::byte* data, const Block& block) {
  if (!damage_.empty()) return;
  if (const size_t after = CountChanged(data + block.size, block.guard); after > 0) {
    damage_ = Cat("wrote ", after, " bytes past the end of ", block.label);
  } else if (const size_t before = CountChanged(data - kGuardSize, block.guard); before > 0) {
    damage_ = Cat("wrote ", before, " bytes before the start of ", block.label);
  } else if (block.sealed && Hash(data, block.size) != block.hash) {
    damage_ = Cat("changed ", block.label);
  }
}

}  // namespace oprig::sdk
