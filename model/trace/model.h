// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/layer.h"
#include "model/trace/limits.h"

#include <algorithm>
#include <memory>
#include <span>

/// What a model file says, in every format alike. It holds no weights.
namespace nnscope {

struct Quantisation {
    std::int64_t scales = 0; ///< None, one, or one for each channel along `axis`.
    double lowestScale = 0;
    double highestScale = 0;
    std::int64_t zeroPoint = 0; ///< The first.
    int axis = 0;
};

struct ModelTensor {
    QString name;
    QString dataType; ///< Such as `float32` or `int8`. Empty where it is unknown.
    int bits = 0; ///< Of one element; 0 where that is not fixed.
    std::optional<std::vector<std::int64_t>> shape;
    std::int64_t storedBytes = 0; ///< Of its values in the file.
    Maybe<Index> storage{}; ///< The same for tensors that share their values, in whichever graph.
    Quantisation quantisation;

    // These are set by linkTensors().
    bool isConstant = false;
    Maybe<OperatorId> writer{};
    std::vector<Maybe<OperatorId>> readers; ///< Once for each use. Absent stands for the graph's output.

    /// As it is in memory; 0 where that is unknown.
    std::int64_t bytes() const;

    /// From a format's table of names and bits. A code beyond it leaves the type unknown.
    void setType(std::span<const std::pair<const char*, int>> types, std::size_t code);
};

/// Unknown if a size is negative. Throws LimitError.
template <typename Size>
std::optional<std::vector<std::int64_t>> shapeOfSizes(const std::vector<Size>& sizes)
{
    if (sizes.size() > limits::Dimensions)
        limits::refuse(limits::Dimensions, "dimensions in a tensor");
    if (std::ranges::any_of(sizes, [](Size size) { return size < 0; }))
        return std::nullopt;
    return std::vector<std::int64_t>(sizes.begin(), sizes.end());
}

/// Where an operator lies in a model that was compiled to a program.
struct Lowering {
    Maybe<Index> instruction{}; ///< Absent if nothing has to run for it.
    Maybe<Index> origin{}; ///< The exporter's number for what it was made from, if a delegate keeps that.
    QString delegate; ///< As a backend is named. This and the next are empty for the runtime's own kernels.
    QString partition;
    bool isConditional = false; ///< The data decides whether it runs, or how often.
};

struct Operator {
    QString kind; ///< In the format's own words, such as `CONV_2D`.
    QString name; ///< Empty in a format that has none.
    OperatorFamily family = OperatorFamily::Other;
    std::vector<Maybe<TensorId>> inputs; ///< Absent for one that is left out.
    std::vector<TensorId> outputs;
    Maybe<TensorId> weights{}; ///< The tensor that it multiplies its data by.
    QString activation; ///< One that is fused into it, such as `RELU6`.
    std::vector<Property> parameters;
    std::vector<std::int64_t> kernelSize;
    std::int64_t inputChannels = 0; ///< Only with `weights`.
    std::int64_t outputChannels = 0;
    bool mayMultiply = false; ///< Then, without the next, its work is unknown rather than none.
    std::optional<double> multiplyAccumulates; ///< Only with an output.
    bool isOpaque = false; ///< It is custom or compiled, so the file does not say what it does inside.
    bool quantises = false; ///< It turns real numbers into integers, or back.
    std::vector<Index> subgraphs; ///< Those that it runs; into Model::graphs.
    bool repeats = false; ///< It runs them in a loop. Otherwise it runs one of them, once.
    Lowering lowering;
    Maybe<Index> call{}; ///< Into ModelGraph::calls, if it stands in the file as part of a function.
    /// It only makes or unpacks weights, which a runtime can do once. A reader sets it by the kind, and linkTensors()
    /// takes it back where an input is not constant.
    bool isConstant = false;
};

/// A use of one of the model's own functions, whose operators the graph has in its place.
struct FunctionCall {
    QString function;
    QString path; ///< What the names of its operators and inner tensors begin with.
    Maybe<Index> outer{}; ///< The call that it is in.
};

struct ModelGraph {
    QString name;
    bool isEntry = false; ///< An application can run it directly: it is the first, or has a signature.
    std::vector<FunctionCall> calls;
    IdList<ModelTensor> tensors;
    IdList<Operator> operators; ///< Each comes after those that it reads from.
    std::vector<TensorId> inputs;
    std::vector<TensorId> outputs;

    /// These give none for a tensor that is left out or that no operator writes.
    Maybe<OperatorId> writerOf(Maybe<TensorId> tensor) const { return tensor ? tensors[*tensor].writer : std::nullopt; }
    Maybe<OperatorId> writerOfData(const Operator& reader) const
    {
        return reader.inputs.empty() ? std::nullopt : writerOf(reader.inputs.front());
    }
    /// For a constant that was unpacked from another, that one. Otherwise the tensor itself.
    TensorId storedFormOf(TensorId tensor) const;
    double multiplyAccumulates() const;
    /// False if that lacks an operator that may multiply.
    bool isWorkKnown() const;
    /// The bytes in the file behind these tensors, each set of values counted once.
    std::int64_t weightBytes(const std::vector<TensorId>& among) const;
};

struct Model {
    QString fileName; ///< Without its folder. Empty for a model that came through a pipe.
    QString format; ///< Such as `tflite`.
    std::vector<ModelGraph> graphs; ///< At least one. The first is the main one.

    /// Of that graph and of all that it runs, each set of values counted once.
    std::int64_t weightBytes(Index graph) const;
    /// For messages.
    QString title() const;
};

using ModelPtr = std::shared_ptr<const Model>;

/// For a reader, once every Index of the graph is known to be in range: finds each tensor's writer and readers, and
/// which are constant. For a tensor that is too large to be real, it throws Error with the rest of a sentence about the
/// file.
void linkTensors(ModelGraph& graph);

/// A reader's last step: gives each operator that runs subgraphs their work, where that is the same whatever the data.
void linkGraphs(Model& model);

} // namespace nnscope
