// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/layerdetails.h"
#include "model/trace/timing.h"

#include <array>
#include <optional>
#include <vector>

namespace nnscope {

enum class LayerRole {
    Operator,
    Constant,
    Copy, ///< An input, an output, a copy between backends, or a change of layout that the runtime put in.
};

/// What sort of work an operator does, in every runtime alike.
enum class OperatorFamily {
    Unknown,
    Convolution,
    DepthwiseConvolution,
    MatrixProduct,
    Pooling,
    Activation,
    Elementwise,
    Normalisation,
    Rearranging, ///< It moves or converts values, and computes none.
    Other,
};

inline bool isConvolution(OperatorFamily family)
{
    return family == OperatorFamily::Convolution || family == OperatorFamily::DepthwiseConvolution;
}

inline bool multiplies(OperatorFamily family)
{
    return isConvolution(family) || family == OperatorFamily::MatrixProduct;
}

/// A layer as the model had it before any fusion.
struct LayerPart {
    QString name; ///< Empty where the model gave none.
    QString stem; ///< The name without any numbers that a converter made up.
};

/// Where a layer lies in its network's model. Layers and operators are many to many.
struct ModelPlace {
    enum Part {
        Work, ///< It does the work of its operators.
        Activation, ///< It is only the activation that the model has fused into `host`.
        Helper, ///< The runtime put it in to serve `host`, as with a reshape or a conversion.
        Nested, ///< It is in a subgraph that `host` runs.
        Duplicate, ///< It does once more what another layer does, for one of several readers.
        Output, ///< It takes `tensor` out of the network. Any other layer with a `tensor` brings that in.
    };

    std::vector<OperatorId> operators; ///< In rising order.
    Maybe<OperatorId> host{}; ///< The operator that the others were fused into, or the one that it serves.
    Part part = Work;
    Maybe<TensorId> tensor{}; ///< For a constant, an input or an output: the tensor that it stands for.
    bool isInferred = false; ///< From order, kind or shape, since the input does not say.
    bool isRewritten = false; ///< The runtime padded or converted its tensors, so they need not be the model's.

    bool isKnown() const { return host || tensor; }
    /// Makes it the whole of one operator.
    void set(OperatorId only)
    {
        host = only;
        operators = {only};
    }
};

/// A time below so many times Layer::rounding is too coarse for a rate or a ratio.
constexpr Nanos RoundingsInAFirmTime = 10;

/// Its reader states all of this but for the last group. Nothing above the readers looks into a name.
struct Layer {
    std::optional<std::uint64_t> guid;
    NetworkId network{};
    QString name; ///< As the input has it.
    QString fullName; ///< What to call it at length. Empty if it has no name worth showing.
    QString shortName; ///< Within its scope, such as `Conv2D 2 + ReLU`. Empty if the full name has to do.
    QString scope; ///< The groups that it lies in, the outermost first, with `/` between.
    QString partition; ///< The part of the model that a delegate took, such as `Arm NN partition 1`. Empty for none.
    QString module; ///< The PyTorch module that it comes from, such as `features.3`, which is then its scope too.
    std::vector<LayerPart> parts; ///< At least one. The last is the one that the others were fused into.
    Maybe<LayerId> parent{}; ///< The layer, such as a loop, whose executions enclose its own.
    Maybe<Index> instruction{}; ///< Where the model is compiled to a program: the one that runs it.
    LayerRole role = LayerRole::Operator;
    bool isBetweenBackends = false; ///< A copy that the runtime put in, where the backend changes.
    bool quantises = false; ///< It only converts between real numbers and the integers of a quantised model.
    bool isUpkeep = false; ///< It is the runtime's own step, or only runs subgraphs, so no backend could take it.
    bool isPlacedInOrder = false; ///< The lengths of its executions are measured, but their starts are estimates.
    Nanos rounding = 0; ///< How much of the time of one execution may be only the clock's rounding.
    OperatorFamily family = OperatorFamily::Unknown;
    Timing timing = Timing::WallClock;
    std::vector<Property> labels; ///< Those of kinds that nnscope does not know.
    LayerDetails details;
    ModelPlace place; ///< Only in a network with a model.

    // These are kept by the TraceWriter.
    QString displayName; ///< The full name, made unique in the trace. For tooltips, search and data. Never empty.
    QString label; ///< The short name, made unique in the network. For views. Never empty.
    QString backend; ///< That of its workloads; empty without one.
    std::vector<LayerId> inputs; ///< Distinct producing layers. Connections may form cycles.
    std::vector<LayerId> outputs;
    std::vector<WorkloadId> workloads;
    Maybe<LayerId> foldsInto{}; ///< For a constant that feeds only one layer, that layer, which itself never folds.
};

/// What a reader knows about a backend of its runtime.
struct Backend {
    enum Processor { Unknown, Cpu, Gpu, Npu };

    QString name;
    Processor processor = Unknown;
    bool isReference = false; ///< It is written to be correct, not fast.
    bool isLastResort = false; ///< The runtime gives it only what no other backend takes.
    bool isOfHost = false; ///< It is the program's own that hands work to delegates, and runs what they leave.
    bool isAsynchronous = false; ///< Its workloads only queue their work.
    std::optional<int> preference; ///< The lower, the earlier the runtime usually tries it.

    /// Whether only its vendor's tools can look inside it.
    bool isVendors() const { return processor == Unknown || processor == Npu; }
    /// Such as `CPU`. Empty where it is unknown.
    QString processorName() const { return QString::fromLatin1(std::array{"", "CPU", "GPU", "NPU"}[processor]); }
};

} // namespace nnscope
