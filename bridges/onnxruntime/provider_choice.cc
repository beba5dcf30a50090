#include "bridges/onnxruntime/provider_choice.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

#include <array>
#include <cstdlib>
#include <set>

#include "bridges/sdk/message_names.h"
#include "bridges/sdk/offline.h"

namespace oprig::ort {
namespace {

std::optional<Evidence> ParseEvidence(const std::string& name) {
  if (name == "auto") return std::nullopt;
  const auto* found = std::ranges::find(sdk::kEvidenceNames, name);
  Require(found != sdk::kEvidenceNames.end(),
          "option 'evidence' is auto, hardware, simulator, host or stand-in, not '", name, "'");
  return static_cast<Evidence>(found - sdk::kEvidenceNames.begin());
}

// Nothing where the provider may be running on an accelerator, on a model of one or on the CPU.
std::optional<Evidence> EvidenceOf(const Provider& provider, const ProviderFacts& added) {
  const std::set<std::string> accelerated = {"cuda", "tensorrt", "nvtensorrtrtx",
                                             "rocm", "migraphx", "cann"};
  const std::set<std::string> on_the_cpu = {"xnnpack", "dnnl", "acl"};
  const std::string key = ProviderKey(added.name);
  if (accelerated.contains(key)) return Evidence::kHardware;
  if (on_the_cpu.contains(key)) return Evidence::kHost;
  // These two choose a back end for themselves, whatever device they are listed under.
  if (key == "qnn" || key == "webgpu") return std::nullopt;
  if (key == "openvino" && provider.options.contains("device_type")) {
    const std::string& type = provider.options.at("device_type");
    if (type == "CPU") return Evidence::kHost;
    if (type.starts_with("GPU") || type.starts_with("NPU")) return Evidence::kHardware;
    return std::nullopt;
  }
  if (added.device.empty()) return std::nullopt;
  return added.device == "cpu" ? Evidence::kHost : Evidence::kHardware;
}

// Some providers round float32 to fewer bits by default. What the device file says stands.
void KeepFullPrecision(Provider& provider) {
  const std::string key = ProviderKey(provider.name);
  if (key == "cuda") provider.options.try_emplace("use_tf32", "0");
  // TensorRT has no provider option for it.
  if (key == "tensorrt" || key == "nvtensorrtrtx") setenv("NVIDIA_TF32_OVERRIDE", "0", 0);
  if (key == "openvino" && provider.library.empty()) {
    provider.options.try_emplace("precision", "ACCURACY");
  }
}

// ONNX Runtime does not say which kernels it chose, but it chooses by these.
std::string InstructionSet() {
#if defined(__x86_64__) || defined(__i386__)
  if (__builtin_cpu_supports("avx512bw"))
    return __builtin_cpu_supports("avx512vnni") ? "avx512_vnni" : "avx512";
  if (!__builtin_cpu_supports("avx2")) return __builtin_cpu_supports("avx") ? "avx" : "sse";
  // Not every compiler has a name for AVX-VNNI.
  std::array<unsigned, 4> r{};
  const bool vnni =
      __get_cpuid_count(7, 1, r.data(), &r[1], &r[2], &r[3]) != 0 && (r[0] & bit_AVXVNNI) != 0;
  return vnni ? "avx2_vnni" : "avx2";
#elif defined(__aarch64__)
  return "aarch64";
#else
  return "unknown";
#endif
}

}  // namespace

ProviderChoice::ProviderChoice(sdk::Options& options)
    : provider_{.name = options.Get<std::string>("provider", "CPU"),
                .options = options.Group("provider"),
                .library = options.Get<std::string>("provider_library", ""),
                .device = options.Get<std::string>("provider_device", "")},
      evidence_(ParseEvidence(options.Get<std::string>("evidence", "auto"))) {
  Require(ProviderKey(provider_.name) != "cpu" ||
              (provider_.options.empty() && provider_.library.empty()),
          "the CPU provider has no options and no library; name another in option 'provider'");
  Require(provider_.device.empty() || !provider_.library.empty(),
          "option 'provider_device' is for a plugin, which 'provider_library' names");
  KeepFullPrecision(provider_);
}

void ProviderChoice::Apply(Runtime& runtime, DeviceFacts& facts) const {
  if (ProviderKey(provider_.name) == "cpu") {
    facts.evidence = evidence_.value_or(Evidence::kHost);
    facts.details["provider"] = "CPU";
    facts.details["isa"] = InstructionSet();
    return;
  }
  // As in the qnn bridge: Qualcomm's libraries are closed, and have no need of the network.
  if (ProviderKey(provider_.name) == "qnn") sdk::ForbidNetwork();
  const ProviderFacts added = runtime.Use(provider_);
  const std::optional<Evidence> evidence = evidence_ ? evidence_ : EvidenceOf(provider_, added);
  if (!evidence) {
    throw InvalidInput(Cat("what provider ", added.name, " runs on is not known; set option ",
                           "'evidence' to hardware, simulator or host"));
  }
  facts.evidence = *evidence;
  facts.details["provider"] = added.name;
  if (!added.device.empty()) facts.details["provider_device"] = added.device;
  if (!added.version.empty()) facts.details["provider_version"] = added.version;
  for (const auto& [key, value] : provider_.options) facts.details["provider." + key] = value;
}

}  // namespace oprig::ort
