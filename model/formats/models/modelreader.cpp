// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/modelreader.h"

#include "model/formats/formats.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/formats/join/modelfacts.h"
#include "model/formats/wholefile.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Advice adviseOnModel(Topic topic, const Trace& trace, Maybe<LayerId>)
{
    if (topic != Topic::GetProfile)
        return {};
    if (canBeProfiled(trace.networks.front().model->format))
        return u"Live > Profile a Model does both, and so does nnscope profile."_s;
    for (const Format& format : formats()) {
        if (format.suffixes.contains(trace.networks.front().model->format) && !format.howToGet.isEmpty())
            return format.howToGet;
    }
    return {};
}

void addEnd(TraceWriter& writer, NetworkId network, const ModelGraph& graph, TensorId tensor, ModelPlace::Part part)
{
    const QString kind = part == ModelPlace::Output ? u"Output"_s : u"Input"_s;
    Layer& layer = writer.trace().layers[writer.addLayer(network, std::nullopt, graph.tensors[tensor].name)];
    layer.role = LayerRole::Copy;
    layer.details.kind = layer.details.operation = kind;
    layer.shortName = layer.name.isEmpty() ? kind : layer.name;
    layer.place = {.part = part, .tensor = tensor};
}

void addOperator(TraceWriter& writer, NetworkId network, const ModelGraph& graph, OperatorId id)
{
    const Operator& source = graph.operators[id];
    const QString numbered = u"%1 %2"_s.arg(source.kind, QString::number(id));
    Layer& layer = writer.trace().layers[writer.addLayer(network, std::nullopt, source.name)];
    layer.fullName = source.name.isEmpty() ? numbered : source.name;
    layer.shortName = labelOfOperator(graph, id);
    layer.details.kind = layer.details.operation = source.kind;
    layer.place.set(id);
}

} // namespace

std::unique_ptr<Reader> openModel(const QString& path, ModelParser parse)
{
    return openWholeFile(path, Model().title(), [parse](const WholeFile& file) {
        const auto model = std::make_shared<Model>(parse(file.bytes, file.passed));
        model->fileName = file.name;
        return traceOfModel(model);
    });
}

QString labelOfOperator(const ModelGraph& graph, OperatorId id)
{
    const Operator& source = graph.operators[id];
    const QString numbered = u"%1 %2"_s.arg(source.kind, QString::number(id));
    return source.activation.isEmpty() ? numbered : numbered + u" + "_s + source.activation;
}

std::shared_ptr<Trace> traceOfModel(const ModelPtr& model)
{
    TraceWriter writer;
    Trace& trace = writer.trace();
    trace.run.runtime.advise = adviseOnModel;
    trace.run.inputs = {u"model"_s};
    trace.run.hasDetails = true;
    for (const ModelGraph& graph : model->graphs) {
        const NetworkId id = writer.addNetwork(std::nullopt);
        Network& network = trace.networks[id];
        network.times = Times::None;
        network.model = model;
        network.subgraph = id;
        if (model->graphs.size() > 1)
            network.displayName = u"Subgraph %1 %2"_s.arg(id).arg(printable(graph.name)).trimmed();
        for (const TensorId input : graph.inputs)
            addEnd(writer, id, graph, input, ModelPlace::Work);
        for (const OperatorId each : graph.operators.ids()) {
            if (!graph.operators[each].isConstant)
                addOperator(writer, id, graph, each);
        }
        for (const TensorId output : graph.outputs)
            addEnd(writer, id, graph, output, ModelPlace::Output);
        lendModelFacts(trace, id);
        lendEdgesOfModel(trace, id);
        for (Layer& layer : std::span(trace.layers).last(network.layers.size()))
            layer.partition = layer.place.host ? graph.operators[*layer.place.host].lowering.partition : QString();
    }
    return writer.snapshot();
}

} // namespace nnscope
