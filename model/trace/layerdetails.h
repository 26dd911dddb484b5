// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/trace/appendlist.h"

#include <QString>

#include <compare>
#include <optional>
#include <vector>

namespace nnscope {

struct Property {
    QString key;
    QString value;

    bool operator==(const Property&) const = default;
};

enum class TensorRole { Input, Output, Bias, Weights, Constant };

/// Which of a layer's tensors one is.
struct TensorSlot {
    TensorRole role = TensorRole::Input;
    int number = 0;

    /// Such as `Weights 0`.
    QString text() const;
    auto operator<=>(const TensorSlot&) const = default; // NOLINT(modernize-use-nullptr)
};

struct Tensor {
    TensorSlot slot;
    QString dataType;
    std::vector<std::int64_t> shape;
    int bits = 0; ///< Of one element; 0 where that or the shape is unknown.

    /// Such as `1×64×64×24`.
    QString shapeText() const;
};

double elementsIn(const std::vector<std::int64_t>& shape);

/// One of the routines that a backend runs for a layer.
struct Kernel {
    QString name;
    AppendList<Nanos> durations; ///< By Inference::number. It may be shorter than the network has inferences.
    bool isPreparation = false; ///< Of weights, which only a network's first inference does.
    Nanos total = 0; ///< In place of the durations, where the network has only totals.
};

/// The part of one execution that other executions inside it account for.
struct EnclosedTime {
    Nanos start = 0; ///< Of the enclosing execution.
    Maybe<InferenceId> inference{};
    Nanos length = 0;
};

/// What an input with Content::Details says about a layer. Any of it may be empty.
struct LayerDetails {
    QString kind; ///< The operator, such as `Convolution2d`.
    QString operation; ///< The kind, less what differs between backends and releases.
    std::vector<Tensor> tensors;
    std::vector<Property> parameters;
    std::vector<std::int64_t> kernelSize; ///< Of a convolution's filter or a pooling's window: height, then width.
    QString convolutionMethod;
    QString dataType; ///< Of its output, in the same words for every runtime: `float32`, `int8` and so on.
    std::optional<std::int64_t> weightBytes; ///< Of its constant inputs, as the model stores them.
    std::int64_t inputChannels = 0; ///< Of a layer that multiplies by weights; 0 where unknown.
    std::int64_t outputChannels = 0;
    std::optional<double> multiplyAccumulates; ///< For one run.
    std::vector<Kernel> kernels;
    /// For a delegate's call whose steps are timed in an unknown unit: each one's part of their sum, the largest first.
    std::vector<std::pair<QString, double>> stepShares;
    QString waitsIn; ///< For a copy that spends most of its time waiting, and not for the GPU: the step that does.
    AppendList<Nanos> gpuWaits; ///< The part of each run spent waiting for the GPU, by Inference::number.
    AppendList<EnclosedTime> enclosed; ///< In order of `start`.

    /// That one, if its shape is known.
    const Tensor* shaped(TensorRole role, int number = 0) const;
    /// Those that it multiplies its data by.
    const Tensor* weights() const;
    std::vector<const Tensor*> outputs() const;
    /// What it must read and write in one run, at the least.
    std::optional<double> bytesMoved() const;
};

} // namespace nnscope
