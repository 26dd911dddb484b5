// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/dotfile.h"

#include "model/base/error.h"
#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/parser/report.h"
#include "model/formats/armnn/report/workloaddetails.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::armnn {
namespace {

constexpr qsizetype LargestDot = 128 << 20;

/// Reads by lines, because a quote in a name makes the file no valid Graphviz.
class DotParser {
public:
    std::shared_ptr<Trace> parse(QString text)
    {
        static const QRegularExpression node(uR"(^(\d{1,19})\s+\[label="\{(\w+)\|?(.*)\}"\];$)"_s);
        static const QRegularExpression edge(uR"(^(\d{1,19})\s+->\s+(\d{1,19})\s+\[label=<\s*(\S*)\s*>\];$)"_s);
        m_writer.addNetwork(std::nullopt);
        text.replace(u"\r\n"_s, u"\n"_s).replace(u'\r', u'\n');
        for (const QStringView whole : QStringView(text).tokenize(u'\n')) {
            const QString line = whole.trimmed().toString();
            ++m_line;
            if (line == u"}")
                return finish();
            if (line.isEmpty() || !line.front().isDigit())
                continue;
            if (const QRegularExpressionMatch match = edge.match(line); match.hasMatch())
                addEdge(match.captured(1), match.captured(2), match.captured(3));
            else if (const QRegularExpressionMatch label = node.match(line); label.hasMatch())
                addNode(label.captured(1).toULongLong(), label.captured(2), label.captured(3));
            else
                refuse(u"is neither a whole layer nor a whole edge"_s);
        }
        throw Error(u"The .dot graph is cut short: it has no closing brace."_s);
    }

private:
    [[noreturn]] void refuse(const QString& what) const
    {
        throw Error(u"The .dot graph is damaged or cut short: line %1 %2."_s.arg(m_line).arg(what));
    }

    void addNode(std::uint64_t guid, const QString& kind, QString entries)
    {
        if (m_layers.contains(guid))
            refuse(u"repeats a layer"_s);
        // A name can hold anything, the separator too.
        constexpr QStringView NameKey = u"LayerName : ";
        const qsizetype begin = entries.indexOf(NameKey);
        const qsizetype end = entries.lastIndexOf(u"\\lLayerType : ");
        QString name;
        if (begin >= 0 && end >= begin + NameKey.size()) {
            name = entries.sliced(begin + NameKey.size(), end - begin - NameKey.size());
            name.replace(u"\\<"_s, u"<"_s).replace(u"\\>"_s, u">"_s);
            entries.remove(begin, end - begin);
        }

        const LayerId id = m_writer.addLayer(NetworkId(0), guid, name);
        m_layers.emplace(guid, id);
        Layer& layer = m_writer.trace().layers[id];
        describeByName(layer);
        describeByKind(layer, kind.left(limits::UsualLabel));
        if (name.isEmpty())
            layer.fullName = layer.details.kind;
        armnn::WorkloadDetails& details = m_details.emplace_back();
        constexpr qsizetype MostEntries = 100;
        for (const QString& entry : entries.split(u"\\l"_s, Qt::SkipEmptyParts).mid(0, MostEntries)) {
            const QString key = entry.section(u" : "_s, 0, 0);
            if (key == u"BackendID")
                layer.backend = entry.section(u" : "_s, 1);
            else if (key != u"Guid" && key != u"LayerType")
                details.parameters.emplace_back(key.toStdString(), entry.section(u" : "_s, 1).toStdString());
        }
    }

    void addEdge(const QString& from, const QString& to, const QString& shape)
    {
        const auto producer = m_layers.find(from.toULongLong());
        const auto consumer = m_layers.find(to.toULongLong());
        if (producer == m_layers.end() || consumer == m_layers.end())
            refuse(u"connects a layer that the file does not have"_s);
        limits::check(m_edges++, limits::Connections, "connections");

        const auto typeOf = [&](LayerId layer) {
            const auto& parameters = m_details[layer].parameters;
            const auto type = std::ranges::find(parameters, "DataType", [](const auto& entry) { return entry.first; });
            return type == parameters.end() ? std::string() : type->second;
        };
        const Layer& source = m_writer.trace().layers[producer->second];
        const std::string type = source.details.kind == u"Constant" ? typeOf(producer->second) : std::string();
        // An edge does not say which output it is.
        const bool hasOneOutput = source.details.kind != u"Splitter" && source.details.kind != u"DetectionPostProcess";
        if (source.outputs.empty() && hasOneOutput)
            m_details[producer->second].tensors.push_back({"Output 0", type, shape.toStdString()});
        m_details[consumer->second].tensors.push_back(
            {"Input " + std::to_string(m_slots[consumer->second]++), type, shape.toStdString()});
        m_writer.connectLayers(producer->second, consumer->second);
    }

    std::shared_ptr<Trace> finish()
    {
        Trace& trace = m_writer.trace();
        if (trace.layers.empty())
            throw Error(u"The .dot graph has no layers."_s);
        for (const LayerId id : trace.layers.ids()) {
            LayerDetails& details = trace.layers[id].details;
            describeWorkload(m_details[id], details);
            // With their weights as an input, these are taken from the wrong dimensions.
            if (details.kind.startsWith(u"Depthwise") && details.weights()) {
                std::erase_if(details.parameters, [](const Property& each) {
                    return each.key == u"FilterWidth" || each.key == u"InputChannels" || each.key == u"DepthMultiplier";
                });
            }
        }
        trace.run.inputs = {u"graph"_s};
        trace.run.hasDetails = true;
        trace.networks.front().times = Times::None;
        return m_writer.snapshot(describeGraph);
    }

    TraceWriter m_writer;
    NumberMap<LayerId> m_layers;
    NumberMap<int> m_slots;
    std::vector<armnn::WorkloadDetails> m_details; ///< By layer.
    std::size_t m_edges = 0;
    qsizetype m_line = 0;
};

class DotReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override
    {
        m_bytes.append(QByteArrayView(bytes.data(), std::ssize(bytes)));
        if (m_bytes.size() > LargestDot)
            throw Error(u"The .dot graph is larger than %1, which is the limit."_s.arg(formatBytes(LargestDot)));
    }

    std::shared_ptr<Trace> finish() override { return DotParser().parse(QString::fromUtf8(m_bytes)); }
    std::shared_ptr<Trace> snapshot() override { return nullptr; }

private:
    QByteArray m_bytes;
};

Format::Match matchDot(const QByteArray& beginning)
{
    // A paste may have a Markdown fence before it.
    static const QRegularExpression opening(uR"(^\s*(?:```\w*\s+)?digraph\s+(\w*))"_s);
    const QRegularExpressionMatch match = opening.match(QString::fromUtf8(beginning));
    if (match.hasMatch() && match.captured(1) != u"Optimized")
        throw Error(u"is a Graphviz file, but not the one that Arm NN writes of an optimised network."_s);
    return match.hasMatch() ? Format::Yes : Format::No;
}

} // namespace

Format dotFormat()
{
    return {.name = u"graph"_s,
            .description = u"Arm NN's .dot graph"_s,
            .suffixes = {u"dot"_s},
            .adds = u"the graph's connections, kinds and shapes"_s,
            .rank = Format::Graph,
            .isText = true,
            .match = matchDot,
            .open = [](const QString&) -> std::unique_ptr<Reader> { return std::make_unique<DotReader>(); }};
}

} // namespace nnscope::armnn
