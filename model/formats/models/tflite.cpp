// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/tflite.h"

#include "model/base/error.h"
#include "model/formats/models/flattable.h"
#include "model/formats/models/tflitekinds.h"
#include "model/formats/models/tflitework.h"
#include "model/trace/limits.h"
#include "model/trace/model.h"

#include <QHash>
#include <QStringList>

using namespace Qt::StringLiterals;

namespace nnscope::tflite {
namespace {

enum class Option {
    Padding,
    Stride,
    Dilation,
    Window,
    Activation,
    Multiplier,
    Axis,
    TransposesData,
    Then,
    Else,
    Condition,
    Body,
    Decomposition,
    Branches
};

/// The types of an operator's second table of options count from here.
constexpr int SecondOptions = 1000;

struct OptionField {
    int type;
    Option option;
    int field; ///< Of a pair, that of the width. The height follows it.
};

constexpr OptionField OptionFields[]{
    // Conv2D
    {1, Option::Padding, 0},
    {1, Option::Stride, 1},
    {1, Option::Dilation, 4},
    {1, Option::Activation, 3},
    // DepthwiseConv2D
    {2, Option::Padding, 0},
    {2, Option::Stride, 1},
    {2, Option::Dilation, 5},
    {2, Option::Multiplier, 3},
    {2, Option::Activation, 4},
    // Pool2D
    {5, Option::Padding, 0},
    {5, Option::Stride, 1},
    {5, Option::Window, 3},
    {5, Option::Activation, 5},
    // FullyConnected, Add, L2Norm, Mul, Sub, Div and Conv3D
    {8, Option::Activation, 0},
    {11, Option::Activation, 0},
    {12, Option::Activation, 0},
    {21, Option::Activation, 0},
    {28, Option::Activation, 0},
    {29, Option::Activation, 0},
    {106, Option::Activation, 4},
    // Concatenation
    {10, Option::Axis, 0},
    {10, Option::Activation, 1},
    // TransposeConv
    {49, Option::Padding, 0},
    {49, Option::Stride, 1},
    {49, Option::Activation, 3},
    // If and While
    {92, Option::Then, 0},
    {92, Option::Else, 1},
    {93, Option::Condition, 0},
    {93, Option::Body, 1},
    // BatchMatMul
    {101, Option::TransposesData, 0},
    // StableHLO's While, Composite and Case
    {SecondOptions + 15, Option::Condition, 0},
    {SecondOptions + 15, Option::Body, 1},
    {SecondOptions + 21, Option::Decomposition, 1},
    {SecondOptions + 23, Option::Branches, 0},
};

void readOption(Option option, int field, const FlatTable& options, Operator& described)
{
    static const QStringList titles =
        u"Padding,Stride,Dilation,Window,Activation,Depth multiplier,Axis,%1,Then,Else,Condition,Body,Decomposition,Branches"_s
            .arg(TransposesData)
            .split(u',');
    static const QStringList activations{{}, u"RELU"_s, u"RELU_N1_TO_1"_s, u"RELU6"_s, u"TANH"_s, u"SIGN_BIT"_s};
    QString value;
    if (option == Option::Padding) {
        value = options.scalar<std::int8_t>(field) == 0 ? u"SAME"_s : u"VALID"_s;
    } else if (option == Option::Activation) {
        value = described.activation = activations.value(options.scalar<std::uint8_t>(field), u"unknown"_s);
    } else if (option <= Option::Window) {
        const int absent = option == Option::Dilation ? 1 : 0;
        const Tensor pair{.shape = {options.scalar<int>(field + 1, absent), options.scalar<int>(field, absent)}};
        value = pair.shapeText();
        if (option == Option::Window)
            described.kernelSize = pair.shape;
    } else if (option == Option::TransposesData) {
        value = options.scalar<std::uint8_t>(field) != 0 ? u"yes"_s : QString();
    } else if (option == Option::Branches) {
        described.subgraphs = options.numbers<Index>(field);
        value = QString::number(described.subgraphs.size());
    } else if (option >= Option::Then) {
        described.repeats |= option == Option::Body;
        value = u"subgraph %1"_s.arg(described.subgraphs.emplace_back(options.scalar<Index>(field)));
    } else {
        value = QString::number(options.scalar<int>(field));
    }
    if (!value.isEmpty())
        described.parameters.push_back({titles[static_cast<int>(option)], value});
}

/// States the parameters, fused activation, pooling window and subgraphs that an operator's options hold.
void readOptions(int type, const FlatTable& options, Operator& described)
{
    for (const OptionField& each : OptionFields) {
        if (each.type == type && options)
            readOption(each.option, each.field, options, described);
    }
}

// The ids of the fields of each table.
struct OfModel {
    enum { Codes = 1, Graphs, Description, Buffers, Signatures = 7, ExternalBuffers = 9 };
};
struct OfSignature {
    enum { Graph = 4 };
};
struct OfExternalBuffer {
    enum { Id, Length = 3 };
};
struct OfCode {
    enum { OldCode, CustomName, Version, Code };
};
struct OfGraph {
    enum { Tensors, Inputs, Outputs, Operators, Name };
};
struct OfOperator {
    enum { Code, Inputs, Outputs, OptionsType, Options, SecondOptionsType = 11, SecondOptions };
};
struct OfTensor {
    enum { Shape, Type, Buffer, Name, Quantisation, ShapeSignature = 7, ExternalBuffer = 10 };
};
struct OfQuantisation {
    enum { Scales = 2, ZeroPoints, Axis = 6 };
};
struct OfBuffer {
    enum { Data, Offset, Size };
};

constexpr std::pair<const char*, int> TensorTypes[]{
    {"float32", 32},  {"float16", 16}, {"int32", 32},     {"uint8", 8},         {"int64", 64},      {"string", 0},
    {"bool", 8},      {"int16", 16},   {"complex64", 64}, {"int8", 8},          {"float64", 64},    {"complex128", 128},
    {"uint64", 64},   {"resource", 0}, {"variant", 0},    {"uint32", 32},       {"uint16", 16},     {"int4", 4},
    {"bfloat16", 16}, {"int2", 2},     {"uint4", 4},      {"float8_e4m3fn", 8}, {"float8_e5m2", 8},
};

Quantisation readQuantisation(const FlatTable& table)
{
    const std::vector<float> scales = table.numbers<float>(OfQuantisation::Scales);
    if (scales.empty())
        return {};
    const std::vector<std::int64_t> zeroPoints = table.numbers<std::int64_t>(OfQuantisation::ZeroPoints);
    const auto [lowest, highest] = std::ranges::minmax(scales);
    return {std::ssize(scales), lowest, highest, zeroPoints.empty() ? 0 : zeroPoints.front(),
            table.scalar<int>(OfQuantisation::Axis)};
}

// Where the signature has -1, the stored shape has 1. That is right for a batch, and a placeholder for any other size.
void forgetOpenShapes(ModelGraph& graph, const IdList<std::vector<int>, TensorId>& signatures)
{
    const auto openAxes = [&](TensorId id) { return std::ranges::count(signatures[id], -1); };
    const auto shapeOf = [&](TensorId id) -> auto&
    {
        return graph.tensors[id].shape;
    };
    for (const TensorId id : graph.inputs) {
        if (openAxes(id) > (signatures[id].size() > 1 && signatures[id].front() == -1 ? 1 : 0))
            shapeOf(id).reset();
    }
    for (const Operator& writer : graph.operators) {
        const std::vector<TensorId> inputs = presentOf(writer.inputs);
        const bool passesBatchOn = std::ranges::any_of(inputs, [&](TensorId id) { return openAxes(id) > 0; })
            && std::ranges::all_of(inputs, [&](TensorId id) { return shapeOf(id).has_value(); });
        for (const TensorId id : writer.outputs) {
            // A reshape may fold other sizes into the batch's.
            const auto keepsCount = [&] {
                return elementsIn(shapeOf(id).value_or(std::vector<std::int64_t>()))
                    == elementsIn(shapeOf(inputs.front()).value_or(std::vector<std::int64_t>()));
            };
            if (openAxes(id) > (passesBatchOn && (writer.kind != u"RESHAPE" || keepsCount()) ? 1 : 0))
                shapeOf(id).reset();
        }
    }
}

class TfliteParser {
public:
    TfliteParser(QByteArrayView bytes, const SkippedWeights& skipped)
        : m_file(bytes)
        , m_skipped(skipped)
    {
    }

    Model parse()
    {
        const FlatTable root = m_file.root();
        // Nothing uses it, but looking it up refuses a file that is cut or damaged there.
        root.contents(OfModel::Description, 1);
        root.forEachTable(OfModel::Buffers, limits::Tensors, "buffers", [&](const FlatTable& buffer) {
            m_bufferSizes.push_back(sizeOfBuffer(buffer));
            m_skipped(m_bufferSizes.back());
        });
        for (const FlatTable& code : root.tables(OfModel::Codes, limits::Networks, "kinds of operator"))
            m_kinds.push_back(readKind(code));

        for (const FlatTable& buffer : root.tables(OfModel::ExternalBuffers, limits::Tensors, "buffers")) {
            m_externalBuffers.insert(buffer.scalar<Index>(OfExternalBuffer::Id), Index(m_bufferSizes.size()));
            m_bufferSizes.push_back(std::int64_t(std::min<std::uint64_t>(
                buffer.scalar<std::uint64_t>(OfExternalBuffer::Length), limits::TensorBytes + 1)));
        }
        const std::vector<FlatTable> graphs = root.tables(OfModel::Graphs, limits::Networks, "subgraphs");
        if (graphs.empty())
            throw Error(u"is damaged: it has no graph."_s);
        m_graphCount = graphs.size();
        Model model{.format = u"tflite"_s};
        for (const FlatTable& graph : graphs)
            model.graphs.push_back(readGraph(graph));
        for (const FlatTable& signature : root.tables(OfModel::Signatures, limits::Networks, "signatures"))
            model.graphs[checkedIndex(signature.scalar<Index>(OfSignature::Graph), m_graphCount, "subgraph")].isEntry =
                true;
        linkGraphs(model);
        return model;
    }

private:
    std::int64_t sizeOfBuffer(const FlatTable& buffer) const
    {
        const auto offset = buffer.scalar<std::uint64_t>(OfBuffer::Offset);
        const auto size = buffer.scalar<std::uint64_t>(OfBuffer::Size);
        // An offset of 1 is the converter's placeholder.
        if (offset <= 1)
            return buffer.contents(OfBuffer::Data, 1).size();
        if (std::cmp_greater(offset, m_file.size()) || size > static_cast<std::uint64_t>(m_file.size()) - offset)
            throw Error(u"is cut short: some of its weights lie beyond its %1 bytes."_s.arg(m_file.size()));
        return static_cast<std::int64_t>(size);
    }

    static Operator readKind(const FlatTable& table)
    {
        constexpr int Custom = 32;
        const int code = std::max<int>(table.scalar<std::int8_t>(OfCode::OldCode), table.scalar<int>(OfCode::Code));
        const QString kind =
            code == Custom ? table.text(OfCode::CustomName).left(limits::UsualLabel) : builtinKind(code);
        return {.kind = kind,
                .family = code == Custom ? OperatorFamily::Other : familyOfKind(kind),
                .isOpaque = isOpaque(kind, code == Custom),
                .quantises = kind == u"QUANTIZE" || kind == u"DEQUANTIZE",
                .isConstant = kind == u"DEQUANTIZE" || kind == u"DENSIFY"};
    }

    ModelTensor readTensor(const FlatTable& table)
    {
        limits::check(m_tensorCount++, limits::Tensors, "tensors");
        ModelTensor tensor{.name = table.text(OfTensor::Name).left(limits::UsualLabel),
                           .quantisation = readQuantisation(table.table(OfTensor::Quantisation))};
        tensor.setType(TensorTypes, table.scalar<std::uint8_t>(OfTensor::Type));
        tensor.shape = shapeOfSizes(table.numbers<int>(OfTensor::Shape));
        if (const auto external = table.scalar<Index>(OfTensor::ExternalBuffer); external > 0) {
            if (!m_externalBuffers.contains(external))
                throw Error(u"is damaged: it refers to the external buffer %1, and has none such."_s.arg(external));
            tensor.storage = m_externalBuffers[external];
        } else if (const auto buffer = table.scalar<Index>(OfTensor::Buffer); buffer > 0 || !m_bufferSizes.empty()) {
            // Buffer 0 is the empty one, which a file without weights may leave out.
            tensor.storage = checkedIndex(buffer, m_bufferSizes.size(), "buffer");
        }
        tensor.storedBytes = tensor.storage ? m_bufferSizes[*tensor.storage] : 0;
        return tensor;
    }

    std::vector<Maybe<TensorId>> readTensorList(const FlatTable& table, int field, const ModelGraph& graph,
                                                bool mayLeaveOut)
    {
        std::vector<Maybe<TensorId>> tensors;
        for (const int index : table.numbers<int>(field)) {
            limits::check(m_useCount++, limits::Connections, "uses of tensors");
            tensors.push_back(mayLeaveOut && index == -1
                                  ? Maybe<TensorId>()
                                  : TensorId(checkedIndex(index, graph.tensors.size(), "tensor")));
        }
        return tensors;
    }

    Operator readOperator(const FlatTable& table, const ModelGraph& graph)
    {
        limits::check(m_operatorCount++, limits::Layers, "operators");
        Operator read = m_kinds[checkedIndex(table.scalar<Index>(OfOperator::Code), m_kinds.size(), "operator code")];
        read.inputs = readTensorList(table, OfOperator::Inputs, graph, true);
        read.outputs = presentOf(readTensorList(table, OfOperator::Outputs, graph, true));
        readOptions(table.scalar<std::uint8_t>(OfOperator::OptionsType), table.table(OfOperator::Options), read);
        readOptions(SecondOptions + table.scalar<std::uint8_t>(OfOperator::SecondOptionsType),
                    table.table(OfOperator::SecondOptions), read);
        for (const Index subgraph : read.subgraphs)
            checkedIndex(subgraph, m_graphCount, "subgraph");
        return read;
    }

    ModelGraph readGraph(const FlatTable& table)
    {
        ModelGraph graph{.name = table.text(OfGraph::Name).left(limits::UsualLabel)};
        IdList<std::vector<int>, TensorId> signatures;
        // A tensor may lie beside its weights, so reading it maps them too.
        table.forEachTable(OfGraph::Tensors, limits::Tensors, "tensors", [&](const FlatTable& tensor) {
            graph.tensors.push_back(readTensor(tensor));
            signatures.push_back(tensor.numbers<int>(OfTensor::ShapeSignature));
            m_skipped(graph.tensors.back().storedBytes);
        });
        graph.inputs = presentOf(readTensorList(table, OfGraph::Inputs, graph, false));
        graph.outputs = presentOf(readTensorList(table, OfGraph::Outputs, graph, false));
        for (const FlatTable& each : table.tables(OfGraph::Operators, limits::Layers, "operators"))
            graph.operators.push_back(readOperator(each, graph));
        linkTensors(graph);
        forgetOpenShapes(graph, signatures);
        for (Operator& each : graph.operators)
            countWork(each, graph.tensors);
        return graph;
    }

    FlatFile m_file;
    const SkippedWeights& m_skipped;
    std::vector<std::int64_t> m_bufferSizes;
    QHash<Index, Index> m_externalBuffers; ///< By id: the place in the list above.
    std::vector<Operator> m_kinds;
    std::size_t m_graphCount = 0;
    std::size_t m_tensorCount = 0;
    std::size_t m_operatorCount = 0;
    std::size_t m_useCount = 0;
};

} // namespace

Model parseModel(QByteArrayView bytes, const SkippedWeights& skipped)
{
    return TfliteParser(bytes, skipped).parse();
}

Format modelFormat()
{
    return {
        .name = u"model"_s,
        .description = u"a .tflite model"_s,
        .suffixes = {u"tflite"_s},
        .adds = u"the model's operators, shapes and work"_s,
        .rank = Format::ModelFile,
        .match = [](const QByteArray& beginning) { return beginning.mid(4, 4) == "TFL3" ? Format::Yes : Format::No; },
        .open = [](const QString& path) { return openModel(path, parseModel); }};
}

} // namespace nnscope::tflite
