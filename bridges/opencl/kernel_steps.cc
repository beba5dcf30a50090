// Steps that launch an OpenCL C kernel: one of the bridge's, or one of the user's.
#include <array>
#include <utility>

#include "bridges/opencl/kernels/codes.h"
#include "bridges/opencl/steps.h"

namespace oprig::opencl {
namespace {

const std::string& OwnSource() {
  static const std::string source =
#include "kernels.inc"
      ;
  return source;
}

// Empty for a type that OpenCL C lacks.
std::string_view TypeName(DType dtype) {
  switch (dtype) {
    case DType::kInt8:
      return "char";
    case DType::kBool:
    case DType::kUInt8:
      return "uchar";
    case DType::kInt16:
      return "short";
    case DType::kUInt16:
      return "ushort";
    case DType::kInt32:
      return "int";
    case DType::kUInt32:
      return "uint";
    case DType::kInt64:
      return "long";
    case DType::kUInt64:
      return "ulong";
    case DType::kFloat16:
      return "half";
    case DType::kFloat32:
      return "float";
    case DType::kFloat64:
      return "double";
    default:
      return "";
  }
}

template <typename T>
void SetArgument(cl_kernel kernel, size_t index, T value) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle.
  Check(clSetKernelArg(kernel, index, sizeof(T), static_cast<const void*>(&value)),
        "clSetKernelArg");
}

// Sets the buffers, which are a kernel's first arguments, and launches at least `items` work-items.
Step Launcher(const Device& device, Owned<cl_kernel> owned, const sdk::Operation& operation,
              int64_t items, size_t group_size) {
  const std::shared_ptr<std::remove_pointer_t<cl_kernel>> kernel = std::move(owned);
  const size_t size = CeilDiv(items, group_size) * group_size;
  return [&device, &operation, kernel, size, group_size](std::span<const cl_mem> buffers) {
    if (size == 0) return Span{};
    size_t index = 0;
    for (const auto* edges : {&operation.inputs, &operation.outputs}) {
      for (const sdk::Edge& edge : *edges)
        SetArgument(kernel.get(), index++, buffers[edge.operand]);
    }
    cl_event event = nullptr;
    Check(clEnqueueNDRangeKernel(device.queue(), kernel.get(), 1, nullptr, &size, &group_size, 0,
                                 nullptr, &event),
          "launching " + operation.type);
    return Span{Owned<cl_event>(event)};
  };
}

struct Parameter {
  std::string name;
  std::string type;
};

std::vector<Parameter> ParametersOf(cl_kernel kernel) {
  std::vector<Parameter> parameters(Query<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
  for (cl_uint i = 0; i < parameters.size(); ++i) {
    parameters[i] = {QueryText(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_NAME),
                     QueryText(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_NAME)};
  }
  return parameters;
}

// The numbers that a user's kernel may ask for, besides the attributes.
Attributes SizesOf(const std::vector<const Value*>& tensors, int64_t count) {
  Attributes sizes = {{"count", count}};
  for (size_t i = 0; i < tensors.size(); ++i) {
    const Shape& shape = tensors[i]->shape;
    for (size_t axis = 0; axis < shape.size(); ++axis)
      sizes[Cat("dim", i, "_", axis)] = shape[axis];
  }
  return sizes;
}

void SetNumber(cl_kernel kernel, size_t index, const Parameter& parameter, const Attribute& value) {
  const auto* whole = std::get_if<int64_t>(&value);
  const auto* real = std::get_if<float>(&value);
  if (parameter.type == "float" && (whole != nullptr || real != nullptr)) {
    return SetArgument<cl_float>(kernel, index, real != nullptr ? *real : *whole);
  }
  if (parameter.type == "long" && whole != nullptr)
    return SetArgument<cl_long>(kernel, index, *whole);
  SupportedIf(parameter.type == "int" && whole != nullptr && std::in_range<cl_int>(*whole),
              "the kernel's '", parameter.type, " ", parameter.name,
              "' cannot take its value; a number is passed as int, long or float");
  SetArgument<cl_int>(kernel, index, *whole);
}

void CheckBuffer(const Parameter& parameter, const Value& tensor) {
  const std::string due = Cat(TypeName(tensor.dtype), "*");
  SupportedIf(parameter.type == due, "the kernel's '", parameter.name, "' is ", parameter.type,
              ", but its tensor is ", tensor.dtype);
}

}  // namespace

Step KernelStep(Device& device, const sdk::Operation& operation) {
  const auto element = static_cast<DType>(operation.Attr<int64_t>("element"));
  const bool exact = (device.Info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
                      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  const std::string options =
      Cat("-DT=", TypeName(element), " -DFLOAT_BITS=", IsFloat(element) ? BitSize(element) : 0,
          device.Has("cl_khr_fp64") ? " -DHAS_DOUBLE" : "",
          exact ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  auto kernel = Create("clCreateKernel", clCreateKernel, device.Program(OwnSource(), options),
                       operation.type.c_str());
  size_t index = operation.inputs.size() + operation.outputs.size();
  for (const int64_t n : operation.Attr<Ints>("ints"))
    SetArgument<cl_int>(kernel.get(), index++, n);
  for (const float x : operation.Attr<Floats>("reals")) SetArgument(kernel.get(), index++, x);
  return Launcher(device, std::move(kernel), operation, operation.Attr<int64_t>("items"),
                  kGroupSize);
}

Step CustomStep(Device& device, const std::string& source, const sdk::Network& network,
                const sdk::Operation& operation) {
  std::vector<const Value*> tensors;
  for (const auto* edges : {&operation.inputs, &operation.outputs}) {
    for (const sdk::Edge& edge : *edges) tensors.push_back(&network.operands[edge.operand]);
  }
  for (const Value* tensor : tensors) {
    SupportedIf(!TypeName(tensor->dtype).empty(), "OpenCL C has no ", tensor->dtype);
  }
  cl_program program =
      device.Program(source, Cat("-cl-kernel-arg-info -DT=", TypeName(tensors.at(0)->dtype)));
  cl_int status = CL_SUCCESS;
  Owned<cl_kernel> kernel(clCreateKernel(program, operation.type.c_str(), &status));
  SupportedIf(status != CL_INVALID_KERNEL_NAME, "the file has no kernel '", operation.type, "'");
  Check(status, "clCreateKernel");

  const int64_t count = ElementCount(tensors.at(operation.inputs.size())->shape);
  const std::vector<Parameter> parameters = ParametersOf(kernel.get());
  SupportedIf(parameters.size() >= tensors.size(), "the kernel has ", parameters.size(),
              " parameters for ", tensors.size(), " tensors");
  Attributes unused = operation.attrs;
  Attributes numbers = operation.attrs;
  numbers.merge(SizesOf(tensors, count));
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (i < tensors.size()) {
      CheckBuffer(parameter, *tensors[i]);
      continue;
    }
    SupportedIf(numbers.contains(parameter.name), "the case has no value for the kernel's '",
                parameter.name, "'");
    SetNumber(kernel.get(), i, parameter, numbers.at(parameter.name));
    unused.erase(parameter.name);
  }
  if (!unused.empty()) {
    throw Unsupported(Cat("the kernel has no parameter '", unused.begin()->first, "'"));
  }

  const auto asked = Query<std::array<size_t, 3>>(clGetKernelWorkGroupInfo, kernel.get(),
                                                  device.id(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  SupportedIf(asked[1] <= 1 && asked[2] <= 1, "a work-group of more than one dimension");
  // Oclgrind answers 1 where the kernel does not ask for a size.
  return Launcher(device, std::move(kernel), operation, count,
                  asked[0] > 1 ? asked[0] : size_t{kGroupSize});
}

}  // namespace oprig::opencl
