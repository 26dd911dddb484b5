// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/trace/appendlist.h"

#include <QString>

#include <optional>
#include <vector>

namespace nnscope {

struct Property {
    QString key;
    QString value;

    bool operator==(const Property&) const = default;
};

struct Tensor {
    QString role; ///< `Input 0`, `Output 0`, `Weights 0` and so on.
    QString dataType;
    std::vector<std::int64_t> shape;

    /// Such as `1×64×64×24`.
    QString shapeText() const;
};

/// A Neon or OpenCL kernel of a layer.
struct Kernel {
    QString name;
    AppendList<Nanos> durations; ///< By Inference::number. It may be shorter than the network has inferences.
};

/// What only a profiler report knows about a layer. Everything is empty for a capture alone.
struct LayerDetails {
    QString kind; ///< The operator, such as `Convolution2d`; `Constant` and `MemCopy` are kinds too.
    std::vector<Tensor> tensors;
    std::vector<Property> parameters;
    QString convolutionMethod;
    std::optional<double> multiplyAccumulates; ///< For one run.
    std::vector<Kernel> kernels;
    AppendList<Nanos> gpuWaits; ///< The part of each run spent waiting for the GPU, by Inference::number.
};

} // namespace nnscope
