// Steps that call CLBlast. Matrices are dense and row-major.
#include "bridges/opencl/steps.h"

// After the API, which chooses OpenCL's version.
#include <clblast.h>
#include <clblast_half.h>

namespace oprig::opencl {
namespace {

using clblast::StatusCode;
using clblast::Transpose;

constexpr auto kRowMajor = clblast::Layout::kRowMajor;
constexpr auto kCorrelation = clblast::KernelMode::kCrossCorrelation;

struct Call {
  const sdk::Operation& operation;
  std::span<const cl_mem> buffers;
  cl_command_queue* queue;

  cl_mem operator[](std::string_view port) const { return buffers[operation.At(port)]; }
  size_t Size(std::string_view name) const { return operation.Attr<int64_t>(name); }
  Transpose Turned(std::string_view name) const {
    return Size(name) != 0 ? Transpose::kYes : Transpose::kNo;
  }
};

template <typename T>
T Scalar(float value) {
  if constexpr (std::is_same_v<T, cl_half>) return FloatToHalf(value);
  return value;
}

template <typename T>
StatusCode Product(const Call& call) {
  const size_t m = call.Size("m");
  const size_t n = call.Size("n");
  const size_t k = call.Size("k");
  const Transpose a_turned = call.Turned("transA");
  const Transpose b_turned = call.Turned("transB");
  const size_t a_ld = a_turned == Transpose::kYes ? m : k;
  const size_t b_ld = b_turned == Transpose::kYes ? k : n;
  const T alpha = Scalar<T>(call.operation.Attr<float>("alpha"));
  const T beta = Scalar<T>(call.operation.Attr<float>("beta"));
  const Ints& at = call.operation.Attr<Ints>("offsets");
  if (call.operation.type == "Gemm") {
    return clblast::Gemm(kRowMajor, a_turned, b_turned, m, n, k, alpha, call["a"], at[0], a_ld,
                         call["b"], at[1], b_ld, beta, call["y"], at[2], n, call.queue);
  }
  const Ints& strides = call.operation.Attr<Ints>("strides");
  return clblast::GemmStridedBatched(
      kRowMajor, a_turned, b_turned, m, n, k, alpha, call["a"], at[0], a_ld, strides[0], call["b"],
      at[1], b_ld, strides[1], beta, call["y"], at[2], n, m * n, call.Size("batch"), call.queue);
}

// Calls a routine whose first arguments are the mode and the eleven numbers of a window.
template <typename Routine, typename... Rest>
StatusCode OverWindows(const Call& call, Routine routine, Rest... rest) {
  const Ints& w = call.operation.Attr<Ints>("window");
  return routine(kCorrelation, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10],
                 rest..., call.queue, nullptr);
}

template <typename T>
StatusCode Enqueue(const Call& call) {
  const std::string& routine = call.operation.type;
  cl_mem a = call["a"];
  cl_mem y = call["y"];
  if (routine.starts_with("Gemm")) return Product<T>(call);
  if (routine == "Im2col") return OverWindows(call, clblast::Im2col<T>, a, 0, y, 0);
  if (routine == "Col2im") return OverWindows(call, clblast::Col2im<T>, a, 0, y, 0);
  if (routine == "Convgemm") {
    return OverWindows(call, clblast::Convgemm<T>, call.Size("filters"), call.Size("batch"), a, 0,
                       call["b"], 0, y, 0);
  }
  const size_t n = call.Size("n");
  if (routine == "Sum") return clblast::Sum<T>(n, y, 0, a, 0, 1, call.queue);
  if (routine == "Asum") return clblast::Asum<T>(n, y, 0, a, 0, 1, call.queue);
  if (routine == "Nrm2") return clblast::Nrm2<T>(n, y, 0, a, 0, 1, call.queue);
  if (routine == "Dot") return clblast::Dot<T>(n, y, 0, a, 0, 1, call["b"], 0, 1, call.queue);
  const size_t m = call.Size("m");
  if (routine == "Gemv") {
    return clblast::Gemv(kRowMajor, call.Turned("transA"), m, n, Scalar<T>(1), a, 0, n, call["b"],
                         0, 1, Scalar<T>(0), y, 0, 1, call.queue);
  }
  if (routine == "Omatcopy") {
    return clblast::Omatcopy(kRowMajor, Transpose::kYes, m, n, Scalar<T>(1), a, 0, n, y, 0, m,
                             call.queue);
  }
  throw std::logic_error(Cat("no routine ", routine));
}

}  // namespace

Step BlasStep(const Device& device, const sdk::Network& network, const sdk::Operation& operation) {
  const DType dtype = network.operands[operation.At("y")].dtype;
  SupportedIf(dtype != DType::kFloat16 || device.Has("cl_khr_fp16"),
              "CLBlast needs cl_khr_fp16 for float16, which the device lacks");
  const auto enqueue = dtype == DType::kFloat16   ? Enqueue<cl_half>
                       : dtype == DType::kFloat32 ? Enqueue<float>
                                                  : Enqueue<double>;
  return [&device, &operation, enqueue](std::span<const cl_mem> buffers) {
    cl_command_queue queue = device.queue();
    // A routine may launch several kernels, and has an event only for the last.
    Owned<cl_event> before = Marker(queue);
    const StatusCode status = enqueue({operation, buffers, &queue});
    Check(static_cast<cl_int>(status), "CLBlast's " + operation.type);
    return Span{std::move(before), Marker(queue)};
  };
}

void ClearBlasCache() { clblast::ClearCache(); }

std::string BlasVersion() {
  return Cat(CLBLAST_VERSION_MAJOR, '.', CLBLAST_VERSION_MINOR, '.', CLBLAST_VERSION_PATCH);
}

}  // namespace oprig::opencl
