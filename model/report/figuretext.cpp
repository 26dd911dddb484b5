// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/figuretext.h"

#include "model/text/format.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Maybe<NetworkId> onlyNetwork(const Statistics& statistics, Maybe<NetworkId> network)
{
    return statistics.networks.size() == 1 ? NetworkId(0) : network;
}

/// What sets its times apart from plain measurements, if anything.
QString describeClock(const RunInfo& run)
{
    if (const std::optional<double> rate = run.clockRate)
        return *rate > 0 ? u"cycles at "_s + formatAmount(*rate, "Hz") : u"nanoseconds assumed"_s;
    return run.isEmulated() ? u"under emulation"_s : QString();
}

} // namespace

QStringList coverageNotes(const Statistics& statistics, Maybe<NetworkId> network)
{
    const Trace& trace = *statistics.trace;
    if (trace.onlyDescribes())
        return {};
    bool queueing = false;
    bool onlyIncomplete = false;
    for (NetworkId id = network.valueOr(NetworkId(0)); id < statistics.networks.size() && id <= network; ++id) {
        onlyIncomplete |= statistics.networks[id].onlyIncomplete;
        queueing |= trace.anyOnlyQueued(trace.networks[id].layers);
    }
    QStringList notes;
    if (onlyIncomplete)
        notes << u"Figures from incomplete inferences"_s;
    if (queueing)
        notes << timingNote(trace, Timing::Queueing);
    const Maybe<NetworkId> only = onlyNetwork(statistics, network);
    if (const QString uneven = only ? statistics.describeUnevenness(*only) : QString(); !uneven.isEmpty())
        notes << capitalised(uneven);
    return notes << statistics.describeCoverage(network);
}

QStringList figureNotes(const Statistics& statistics, Maybe<NetworkId> network)
{
    QStringList notes = coverageNotes(statistics, network);
    const Maybe<NetworkId> only = onlyNetwork(statistics, network);
    if (!only || statistics.networks[*only].time.count == 0)
        return notes;
    const NetworkStatistics& figures = statistics.networks[*only];
    QString whole = u"Typical inference "_s + typicalText(figures);
    if (const Nanos outside = statistics.outsideLayers(*only).value_or(0);
        outside > 0 || statistics.isOverlap(*only, outside))
        whole += (outside > 0 ? u", with %1 outside the layers"_s : u", as the layers overlap by %1"_s)
                     .arg(formatDuration(std::abs(outside)));
    notes.insert(notes.size() - 1, whole);
    return notes;
}

QString typicalText(const NetworkStatistics& figures)
{
    return formatDuration(figures.time.typical) + (figures.estimated ? u" (estimated)"_s : QString());
}

QString describeDelegation(const Trace& trace, NetworkId network)
{
    const Delegation* delegation = trace.delegationOf(network);
    if (!delegation || delegation->taken == Delegation::Unknown)
        return {};
    const QString name = u"the %1 delegate"_s.arg(printable(delegation->delegate));
    if (delegation->taken == Delegation::Nothing)
        return u"the CPU, as %1 took nothing"_s.arg(name);
    return name + (delegation->taken == Delegation::Whole ? u", fully delegated"_s : u", partly delegated"_s);
}

QStringList describeOrigin(const Trace& trace, Maybe<NetworkId> network)
{
    QStringList backends;
    for (const Layer& layer : trace.layers) {
        if ((!network || layer.network == network) && !layer.backend.isEmpty() && !backends.contains(layer.backend))
            backends << layer.backend;
    }
    for (QString& name : backends) {
        const QString processor = trace.backendNamed(name).processorName();
        if (name == trace.run.version && backends.size() > 1)
            name = u"its own %1 kernels"_s.arg(processor);
        else if (name == trace.run.version || name == processor)
            name = u"the "_s + processor;
        else if (!name.contains(processor, Qt::CaseInsensitive))
            name += u" (%1)"_s.arg(processor);
    }
    QStringList where{trace.run.version,
                      backends.isEmpty() && network ? describeDelegation(trace, *network) : listedWithAnd(backends)};
    where.removeAll(QString());
    QStringList origin{printable(where.join(u" on ")), describeClock(trace.run)};
    origin.removeAll(QString());
    return origin;
}

QString describeInputs(const RunInfo& run)
{
    return capitalised(listedWithAnd(run.inputs));
}

QString describeSource(const Trace& trace, const QStringList& paths, Maybe<NetworkId> network)
{
    constexpr std::size_t MostNamed = 3;
    QStringList files;
    for (const QString& path : paths)
        files << (path == u"-" ? u"Standard input"_s : QFileInfo(path).fileName());
    QStringList networks;
    if (network) {
        networks << trace.networks[*network].label;
    } else if (trace.networks.size() > MostNamed) {
        networks << u"All "_s + countOf(std::ssize(trace.networks), "network");
    } else {
        for (const Network& each : trace.networks)
            networks << each.label;
    }
    QStringList parts{files.join(u" + "), trace.run.version, describeClock(trace.run), networks.join(u", ")};
    parts.removeAll(QString());
    return printable(parts.join(u" · "));
}

QString workloadLabel(const Trace& trace, WorkloadId workload)
{
    const Maybe<LayerId> layer = trace.workloads[workload].layer;
    return !layer ? trace.workloadName(workload) : trace.layers[*layer].label;
}

QString formatStart(const Trace& trace, Nanos time)
{
    return formatInstant(time - trace.extent.begin);
}

} // namespace nnscope
