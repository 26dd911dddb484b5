// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/xnnpackgraph.h"

#include "model/base/error.h"
#include "model/formats/models/tflitekinds.h"

#include <QtEndian>

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

// The ids of the fields of each table.
struct OfXnnGraph {
    enum { Nodes = 1, Values, Constants = 8 };
};
struct OfXnnNode {
    enum { Sort, Content, Handle, Range };
};
struct OfXnnValue {
    enum { Sort, Content };
    enum { Quantised = 2 };
};
struct OfXnnQuantised {
    enum { Tensor, Sort, Parameters };
    enum { PerTensor = 2, PerToken };
};
struct OfXnnTensor {
    enum { Type, Sizes = 2, Constant, Argument, Flags, Id };
    enum { IsInput = 1, IsOutput };
};
struct OfXnnConstant {
    enum { Size = 1, Key };
};
struct OfXnnConvolution {
    enum { Kernel = 4, Stride = 6, Dilation = 8, InputChannels = 10, OutputChannels, Groups };
};
struct OfXnnPooling {
    enum { Window = 4, Stride = 6 };
};

constexpr Index NoValue = std::numeric_limits<Index>::max();
constexpr Index NoHandle = 65535;

struct NodeSort {
    QStringView kind;
    QStringView tfliteKind;
    int firstInput = 0; ///< The field. The other inputs follow it, and then by default the output.
    int inputs = 1;
    int output = firstInput + inputs;
};

/// By their number in the schema, from 1.
constexpr NodeSort NodeSorts[]{
    {u"Add", u"ADD", 0, 2},
    {u"FullyConnected", u"FULLY_CONNECTED", 0, 3},
    {u"Softmax", u"SOFTMAX"},
    {u"Sigmoid", u"LOGISTIC"},
    {u"Transpose", u"TRANSPOSE", 2},
    {u"Clamp", u"RELU"},
    {u"Conv2d", u"CONV_2D", 15, 3},
    {u"Div", u"DIV", 0, 2},
    {u"ResizeBilinear", u"RESIZE_BILINEAR", 2},
    {u"ConstantPad", u"PAD", 3},
    {u"AvgPooling2d", u"AVERAGE_POOL_2D", 10},
    {u"Minimum", u"MINIMUM", 0, 2},
    {u"DepthwiseConv2d", u"DEPTHWISE_CONV_2D", 15, 3},
    {u"MaxPooling2d", u"MAX_POOL_2D", 10},
    {u"Multiply", u"MUL", 0, 2},
    {u"Subtract", u"SUB", 0, 2},
    {u"Floor", u"FLOOR"},
    {u"Convert", u"QUANTIZE"},
    {u"GlobalAvgPooling2d", u"MEAN"},
    {u"Reshape", u"RESHAPE", 2},
    {u"ArgMaxPooling2d", u"MAX_POOL_2D", 6},
    {u"SquareRoot", u"SQRT"},
    {u"Ceiling", u"CEIL"},
    {u"Hardswish", u"HARD_SWISH"},
    {u"LeakyReLU", u"LEAKY_RELU", 1},
    {u"Maximum", u"MAXIMUM", 0, 2},
    {u"Negate", u"NEG"},
    {u"Square", u"SQUARE"},
    {u"ELU", u"ELU", 1},
    {u"Abs", u"ABS"},
    {u"PReLU", u"PRELU", 0, 2},
    {u"Concatenate", u"CONCATENATION", 1, 2, 5},
    {u"Concatenate", u"CONCATENATION", 1, 3, 5},
    {u"Concatenate", u"CONCATENATION", 1, 4, 5},
    {u"Slice", u"SLICE", 3},
    {u"ScaledDotProductAttention", u"BATCH_MATMUL", 0, 5},
    {u"BatchMatrixMultiply", u"BATCH_MATMUL", 0, 2},
    {u"Concatenate", u"CONCATENATION", 1, 5, 5},
    {u"ConvTranspose2d", u"TRANSPOSE_CONV", 15, 3},
    {u"ReciprocalSquareRoot", u"RSQRT"},
    {u"Log", u"LOG"},
    {u"Gelu", u"GELU"},
    {u"Tanh", u"TANH"},
    {u"Exp", u"EXP"},
    {u"Sin", u"SIN"},
    {u"Copy", u"RESHAPE"},
};

constexpr std::pair<const char*, int> XnnTypes[]{
    {"", 0},       {"float32", 32}, {"float16", 16}, {"int8", 8},     {"uint8", 8},
    {"int32", 32}, {"int8", 8},     {"int32", 32},   {"int4", 4},     {"int8", 8},
    {"int4", 4},   {"int8", 8},     {"int32", 32},   {"float32", 32}, {"bfloat16", 16},
};

/// Empty unless it is of a version that is known.
QByteArrayView graphIn(QByteArrayView blob)
{
    constexpr qsizetype Identifier = 4;
    constexpr qsizetype Place = 10;
    const auto begins = [&](QByteArrayView bytes, const char* identifier) {
        return bytes.size() >= Place + 2 * qsizetype(sizeof(quint32))
            && bytes.sliced(Identifier).startsWith(identifier);
    };
    if (begins(blob, "XH00")) {
        const qint64 offset = qFromLittleEndian<quint32>(blob.data() + Place);
        const qint64 size = qFromLittleEndian<quint32>(blob.data() + Place + sizeof(quint32));
        if (offset + size > blob.size())
            throw Error(u"is damaged: the graph of a partition lies outside it."_s);
        blob = blob.sliced(offset, size);
    }
    return begins(blob, "XN01") || begins(blob, "XN00") ? blob : QByteArrayView();
}

QString nameOfRange(const FlatTable& range)
{
    const auto low = range.scalar<float>(0);
    const auto high = range.scalar<float>(1);
    if (!range || (std::isinf(low) && std::isinf(high)))
        return {};
    return low == 0 && high == 6 ? u"ReLU6"_s : low == 0 && std::isinf(high) ? u"ReLU"_s : u"Clamp"_s;
}

class PartitionReader {
public:
    PartitionReader(const FlatTable& root, const PartitionCall& call, MethodValues& values, GraphDraft& draft)
        : m_call(call)
        , m_values(values)
        , m_draft(draft)
        , m_constants(root.tables(OfXnnGraph::Constants, limits::Tensors, "constants"))
    {
        const std::vector<FlatTable> all = root.tables(OfXnnGraph::Values, limits::Tensors, "tensors");
        draft.countUses(all.size() + m_constants.size());
        for (const FlatTable& value : all) {
            const FlatTable content = value.table(OfXnnValue::Content);
            const bool isQuantised = value.scalar<std::uint8_t>(OfXnnValue::Sort) == OfXnnValue::Quantised;
            const Value entry{isQuantised ? content.table(OfXnnQuantised::Tensor) : content,
                              isQuantised ? content : FlatTable()};
            Value& kept = m_byId[entry.table.scalar<Index>(OfXnnTensor::Id)] = entry;
            if ((entry.table.scalar<Index>(OfXnnTensor::Flags) & OfXnnTensor::IsInput) != 0) {
                kept.tensor = values.read(argumentOf(entry));
                m_isDynamic |= !draft.graph.tensors[*kept.tensor].shape;
            }
        }
    }

    void readNode(const FlatTable& node)
    {
        const std::size_t number = node.scalar<std::uint8_t>(OfXnnNode::Sort);
        Operator read{.lowering = m_call.lowering};
        if (const auto handle = node.scalar<Index>(OfXnnNode::Handle); handle != NoHandle && handle != NoValue)
            read.lowering.origin = handle;
        if (number == 0 || number > std::size(NodeSorts)) {
            read.kind = u"#%1"_s.arg(number);
            read.isOpaque = read.mayMultiply = true;
            return m_draft.add(std::move(read));
        }

        const NodeSort& sort = NodeSorts[number - 1];
        const FlatTable content = node.table(OfXnnNode::Content);
        for (int input = 0; input < sort.inputs; ++input) {
            // The fifth input of a concatenation was added after its output and its flags.
            const int field = sort.firstInput + input;
            const auto id = content.scalar<Index>(field < sort.output ? field : field + 2);
            read.inputs.push_back(id == NoValue ? Maybe<TensorId>() : tensorOf(valueOf(id)));
        }
        Value& output = valueOf(content.scalar<Index>(sort.output));
        const bool leaves = (output.table.scalar<Index>(OfXnnTensor::Flags) & OfXnnTensor::IsOutput) != 0;
        output.tensor = leaves ? m_values.write(argumentOf(output)) : m_draft.add(describe(output));
        read.outputs = {*output.tensor};

        read.kind = sort.kind.toString();
        read.family = tflite::familyOfKind(sort.tfliteKind.toString());
        read.quantises = read.kind == u"Convert"
            && std::ranges::any_of(std::array{read.inputs.front(), output.tensor}, [&](Maybe<TensorId> id) {
                             return id && m_draft.graph.tensors[*id].dataType.contains(u"int");
                         });
        if (read.quantises && output.quantised.scalar<std::uint8_t>(OfXnnQuantised::Sort) == OfXnnQuantised::PerToken)
            read.kind = DynamicConvert;
        const QString range = nameOfRange(node.table(OfXnnNode::Range));
        if (!range.isEmpty())
            read.parameters.push_back({u"Activation"_s, range});
        read.activation = read.kind == u"Clamp" ? QString() : range;
        read.mayMultiply = multiplies(read.family);
        countWork(read, content);
        m_draft.add(std::move(read));
    }

private:
    struct Value {
        FlatTable table;
        FlatTable quantised;
        Maybe<TensorId> tensor{};
    };

    Value& valueOf(Index id)
    {
        const auto found = m_byId.find(id);
        if (found == m_byId.end())
            throw Error(u"is damaged: a partition refers to the tensor %1, and has none such."_s.arg(id));
        return found->second;
    }

    int argumentOf(const Value& value)
    {
        const std::vector<int> tensors = m_values.tensorsIn(m_call.arguments[checkedIndex(
            value.table.scalar<Index>(OfXnnTensor::Argument), m_call.arguments.size(), "argument")]);
        if (tensors.size() != 1)
            throw Error(u"is damaged: an argument of a partition is no tensor."_s);
        return tensors.front();
    }

    TensorId tensorOf(Value& value)
    {
        if (!value.tensor)
            value.tensor = m_draft.add(describe(value));
        return *value.tensor;
    }

    ModelTensor describe(const Value& value)
    {
        ModelTensor tensor;
        tensor.setType(XnnTypes, value.table.scalar<std::uint16_t>(OfXnnTensor::Type));
        if (value.quantised.scalar<std::uint8_t>(OfXnnQuantised::Sort) == OfXnnQuantised::PerTensor) {
            const FlatTable parameters = value.quantised.table(OfXnnQuantised::Parameters);
            tensor.quantisation = {1, parameters.scalar<float>(0), parameters.scalar<float>(0),
                                   parameters.scalar<int>(1)};
        }
        const auto constant = value.table.scalar<Index>(OfXnnTensor::Constant);
        if (constant > 0 || !m_isDynamic)
            tensor.shape = shapeOfSizes(value.table.numbers<int>(OfXnnTensor::Sizes));
        if (constant == 0)
            return tensor;
        // Older files have the values themselves, in a list of another kind.
        const FlatTable stored =
            m_constants.empty() ? FlatTable() : m_constants[checkedIndex(constant, m_constants.size(), "constant")];
        const QString key = stored.text(OfXnnConstant::Key).left(limits::UsualLabel);
        tensor.storage =
            m_draft.storageOf(key.isEmpty() ? m_call.key + u' ' + QString::number(constant) : u"named "_s + key);
        tensor.storedBytes = !stored ? GraphDraft::bytesOf(tensor)
                                     : std::int64_t(std::min<std::uint64_t>(
                                         stored.scalar<std::uint64_t>(OfXnnConstant::Size), limits::TensorBytes + 1));
        return tensor;
    }

    void countWork(Operator& node, const FlatTable& content) const
    {
        const auto pairAt = [&](int field) {
            return Tensor{.shape = {content.scalar<Index>(field), content.scalar<Index>(field + 1)}};
        };
        if (node.kind == u"AvgPooling2d" || node.kind == u"MaxPooling2d") {
            node.kernelSize = pairAt(OfXnnPooling::Window).shape;
            node.parameters.push_back({u"Stride"_s, pairAt(OfXnnPooling::Stride).shapeText()});
        }
        if (!node.mayMultiply || !node.inputs.front() || node.kind == u"ScaledDotProductAttention")
            return;
        node.weights = node.inputs[1];
        if (node.family == OperatorFamily::MatrixProduct)
            return countMatrixProduct(node, *node.inputs.front(), m_draft.graph.tensors);

        const auto count = [&](int field) { return std::max<std::int64_t>(content.scalar<int>(field), 0); };
        const std::int64_t groups = count(OfXnnConvolution::Groups);
        node.kernelSize = pairAt(OfXnnConvolution::Kernel).shape;
        node.inputChannels = groups * count(OfXnnConvolution::InputChannels);
        node.outputChannels = groups * count(OfXnnConvolution::OutputChannels);
        node.parameters.push_back({u"Stride"_s, pairAt(OfXnnConvolution::Stride).shapeText()});
        node.parameters.push_back({u"Dilation"_s, pairAt(OfXnnConvolution::Dilation).shapeText()});
        node.parameters.push_back({u"Groups"_s, QString::number(groups)});
        // Each value of the output takes one filter; in a transposed convolution, each of the input.
        const bool isTransposed = node.kind == u"ConvTranspose2d";
        const std::int64_t depth =
            count(isTransposed ? OfXnnConvolution::OutputChannels : OfXnnConvolution::InputChannels);
        if (const auto& image = m_draft.graph.tensors[isTransposed ? *node.inputs.front() : node.outputs.front()].shape)
            node.multiplyAccumulates = elementsIn(*image) * elementsIn(node.kernelSize) * static_cast<double>(depth);
    }

    const PartitionCall& m_call;
    MethodValues& m_values;
    GraphDraft& m_draft;
    std::vector<FlatTable> m_constants;
    std::map<Index, Value> m_byId;
    bool m_isDynamic = false; ///< Then the sizes that it states are only those of an example.
};

} // namespace

bool readXnnpackGraph(const PartitionCall& call, MethodValues& values, GraphDraft& draft)
{
    const QByteArrayView bytes = graphIn(call.blob);
    if (bytes.isEmpty())
        return false;
    FlatFile file(bytes);
    const FlatTable root = file.root();
    const std::vector<FlatTable> nodes = root.tables(OfXnnGraph::Nodes, limits::Layers, "operators");
    if (nodes.empty())
        return false;
    PartitionReader reader(root, call, values, draft);
    for (const FlatTable& node : nodes)
        reader.readNode(node);
    return true;
}

QString tfliteKindOfNode(const QString& kind)
{
    const auto* sort = std::ranges::find(NodeSorts, kind == DynamicConvert ? u"Convert"_s : kind, &NodeSort::kind);
    return sort == std::end(NodeSorts) ? QString() : sort->tfliteKind.toString();
}

} // namespace nnscope::executorch
