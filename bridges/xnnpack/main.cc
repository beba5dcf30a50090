// The bridge to XNNPACK's operator API, which has the float16 and byte operators that its subgraph
// API lacks.
#include <fstream>

#include "bridges/sdk/quick_start.h"
#include "bridges/xnnpack/allocator.h"
#include "bridges/xnnpack/pipeline.h"

namespace oprig::xnn {
namespace {

std::string CpuModel() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != line.npos) return line.substr(colon + 2);
  }
  return "unknown";
}

// XNNPACK does not say which kernels it chose, but it chooses by these.
std::string InstructionSet() {
#if defined(__x86_64__) || defined(__i386__)
  if (__builtin_cpu_supports("avx512bw")) return "avx512skx";
  if (__builtin_cpu_supports("avx512f")) return "avx512f";
  if (__builtin_cpu_supports("avx2")) return __builtin_cpu_is("znver1") ? "avx2-zen1" : "avx2";
  if (__builtin_cpu_supports("avx")) return "avx";
  return __builtin_cpu_supports("sse4.1") ? "sse4.1" : "sse2";
#elif defined(__aarch64__)
  return "aarch64";
#else
  return "unknown";
#endif
}

class Xnnpack : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    const auto threads = options.Get<int64_t>("threads", 1);
    Require(threads >= 1 && threads <= 1024, "option 'threads' is from 1 to 1024");
    Check(xnn_initialize(&GuardedAllocator()));
    if (threads > 1) {
      pool_.reset(pthreadpool_create(threads));
      if (pool_ == nullptr) throw std::runtime_error(Cat("cannot start ", threads, " threads"));
    }
    return {
        .runtime = "XNNPACK",
        .version = OPRIG_XNNPACK_VERSION,
        .evidence = Evidence::kHost,
        .details = {
            {"cpu", CpuModel()}, {"isa", InstructionSet()}, {"threads", std::to_string(threads)}}};
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    return std::make_unique<Pipeline>(graph, pool_.get());
  }

 private:
  std::unique_ptr<pthreadpool, void (*)(pthreadpool_t)> pool_{nullptr, pthreadpool_destroy};
};

}  // namespace
}  // namespace oprig::xnn

int main(int /*argc*/, char** argv) {
  oprig::xnn::Xnnpack bridge;
  return oprig::sdk::ServeQuickly(bridge, argv);
}
