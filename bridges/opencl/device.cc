#include "bridges/opencl/device.h"

#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace oprig::opencl {
namespace {

// Oclgrind takes some seconds for this much, and hours for a layer of a real network.
constexpr int64_t kSimulatedWork = 100'000;

// Drivers read these when they are loaded. A device's `env` comes first.
void ConfigureDrivers(int64_t threads) {
  // PoCL's variable has the second name from version 4 on.
  for (const char* name :
       {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "OCLGRIND_NUM_THREADS"}) {
    setenv(name, std::to_string(threads).c_str(), 0);
  }
  // PoCL keeps what it compiles, by default in the home folder, and makes the folder itself.
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  if (access(prefix.c_str(), W_OK) == 0) {
    setenv("POCL_CACHE_DIR", (prefix / "var/cache/oprig/pocl").c_str(), 0);
  }
}

// For clGetPlatformIDs and clGetDeviceIDs, to which finding none is an error.
template <typename Id, typename Function, typename... Arguments>
std::vector<Id> ListIds(Function function, Arguments... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<Id> ids(count);
  if (count > 0) Check(function(arguments..., count, ids.data(), nullptr), "listing devices");
  return ids;
}

std::string NameOf(cl_platform_id platform) {
  return QueryText(clGetPlatformInfo, platform, CL_PLATFORM_NAME);
}

bool Mentions(const std::string& text, const std::string& part) {
  return strcasestr(text.c_str(), part.c_str()) != nullptr;
}

std::pair<cl_platform_id, cl_device_id> Choose(sdk::Options& options) {
  const auto wanted_platform = options.Get<std::string>("platform", "");
  const auto wanted_device = options.Get<std::string>("device", "");
  const auto index = options.Get<int64_t>("index", 0);
  std::vector<std::string> all;
  int64_t matches = 0;
  for (cl_platform_id platform : ListIds<cl_platform_id>(clGetPlatformIDs)) {
    // The version has the short name, as in "OpenCL 3.0 PoCL 3.1".
    const std::string version = QueryText(clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
    for (cl_device_id id : ListIds<cl_device_id>(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      const std::string name = QueryText(clGetDeviceInfo, id, CL_DEVICE_NAME);
      all.push_back(Cat("'", name, "' on '", NameOf(platform), "'"));
      const bool fits = Mentions(Cat(NameOf(platform), " ", version), wanted_platform) &&
                        Mentions(name, wanted_device);
      if (fits && matches++ == index) return {platform, id};
    }
  }
  Require(!all.empty(),
          "there is no OpenCL device; for one on this CPU, apt-get install pocl-opencl-icd");
  throw InvalidInput(Cat("no OpenCL device fits platform '", wanted_platform, "', device '",
                         wanted_device, "' and index ", index, "; there is ", Join(all)));
}

}  // namespace

Device::Device(sdk::Options& options)
    : build_options_(options.Get<std::string>("build_options", "")) {
  const auto threads = options.Get<int64_t>("threads", 1);
  Require(threads >= 1 && threads <= 1024, "option 'threads' is from 1 to 1024");
  ConfigureDrivers(threads);
  std::tie(platform_, id_) = Choose(options);
  if (NameOf(platform_) == "Oclgrind") oclgrind_.emplace();
  max_work_ = options.Get<int64_t>("max_work", oclgrind_ ? kSimulatedWork : 0);
  Require(max_work_ >= 0, "option 'max_work' must not be negative");
  context_ = Create("clCreateContext", clCreateContext, nullptr, 1, &id_, nullptr, nullptr);
  queue_ = Create("clCreateCommandQueue", clCreateCommandQueue, context(), id_,
                  CL_QUEUE_PROFILING_ENABLE);
}

DeviceFacts Device::Facts() const {
  const bool cpu = (Info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
  DeviceFacts facts{.runtime = NameOf(platform_),
                    .version = Text(CL_DRIVER_VERSION),
                    .evidence = cpu ? Evidence::kHost : Evidence::kHardware,
                    .details = {{"device", Text(CL_DEVICE_NAME)},
                                {"opencl", Text(CL_DEVICE_VERSION)},
                                {"profile", Text(CL_DEVICE_PROFILE)}}};
  if (!build_options_.empty()) facts.details["build_options"] = build_options_;
  if (oclgrind_) {
    facts.evidence = Evidence::kSimulator;
    facts.details["checks"] = oclgrind_->Checks();
    // Its version is "Oclgrind 21.10".
    facts.version.erase(0, facts.version.rfind(' ') + 1);
  }
  return facts;
}

bool Device::Has(std::string_view extension) const {
  return Mentions(Cat(" ", Text(CL_DEVICE_EXTENSIONS), " "), Cat(" ", extension, " "));
}

cl_program Device::Program(const std::string& source, const std::string& options) {
  Owned<cl_program>& cached = programs_[options][source];
  if (cached) return cached.get();
  const char* text = source.c_str();
  auto program =
      Create("clCreateProgramWithSource", clCreateProgramWithSource, context(), 1, &text, nullptr);
  const std::string all_options = Cat(options, " ", build_options_);
  const cl_int status =
      clBuildProgram(program.get(), 1, &id_, all_options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    throw std::runtime_error(
        Cat("the kernels do not compile with ", all_options, "\n",
            QueryText(clGetProgramBuildInfo, program.get(), id_, CL_PROGRAM_BUILD_LOG)));
  }
  Check(status, "clBuildProgram");
  cached = std::move(program);
  return cached.get();
}

void Device::BeginRun(size_t buffers) {
  if (oclgrind_) oclgrind_->ForgetFreedBuffers(context(), queue(), buffers);
}

void Device::Finish() const {
  const cl_int status = clFinish(queue());
  if (oclgrind_) oclgrind_->ThrowFindings();
  Check(status, "clFinish");
}

}  // namespace oprig::opencl
