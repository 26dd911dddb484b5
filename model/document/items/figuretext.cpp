// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/figuretext.h"

#include "model/base/ratio.h"
#include "model/text/format.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Layers are ranked by their means, so one stall can put any of them first.
QString skewNote(const Statistics& statistics, Index network)
{
    const std::vector<Index>& layers = statistics.trace->networks[network].layers;
    const auto top =
        std::ranges::max_element(layers, {}, [&](Index layer) { return statistics.layers[layer].time.total; });
    if (top == layers.end() || !statistics.layers[*top].time.isSkewed())
        return {};
    return u"a few slow executions raise the share of %1, whose median is %2"_s.arg(
        statistics.trace->layers[*top].label, formatDuration(statistics.layers[*top].time.median));
}

} // namespace

QStringList figureNotes(const Statistics& statistics, Index network)
{
    const Trace& trace = *statistics.trace;
    if (trace.onlyDescribes())
        return {};
    Nanos inferenceTime = 0;
    std::int64_t inferences = 0;
    std::int64_t waitingInferences = 0;
    Nanos uncovered = 0;
    Nanos gpuWait = 0;
    bool waitsInWholeInferences = !statistics.coverage.range;
    bool queueing = false;
    bool estimated = false;
    bool onlyIncomplete = false;
    for (Index index = 0; index < statistics.networks.size(); ++index) {
        if (network != NoIndex && index != network)
            continue;
        const NetworkStatistics& figures = statistics.networks[index];
        if (trace.networks[index].knowsTimeBetweenLayers()) {
            inferenceTime += figures.time.total;
            inferences += figures.time.count;
            uncovered += figures.uncovered;
        }
        gpuWait += figures.gpuWait;
        if (figures.gpuWait > 0) {
            waitingInferences += figures.time.count;
            waitsInWholeInferences &= figures.time.count > 0;
        }
        estimated |= figures.estimated;
        onlyIncomplete |= figures.onlyIncomplete;
        queueing |= std::ranges::any_of(trace.networks[index].layers,
                                        [&](Index layer) { return trace.timingOf(layer) == Timing::Queueing; });
    }

    QStringList notes;
    if (onlyIncomplete)
        notes << u"Figures from incomplete inferences"_s;
    if (queueing)
        notes << timingNote(trace, Timing::Queueing);
    if (gpuWait > 0 && waitsInWholeInferences)
        notes << u"%1 per inference waiting for the GPU"_s.arg(formatDuration(ratioOf(gpuWait, waitingInferences)));
    else if (gpuWait > 0)
        notes << u"%1 in total waiting for the GPU"_s.arg(formatDuration(gpuWait));
    if (inferenceTime > 0) {
        notes << u"%1 per inference (%2%3) outside any workload"_s.arg(formatDuration(ratioOf(uncovered, inferences)),
                                                                       formatPercent(ratioOf(uncovered, inferenceTime)),
                                                                       estimated ? u", estimated"_s : QString());
    }
    if (const QString skew = network == NoIndex ? QString() : skewNote(statistics, network); !skew.isEmpty())
        notes << skew;
    notes << statistics.describeCoverage(network);
    return notes;
}

QString describeInputs(const RunInfo& run)
{
    const QString text = listedWithAnd(run.inputs);
    return text.left(1).toUpper() + text.mid(1);
}

QString describeSource(const Trace& trace, const QStringList& paths, Index network)
{
    constexpr std::size_t MostNamed = 3;
    QStringList files;
    for (const QString& path : paths)
        files << (path == u"-" ? u"Standard input"_s : QFileInfo(path).fileName());
    QStringList networks;
    if (network != NoIndex) {
        networks << trace.networks[network].label;
    } else if (trace.networks.size() > MostNamed) {
        networks << u"All "_s + countOf(std::ssize(trace.networks), "network");
    } else {
        for (const Network& each : trace.networks)
            networks << each.label;
    }
    QStringList parts{files.join(u" + "), trace.run.version, networks.join(u", ")};
    parts.removeAll(QString());
    return printable(parts.join(u" · "));
}

QString workloadLabel(const Trace& trace, Index workload)
{
    const Index layer = trace.workloads[workload].layer;
    return layer == NoIndex ? trace.workloadName(workload) : trace.layers[layer].label;
}

QString formatStart(const Trace& trace, Nanos time)
{
    return formatInstant(time - trace.extent.begin);
}

} // namespace nnscope
