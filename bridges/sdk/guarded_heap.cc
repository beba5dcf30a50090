#include "bridges/sdk/guarded_heap.h"

#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "bridges/sdk/pages_ahead.h"
#include "core/text.h"

namespace oprig::sdk {
namespace {

// An input's guards are NaNs, so that a read past its end spoils the result. Other guards are a
// small finite number, so that copying an input's guard there, or adding to them, shows.
constexpr std::byte kInputGuard{0xFF};
constexpr std::byte kOutputGuard{0x1B};
constexpr size_t kGuardSize = GuardedHeap::kGuardSize;
constexpr std::align_val_t kAlignment{GuardedHeap::kAlignment};

void FillGuards(std::byte* data, size_t size, std::byte guard) {
  std::fill_n(data - kGuardSize, kGuardSize, guard);
  std::fill_n(data + size, kGuardSize, guard);
}

size_t CountChanged(const std::byte* band, std::byte guard) {
  if (band[0] == guard && std::memcmp(band, band + 1, kGuardSize - 1) == 0) return 0;
  return kGuardSize - std::count(band, band + kGuardSize, guard);
}

// A piece is hashed as it arrives, while it is in the cache.
constexpr size_t kPieceSize = 256 << 10;

// Each step is one-to-one in the state and in the word, so no change of one word is missed. The
// factor is odd: 2^64 over the golden ratio. With eight lanes, no product waits for another.
uint64_t HashOfPiece(uint64_t hash, std::span<const std::byte> bytes) {
  const auto step = [](uint64_t state, uint64_t word) {
    return std::rotl((state ^ word) * 0x9E3779B97F4A7C15, 29);
  };
  std::array<uint64_t, 8> lanes{};
  for (; bytes.size() >= sizeof(lanes); bytes = bytes.subspan(sizeof(lanes))) {
#pragma GCC unroll 8
    for (size_t i = 0; i < lanes.size(); ++i) {
      uint64_t word = 0;
      std::memcpy(&word, &bytes[i * sizeof(word)], sizeof(word));
      lanes[i] = step(lanes[i], word);
    }
  }
  for (const uint64_t lane : lanes) hash = step(hash, lane);
  for (const std::byte last : bytes) hash = step(hash, static_cast<uint64_t>(last));
  return hash;
}

// Calls `prepare` with the offset and size of each piece, before it is hashed.
template <typename Prepare>
uint64_t Hash(std::span<const std::byte> bytes, const Prepare& prepare) {
  uint64_t hash = 0;
  for (size_t at = 0; at < bytes.size(); at += kPieceSize) {
    const size_t size = std::min(kPieceSize, bytes.size() - at);
    prepare(at, size);
    hash = HashOfPiece(hash, bytes.subspan(at, size));
  }
  return hash;
}

uint64_t Hash(std::span<const std::byte> bytes) {
  return Hash(bytes, [](size_t, size_t) {});
}

// Under MALLOC_PERTURB_, malloc would write all of a large block twice more, in small pages.
bool IsMapped(size_t size) { return size >= kHugePageSize; }

// Linux puts a mapping of such a size at the start of a huge page.
size_t MappedSize(size_t size) {
  return (size + kHugePageSize - 1) / kHugePageSize * kHugePageSize;
}

std::byte* Obtain(size_t size) {
  if (!IsMapped(size)) return static_cast<std::byte*>(::operator new(size, kAlignment));
  size = MappedSize(size);
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  PreferHugePages(static_cast<std::byte*>(start), size);
  return static_cast<std::byte*>(start);
}

void GiveBack(std::byte* start, size_t size) {
  if (IsMapped(size)) {
    munmap(start, MappedSize(size));
  } else {
    ::operator delete(start, kAlignment);
  }
}

}  // namespace

GuardedHeap& GuardedHeap::Get() {
  // Never destroyed: a runtime may free its blocks from a static destructor.
  static auto* const heap = new GuardedHeap;
  return *heap;
}

std::byte* GuardedHeap::NewBlock(size_t size, std::string label) {
  std::byte* data = Obtain(size + 2 * kGuardSize) + kGuardSize;
  FillGuards(data, size, kOutputGuard);
  const std::lock_guard lock(mutex_);
  blocks_.emplace(data, Block{size, std::move(label), kOutputGuard});
  return data;
}

void* GuardedHeap::Allocate(size_t size, DType dtype, std::string label) {
  std::byte* data = NewBlock(size, std::move(label));
  Poison({data, size}, dtype, poison_);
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
  GiveBack(static_cast<std::byte*>(data) - kGuardSize, block.mapped().size + 2 * kGuardSize);
}

Tensor GuardedHeap::Owning(void* data, DType dtype, Shape shape) {
  return {dtype, std::move(shape), {static_cast<std::byte*>(data), [this](void* p) { Free(p); }}};
}

Tensor GuardedHeap::NewTensor(DType dtype, Shape shape, std::string label) {
  void* data = Allocate(ElementCount(shape) * ByteSize(dtype), dtype, std::move(label));
  return Owning(data, dtype, std::move(shape));
}

Tensor GuardedHeap::NewInput(DType dtype, Shape shape, std::string label,
                             const std::function<void(std::span<std::byte>)>& fill) {
  std::byte* data = NewBlock(ElementCount(shape) * ByteSize(dtype), std::move(label));
  Tensor tensor = Owning(data, dtype, std::move(shape));
  const PagesAhead ahead(tensor.mutable_bytes());
  Seal(tensor, Hash(tensor.bytes(), [&](size_t at, size_t size) { fill({data + at, size}); }));
  return tensor;
}

void GuardedHeap::Seal(const Tensor& tensor) { Seal(tensor, Hash(tensor.bytes())); }

void GuardedHeap::Seal(const Tensor& tensor, uint64_t hash) {
  const std::lock_guard lock(mutex_);
  Block& block = blocks_.at(tensor.data());
  block.guard = kInputGuard;
  block.sealed = true;
  block.hash = hash;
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
  } else if (block.sealed && Hash({data, block.size}) != block.hash) {
    damage_ = Cat("changed ", block.label);
  }
}

}  // namespace oprig::sdk
