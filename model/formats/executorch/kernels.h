// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/model.h"

/// ExecuTorch's own kernels, by kinds such as `convolution`.
namespace nnscope::executorch {

/// From a name such as `aten::convolution.out`: without its namespace and its overload.
QString kindOfKernel(const QString& name);

OperatorFamily familyOfKernel(const QString& kind);
bool kernelQuantises(const QString& kind);

/// For an operator with an output, which multiplies the rows of `data` by a matrix.
void countMatrixProduct(Operator& product, TensorId data, const IdList<ModelTensor>& tensors);

/// One argument of a call, as far as it is known.
struct Argument {
    Maybe<TensorId> tensor{};
    std::vector<std::int64_t> numbers{}; ///< One for an integer or a truth value, or else those of a list.
};

/// For an operator that has its tensors: states its kind and family, its parameters and its work.
void describeKernel(Operator& kernel, const QString& name, const std::vector<Argument>& arguments,
                    const IdList<ModelTensor>& tensors);

} // namespace nnscope::executorch
