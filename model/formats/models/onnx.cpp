// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/onnx.h"

#include "model/base/error.h"
#include "model/formats/models/onnxmessages.h"
#include "model/formats/models/onnxshapes.h"
#include "model/formats/protofields.h"
#include "model/trace/limits.h"

#include <QSet>

#include <algorithm>
#include <deque>
#include <map>

using namespace Qt::StringLiterals;
using protozero::pbf_reader;

namespace nnscope::onnx {

namespace {

constexpr int DeepestSubgraph = 32;

struct ModelField {
    enum { IrVersion = 1, Producer, ProducerVersion, Domain, Version, Documentation, Graph, Opsets, Metadata = 14 };
};
struct GraphField {
    enum { Node = 1, Name, Initializer = 5, Documentation = 10, Input, Output, Inner, SparseInitializer = 15 };
};
struct NodeField {
    enum { Input = 1, Output, Name, Kind, Attribute, Domain = 7 };
};

struct GraphDraft {
    ModelGraph graph;
    Maybe<Index> parent{};
    std::map<std::string_view, TensorId> tensors; ///< By name.
    std::vector<bool> isDefined; ///< By tensor. The others are those of a graph further out.
    std::vector<std::pair<Index, Index>> captures; ///< Each a tensor here, and the same one in the parent.
    ShapeHints hints;
};

void countWork(Operator& counted, const IdList<ModelTensor>& tensors)
{
    const std::optional<std::size_t> weights = weightsInputOf(counted.kind);
    if (!weights || counted.outputs.empty() || counted.inputs.size() <= *weights || !counted.inputs[0])
        return;
    counted.weights = counted.inputs[*weights];
    if (!counted.weights)
        return;
    const auto shapeOf = [&](TensorId id) { return tensors[id].shape ? &*tensors[id].shape : nullptr; };
    const Work work =
        workOf(counted.kind, {shapeOf(*counted.inputs[0]), shapeOf(*counted.weights), shapeOf(counted.outputs[0])});
    counted.multiplyAccumulates = work.multiplyAccumulates;
    counted.inputChannels = work.inputChannels;
    counted.outputChannels = work.outputChannels;
    if (work.kernelSize.empty())
        return;
    counted.kernelSize = work.kernelSize;
    const auto isGrouped = [](const Property& each) { return each.key == u"group" && each.value != u"1"; };
    if ((*shapeOf(*counted.weights))[1] == 1 && std::ranges::any_of(counted.parameters, isGrouped))
        counted.family = OperatorFamily::DepthwiseConvolution;
}

class OnnxParser {
public:
    explicit OnnxParser(const SkippedWeights& skipped)
        : m_skipped(skipped)
    {
    }

    Model parse(pbf_reader file)
    {
        // To the end, so that a file cut after its graph is noticed too.
        while (file.next()) {
            if (file.tag_and_type() == bytesField(ModelField::Graph) && m_drafts.empty())
                readGraph(file.get_message(), std::nullopt, 0);
            else
                file.skip();
        }
        if (m_drafts.empty())
            throw Error(u"is damaged or cut short: it has no graph."_s);
        Model model{.format = u"onnx"_s};
        for (GraphDraft& draft : m_drafts) {
            finish(draft, model);
            model.graphs.push_back(std::move(draft.graph));
        }
        return model;
    }

private:
    static void finish(GraphDraft& draft, const Model& earlier)
    {
        ModelGraph& graph = draft.graph;
        for (const auto& [inner, outer] : draft.captures) {
            const ModelTensor& source = earlier.graphs[*draft.parent].tensors[TensorId(outer)];
            graph.tensors[TensorId(inner)] = {source.name,  source.dataType,    source.bits,
                                              source.shape, source.storedBytes, inner};
            graph.inputs.push_back(TensorId(inner));
        }
        // Old files list their weights among the inputs, and still do when the optimiser has removed them.
        QSet<Maybe<TensorId>> used(graph.outputs.begin(), graph.outputs.end());
        for (const Operator& each : graph.operators)
            used += QSet<Maybe<TensorId>>(each.inputs.begin(), each.inputs.end());
        std::erase_if(graph.inputs,
                      [&](TensorId id) { return graph.tensors[id].storedBytes > 0 || !used.contains(id); });
        inferShapes(graph, draft.hints);
        linkTensors(graph);
        for (Operator& each : graph.operators)
            countWork(each, graph.tensors);
    }

    TensorId tensorNamed(GraphDraft& draft, std::string_view name)
    {
        limits::check(m_useCount++, 2 * limits::Connections, "uses of tensors");
        const auto [entry, isNew] = draft.tensors.try_emplace(name, static_cast<Index>(draft.graph.tensors.size()));
        if (isNew) {
            limits::check(m_tensorCount++, limits::Tensors, "tensors");
            draft.graph.tensors.push_back({.name = textOf(name)});
            draft.isDefined.push_back(false);
        }
        return TensorId(entry->second);
    }

    void describe(GraphDraft& draft, TensorId id, const TensorMessage& message) const
    {
        m_skipped(message.facts.storedBytes);
        ModelTensor& tensor = draft.graph.tensors[id];
        if (tensor.storedBytes > 0)
            return;
        if (!message.facts.dataType.isEmpty())
            std::tie(tensor.dataType, tensor.bits) = std::pair(message.facts.dataType, message.facts.bits);
        if (message.facts.shape)
            tensor.shape = message.facts.shape;
        tensor.storedBytes = message.facts.storedBytes;
        tensor.storage = id;
        if (message.values)
            draft.hints.values[id] = *message.values;
    }

    TensorId declare(GraphDraft& draft, const TensorMessage& message, bool defines)
    {
        const TensorId id = tensorNamed(draft, message.name);
        describe(draft, id, message);
        draft.isDefined[id] = draft.isDefined[id] || defines;
        return id;
    }

    Index readGraph(pbf_reader message, Maybe<Index> parent, int depth)
    {
        limits::check(std::size_t(depth), DeepestSubgraph + 1, "subgraphs inside one another");
        const Index id = limits::check(m_drafts.size(), limits::Networks, "subgraphs");
        GraphDraft& draft = m_drafts.emplace_back();
        draft.parent = parent;
        while (message.next()) {
            switch (message.tag_and_type()) {
            case bytesField(GraphField::Node):
                readNode(message.get_message(), id, depth);
                break;
            case bytesField(GraphField::Name):
                draft.graph.name = textOf(takeView(message));
                break;
            case bytesField(GraphField::Initializer):
                declare(draft, readInitializer(message.get_message()), true);
                break;
            case bytesField(GraphField::SparseInitializer):
                declare(draft, readSparseInitializer(message.get_message()), true);
                break;
            case bytesField(GraphField::Input):
                draft.graph.inputs.push_back(declare(draft, readValueInfo(message.get_message()), true));
                break;
            case bytesField(GraphField::Output):
                draft.graph.outputs.push_back(declare(draft, readValueInfo(message.get_message()), false));
                break;
            case bytesField(GraphField::Inner):
                declare(draft, readValueInfo(message.get_message()), false);
                break;
            default:
                message.skip();
            }
        }
        return id;
    }

    void readNode(pbf_reader message, Index graph, int depth)
    {
        limits::check(m_operatorCount++, limits::Layers, "operators");
        GraphDraft& draft = m_drafts[graph];
        Operator read;
        std::optional<TensorMessage> value;
        while (message.next()) {
            switch (message.tag_and_type()) {
            case bytesField(NodeField::Input):
                read.inputs.push_back(tensorNamed(draft, takeView(message)));
                break;
            case bytesField(NodeField::Output):
                read.outputs.push_back(tensorNamed(draft, takeView(message)));
                break;
            case bytesField(NodeField::Name):
                read.name = textOf(takeView(message));
                break;
            case bytesField(NodeField::Kind):
                read.kind = textOf(takeView(message));
                break;
            case bytesField(NodeField::Domain):
                addParameter(read, u"domain"_s, textOf(takeView(message)));
                break;
            case bytesField(NodeField::Attribute): {
                AttributeMessage attribute = readAttribute(message.get_message());
                if (attribute.graph)
                    read.subgraphs.push_back(readGraph(*attribute.graph, graph, depth + 1));
                if (attribute.name == u"kernel_shape")
                    read.kernelSize = attribute.numbers;
                if (!attribute.numbers.empty())
                    draft.hints.attributes[{Index(draft.graph.operators.size()), attribute.name}].assign(
                        attribute.numbers.begin(), attribute.numbers.end());
                if (attribute.name == u"value")
                    value = std::move(attribute.tensor);
                addParameter(read, attribute.name, attribute.text);
                break;
            }
            default:
                message.skip();
            }
        }
        if (read.kind.isEmpty())
            throw Error(u"is damaged: operator %1 has no kind."_s.arg(draft.graph.operators.size()));
        connect(read, draft);
        if (value && read.kind == u"Constant" && !read.outputs.empty())
            describe(draft, read.outputs[0], *value);
        static const QStringList weightMakers =
            u"Constant ConstantOfShape DequantizeLinear Identity Cast Reshape Transpose Squeeze Unsqueeze"_s.split(
                u' ');
        read.isConstant = weightMakers.contains(read.kind);
        read.family = familyOfKind(read.kind);
        draft.graph.operators.push_back(std::move(read));
    }

    void connect(Operator& read, GraphDraft& draft)
    {
        // An empty name stands for a tensor that is left out.
        if (const auto nameless = draft.tensors.find({}); nameless != draft.tensors.end()) {
            draft.isDefined[nameless->second] = true;
            std::ranges::replace(read.inputs, nameless->second, std::nullopt);
            std::erase(read.outputs, nameless->second);
        }
        for (const TensorId output : read.outputs)
            draft.isDefined[output] = true;
        for (const Index subgraph : read.subgraphs) {
            GraphDraft& inner = m_drafts[subgraph];
            for (const auto& [name, id] : inner.tensors) {
                if (inner.isDefined[id])
                    continue;
                read.inputs.push_back(tensorNamed(draft, name));
                inner.captures.emplace_back(id, *read.inputs.back());
            }
        }
    }

    void addParameter(Operator& owner, const QString& key, const QString& value)
    {
        if (value.isEmpty())
            return;
        limits::check(m_parameterCount++, limits::Labels, "attributes");
        owner.parameters.push_back({key, value});
    }

    const SkippedWeights& m_skipped;
    std::deque<GraphDraft> m_drafts; ///< Each before those inside it.
    std::size_t m_tensorCount = 0;
    std::size_t m_operatorCount = 0;
    std::size_t m_useCount = 0;
    std::size_t m_parameterCount = 0;
};

// There is no magic number. Writers put the fields in order: the version, a few short texts, and the graph.
bool beginsAsModel(const char* at, const char* end)
{
    constexpr std::uint64_t NewestPlausibleVersion = 100;
    constexpr std::uint64_t LongestName = 1000;
    if (protozero::decode_varint(&at, end) != numberField(ModelField::IrVersion))
        return false;
    if (protozero::decode_varint(&at, end) > NewestPlausibleVersion)
        return false;
    while (true) {
        const std::uint64_t field = protozero::decode_varint(&at, end);
        const std::uint64_t value = protozero::decode_varint(&at, end);
        const bool goesBeyond = std::cmp_greater_equal(value, end - at);
        switch (field) {
        case numberField(ModelField::Version):
            continue;
        case bytesField(ModelField::Graph): {
            const std::uint64_t first = protozero::decode_varint(&at, end);
            return first == bytesField(GraphField::Node) || first == bytesField(GraphField::Name);
        }
        case bytesField(ModelField::Documentation):
        case bytesField(ModelField::Metadata):
            if (goesBeyond)
                return true;
            break;
        case bytesField(ModelField::Producer):
        case bytesField(ModelField::ProducerVersion):
        case bytesField(ModelField::Domain):
        case bytesField(ModelField::Opsets):
            if (goesBeyond || value > LongestName)
                return false;
            break;
        default:
            return false;
        }
        at += value;
    }
}

Format::Match matchModel(const QByteArray& beginning)
{
    try {
        return beginsAsModel(beginning.constBegin(), beginning.constEnd()) ? Format::Yes : Format::No;
    } catch (const protozero::exception&) {
        return Format::No;
    }
}

} // namespace

Model parseModel(QByteArrayView bytes, const SkippedWeights& skipped)
{
    try {
        return OnnxParser(skipped).parse({bytes.data(), std::size_t(bytes.size())});
    } catch (const protozero::end_of_buffer_exception&) {
        throw Error(u"is damaged or cut short: a part of it ends early."_s);
    } catch (const protozero::exception&) {
        throw Error(u"is damaged: a part of it is not protobuf."_s);
    }
}

Format modelFormat(const QString& howToGetProfile)
{
    return {.name = u"model"_s,
            .description = u"an .onnx model"_s,
            .howToGet = howToGetProfile,
            .suffixes = {u"onnx"_s},
            .adds = u"the model's operators and connections"_s,
            .rank = Format::ModelFile,
            .match = matchModel,
            .open = [](const QString& path) { return openModel(path, parseModel); }};
}

} // namespace nnscope::onnx
