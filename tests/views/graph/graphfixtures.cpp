// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/views/graph/graphfixtures.h"

#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"

#include <QFile>

using namespace Qt::StringLiterals;

namespace nnscope::test {

void addChain(TraceWriter& writer, const QStringList& names)
{
    const NetworkId network = writer.addNetwork(std::nullopt);
    Maybe<LayerId> previous{};
    for (const QString& name : names) {
        const LayerId layer = writer.addLayer(network, std::nullopt, name);
        writer.addWorkload(layer, std::nullopt, u"CpuAcc"_s);
        writer.trace().layers[layer].details.kind = u"Convolution2d"_s; // Or the first would pass for a constant.
        if (previous)
            writer.connectLayers(*previous, layer);
        previous = layer;
    }
}

void runOnce(TraceWriter& writer, LayerId hot, Nanos hotTime)
{
    const Index thread = writer.thread(1);
    const InferenceId inference = writer.addInference(writer.trace().inferences.size() + 1);
    Nanos now = writer.trace().extent.end + 1000;
    writer.assignInference(inference, NetworkId(0));
    writer.startInference(inference, now, thread);
    const std::vector<LayerId> layers = writer.trace().networks[0].layers;
    for (const LayerId layer : layers) {
        const Nanos end = now + (layer == hot ? hotTime : 1000);
        writer.addExecution({now, end}, thread, writer.trace().layers[layer].workloads.front(), inference);
        now = end;
    }
    writer.finishInference(inference, now);
    writer.settle();
}

QStringList unscopedNames(int count)
{
    QStringList names;
    for (int layer = 0; layer < count; ++layer)
        names.append(u"Conv2D:0:%1"_s.arg(layer));
    return names;
}

TracePtr chainTrace(const QStringList& names, LayerId hot)
{
    ArmnnWriter writer;
    addChain(writer, names);
    runOnce(writer, hot, 5000);
    return writer.snapshot();
}

TracePtr forkedTrace(const QStringList& names)
{
    ArmnnWriter writer;
    addChain(writer, names.first(2));
    for (const QString& name : names.sliced(2)) {
        const LayerId layer = writer.addLayer(NetworkId(0), std::nullopt, name);
        writer.connectLayers(LayerId(layer == 2 ? 0 : 1), layer);
    }
    writer.connectLayers(LayerId(2), LayerId(3));
    for (Layer& layer : writer.trace().layers) {
        layer.role = LayerRole::Operator;
        layer.family = OperatorFamily::Elementwise;
    }
    return writer.snapshot();
}

TracePtr modelTrace(const std::vector<double>& work, const QStringList& partitions)
{
    ArmnnWriter writer;
    addChain(writer, unscopedNames(static_cast<int>(work.size())));
    for (LayerId id{}; id < work.size(); ++id) {
        Layer& layer = writer.trace().layers[id];
        layer.partition = partitions.value(id);
        if (work[id] > 0)
            layer.details.multiplyAccumulates = work[id];
    }
    return writer.snapshot();
}

StandInDot::StandInDot(const QByteArray& script)
{
    if (!script.isEmpty()) {
        const QString program = m_folder.filePath(u"dot"_s);
        writeFile(program, "#!/bin/sh\nPATH='" + m_path + "'\n" + script + '\n');
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
    }
    qputenv("PATH", QFile::encodeName(m_folder.path()));
}

StandInDot::~StandInDot()
{
    qputenv("PATH", m_path);
}

QString StandInDot::notePath() const
{
    return m_folder.filePath(u"dot.note"_s);
}

} // namespace nnscope::test
