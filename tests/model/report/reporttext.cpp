// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/report/reporttext.h"

#include "model/formats/armnn/report/reportfile.h"
#include "tests/support/fixtures.h"
#include "tests/support/streamwriter.h"

using namespace Qt::StringLiterals;

namespace nnscope::test {

namespace {

QByteArray objectText(const QByteArray& key, const QByteArrayList& members, int depth)
{
    const QByteArray indent(depth, '\t');
    return '"' + key + "\": {\n\t" + indent + members.join(",\n\t" + indent) + '\n' + indent + '}';
}

QByteArray measurementText(const QByteArray& key, const Values& values, int depth)
{
    const QByteArray indent(depth + 1, '\t');
    QByteArrayList numbers;
    for (const double value : values)
        numbers.append('\t' + indent + QByteArray::number(value, 'f', 6));
    return objectText(
        key,
        {R"("type": "Measurement")", "\"raw\": [\n" + numbers.join(",\n") + '\n' + indent + ']', R"("unit": "us")"},
        depth);
}

QByteArray eventText(const TestEvent& event, int depth, int& counter)
{
    const QByteArray number = "_#" + QByteArray::number(++counter);
    QByteArrayList members;
    if (!event.guid.isEmpty())
        members.append(R"("GUID": ")" + event.guid + '"');
    members.append(R"("type": "Event")");
    for (const auto& [name, values] : event.kernels)
        members.append(measurementText(name + number, values, depth + 1));
    if (!event.durations.empty())
        members.append(measurementText("Wall clock time" + number, event.durations, depth + 1));
    if (!event.starts.empty()) {
        Values stops = event.stops;
        for (std::size_t k = 0; event.stops.empty() && k < event.starts.size(); ++k)
            stops.push_back(event.starts[k] + event.durations[k]);
        members.append(measurementText("Wall clock time (Start)" + number, event.starts, depth + 1));
        members.append(measurementText("Wall clock time (Stop)" + number, stops, depth + 1));
    }
    for (const TestEvent& child : event.children)
        members.append(eventText(child, depth + 1, counter));
    return objectText(event.name + number, members, depth);
}

} // namespace

QByteArray documentText(const TestEvent& root, const QByteArray& details)
{
    int counter = 0;
    return "{\n\t\"ArmNN\": {\n" + details + "\t\t" + eventText(root, 2, counter) + "\n\t}\n}\n";
}

TestEvent inferenceRoot(std::size_t inferences, std::vector<TestEvent> workloads, double firstStart)
{
    Values starts;
    for (std::size_t k = 0; k < inferences; ++k)
        starts.push_back(firstStart + 2000.0 * static_cast<double>(k));
    const TestEvent execute{"Execute", Values(inferences, 990), starts, std::move(workloads)};
    return {"inference_measurements", Values(inferences, 1000), starts, {execute}};
}

TestEvent plainRoot()
{
    return inferenceRoot(2,
                         {{"conv_NeonConvolution2dWorkload_Execute",
                           {100, 110},
                           {10'010, 12'010},
                           {},
                           {{"NeonKernelTimer/0: Gemm/a64_hybrid", {60, 70}}},
                           "7"},
                          {"relu_RefActivationWorkload_Execute", {20, 30}, {10'200, 12'200}}});
}

TracePtr readText(const QByteArray& text)
{
    const std::unique_ptr<Reader> reader = openReport();
    reader->feed(asBytes(text));
    return reader->finish();
}

QString refusalOf(const QByteArray& text)
{
    return refusalOf([&] { readText(text); });
}

QStringList figuresOf(const Trace& trace)
{
    QStringList lines{trace.run.version, QString::number(trace.run.fallbacks.size()),
                      QString::number(trace.activities.size()), QString::number(trace.extent.length())};
    for (const Network& network : trace.networks)
        lines.append(u"%1 inferences, %2 ns"_s.arg(network.tally.count).arg(network.tally.total));
    for (const LayerId index : trace.layers.ids()) {
        const Layer& layer = trace.layers[index];
        QStringList parts{layer.displayName,
                          layer.backend,
                          layer.details.kind,
                          layer.details.convolutionMethod,
                          QString::number(trace.tallyOf(index).total),
                          QString::number(layer.details.multiplyAccumulates.value_or(0)),
                          QString::number(layer.details.parameters.size())};
        for (const Tensor& tensor : layer.details.tensors)
            parts << tensor.slot.text() << tensor.shapeText();
        for (const Kernel& kernel : layer.details.kernels) {
            parts << kernel.name;
            for (const Nanos duration : kernel.durations)
                parts << QString::number(duration);
        }
        lines.append(parts.join(u' '));
    }
    return lines + problemKinds(trace);
}

QList<Nanos> durationsOf(const Trace& trace, const char* layer)
{
    QList<Nanos> durations;
    const LayerId index = layerNamed(trace, layer);
    for (const Execution& execution : trace.executions) {
        if (trace.layerOf(execution) == index)
            durations.append(execution.span().length());
    }
    return durations;
}

QList<Nanos> listOf(const AppendList<Nanos>& values)
{
    QList<Nanos> list;
    for (const Nanos value : values)
        list.append(value);
    return list;
}

} // namespace nnscope::test
