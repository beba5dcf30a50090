// The families of ops, one to a file in this folder.
#pragma once

#include "bridges/onednn/lowering.h"

namespace oprig::onednn {

Lowerings BinaryOps();
Lowerings ConvolutionOps();
Lowerings EltwiseOps();
Lowerings MatrixProductOps();
Lowerings MovementOps();
Lowerings NormalisationOps();
Lowerings PoolOps();
Lowerings ReductionOps();
Lowerings ResamplingOps();

}  // namespace oprig::onednn
