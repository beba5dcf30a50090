// A test double for a GPU. It replaces those functions of CUDA, cuDNN and cuBLASLt that need one,
// and computes on the host what their descriptors say. So it checks the bridge against our reading
// of NVIDIA's interfaces, and says nothing about NVIDIA's kernels.
#pragma once

#include <dlfcn.h>

#include <string>
#include <vector>

#include "core/tensor.h"

namespace oprig::stand_in {

// The option `fault`: how the stand-in misbehaves.
std::string& Fault();

// The GPU's clock. Storing a result takes 2 ms by it, and a copy a second.
double& Milliseconds();

// The library's own function of this name.
#define OPRIG_REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// Throws unless the bytes lie in one block from cudaMalloc.
void CheckOnDevice(const void* memory, size_t size);

std::vector<double> Load(const void* memory, DType dtype, int64_t count);
// Rounds to nearest, and saturates integers.
void Store(std::vector<double> values, DType dtype, void* memory);

}  // namespace oprig::stand_in
