// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/modelreader.h"

#include "model/base/error.h"
#include "model/formats/formats.h"
#include "model/formats/join/edgesfrommodel.h"
#include "model/formats/join/modelfacts.h"
#include "model/formats/mappedfile.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

#include <QFileInfo>
#include <QTemporaryFile>

#include <sys/mman.h>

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

class ModelReader final : public Reader {
public:
    ModelReader(QString path, ModelParser parse)
        : m_path(std::move(path))
        , m_parse(parse)
    {
    }

    void feed(decoder::Bytes bytes) override
    {
        const auto size = std::ssize(bytes);
        if (m_path.isEmpty()
            && (!(m_copy.isOpen() || m_copy.open())
                || m_copy.write(reinterpret_cast<const char*>(bytes.data()), size) != size || !m_copy.flush()))
            throw Error(u"The model cannot be put in a temporary file: %1."_s.arg(m_copy.errorString()));
    }

    bool hasStopped() const override { return !m_path.isEmpty(); }

    std::shared_ptr<Trace> finish() override
    {
        Model model{.fileName = QFileInfo(m_path).fileName()};
        QFile file(m_path.isEmpty() ? m_copy.fileName() : m_path);
        if (!file.open(QIODevice::ReadOnly))
            throw Error(u"%1 cannot be read: %2."_s.arg(model.title(), file.errorString()));
        MappedFile mapped(file.handle());
        const decoder::Bytes bytes = mapped.next(file.size());
        if (bytes.empty())
            throw Error(u"%1 cannot be read: it cannot be mapped into memory."_s.arg(model.title()));
        // Reading the few bytes between two sets of weights maps megabytes around them, which count as our memory.
        const auto letGo = [bytes, held = std::int64_t(0)](std::int64_t skipped) mutable {
            constexpr std::int64_t MostHeld = 16 << 20;
            held += skipped;
            if (held > MostHeld) {
                madvise(const_cast<std::byte*>(bytes.data()), bytes.size(), MADV_DONTNEED);
                held = 0;
            }
        };
        std::shared_ptr<Trace> trace;
        QString refusal;
        try {
            Model parsed = m_parse({bytes.data(), std::ssize(bytes)}, letGo);
            parsed.fileName = model.fileName;
            trace = traceOfModel(std::make_shared<Model>(std::move(parsed)));
        } catch (const LimitError& error) {
            refusal = u"is too large. "_s + error.message();
        } catch (const Error& error) {
            refusal = error.message();
        }
        mapped.requireWhole(model.title());
        if (!trace)
            throw Error(model.title() + u' ' + refusal);
        return trace;
    }

    // A part of a model is of no use.
    std::shared_ptr<Trace> snapshot() override { return nullptr; }

private:
    QString m_path;
    ModelParser m_parse;
    QTemporaryFile m_copy;
};

} // namespace

std::unique_ptr<Reader> openModel(const QString& path, ModelParser parse)
{
    return std::make_unique<ModelReader>(QFileInfo(path).isFile() ? path : QString(), parse);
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
        lendEdges(trace, id, edgesOfModel(trace, id));
    }
    return writer.snapshot();
}

} // namespace nnscope
