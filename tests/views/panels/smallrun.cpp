// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/views/panels/smallrun.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace nnscope::test {

SmallRun::SmallRun()
{
    writer.trace().run.inputs = {u"capture"_s};
    const NetworkId network = writer.addNetwork(1);
    for (const QString& name : {u"input"_s, u"body/a/conv"_s, u"body/b/<b>relu</b> %1"_s, u"=SUM(A1:A9)"_s}) {
        const LayerId layer = writer.addLayer(network, 10 + writer.trace().layers.size(), name);
        writer.addWorkload(layer, 20 + layer, layer == Conv || layer == Relu ? u"CpuAcc"_s : u"CpuRef"_s);
        if (layer != Input)
            writer.connectLayers(LayerId(layer - 1), layer);
    }
}

void SmallRun::addInference(Nanos conv, Nanos relu, Nanos formula)
{
    const Index thread = writer.thread(7);
    const InferenceId inference = writer.addInference(100 + writer.trace().inferences.size());
    writer.assignInference(inference, NetworkId(0));
    writer.startInference(inference, m_start, thread);
    Nanos now = m_start + 100'000;
    WorkloadId workload{};
    for (const Nanos microseconds : {Nanos(1), conv, relu, formula}) {
        writer.addExecution({now, now + microseconds * 1000}, thread, workload++, inference);
        now += microseconds * 1000;
    }
    writer.finishInference(inference, now);
    m_start += 1'000'000'000;
}

void SmallRun::addFiveInferences()
{
    addInference(9000, 50, 60);
    for (Nanos step = 1; step <= 4; ++step)
        addInference(100 * step, 50 - 10 * step, 60);
}

void SmallRun::addDetails()
{
    Trace& trace = writer.trace();
    trace.layers[Relu].details.kind = u"Activation"_s;
    LayerDetails& conv = trace.layers[Conv].details;
    conv.kind = u"Convolution2d"_s;
    conv.convolutionMethod = u"Winograd"_s;
    conv.multiplyAccumulates = 500'000;
    conv.tensors = {{{TensorRole::Input, 0}, u"Float32"_s, {1, 8, 8, 3}}};
    conv.parameters = {{u"Stride"_s, u"(2,2)"_s}};
    conv.kernels.push_back({u"gemm"_s});
    for (const Execution& execution : trace.executions) {
        if (execution.workload == workloadOf(Conv))
            conv.kernels[0].durations.append(execution.duration / 2);
    }
}

QString cellAt(const QAbstractItemModel& model, int row, int column)
{
    return model.index(row, column).data().toString();
}

void clickRow(QAbstractItemView& view, const QModelIndex& index, Qt::KeyboardModifiers modifiers)
{
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
}

} // namespace nnscope::test
