// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/layerrows.h"

#include "model/base/ratio.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

LayerRow rowOfLayer(const Statistics& statistics, Index index, int order)
{
    const Layer& layer = statistics.trace->layers[index];
    const LayerStatistics& figures = statistics.layers[index];
    LayerRow row{.key = QString::number(index),
                 .name = layer.label,
                 .fullName = layer.displayName,
                 .network = layer.network,
                 .layers = {index},
                 .order = order,
                 .backend = printable(layer.backend),
                 .kind = printable(layer.details.kind),
                 .timing = statistics.trace->timingOf(index),
                 .time = figures.time,
                 .share = figures.share,
                 .perInference = perInference(statistics, index),
                 .multiplyAccumulates = layer.details.multiplyAccumulates,
                 .rate = statistics.efficiency[index].rate,
                 .recoverable = statistics.efficiency[index].recoverable};
    if (figures.kernelTime > 0)
        row.kernelTime = perInference(statistics, index, figures.kernelTime);
    QStringList words{row.name, row.fullName, row.backend, row.kind};
    for (const Kernel& kernel : layer.details.kernels)
        words << printable(kernel.name);
    row.searchText = words.join(u'\n');
    return row;
}

/// A layer's time, or for grouping by kernel the part of it that one kernel took.
struct GroupMember {
    Index layer;
    const Kernel* kernel = nullptr;
};

std::map<QString, std::vector<GroupMember>> groupsOf(const Trace& trace, const Network& network, Grouping grouping)
{
    std::map<QString, std::vector<GroupMember>> groups;
    for (const Index index : network.layers) {
        const Layer& layer = trace.layers[index];
        if (layer.workloads.empty())
            continue;
        QString name;
        if (grouping.by == GroupBy::Backend) {
            name = layer.backend;
        } else if (grouping.by == GroupBy::Scope) {
            name = layer.scope.section(u'/', 0, grouping.scopeDepth - 1);
        } else if (grouping.by == GroupBy::Kind) {
            name = layer.details.kind;
        } else {
            for (const Kernel& kernel : layer.details.kernels)
                groups[kernel.name].push_back({index, &kernel});
        }
        groups[name].push_back({index});
    }
    return groups;
}

QString nameOfRest(GroupBy by)
{
    return by == GroupBy::Backend ? u"No backend"_s
        : by == GroupBy::Scope    ? u"No scope"_s
        : by == GroupBy::Kind     ? u"Unknown kind"_s
                                  : u"Outside kernels"_s;
}

/// Sums the members of one group after another within each inference.
class GroupTimer {
public:
    GroupTimer(const Statistics& statistics, GroupBy by)
        : m_statistics(statistics)
        , m_trace(*statistics.trace)
        , m_by(by)
        , m_slots(m_trace.inferences.size(), NoIndex)
    {
    }

    void measure(LayerRow& row, const std::vector<GroupMember>& members, const std::stop_token& stop)
    {
        std::vector<Nanos> sums;
        std::vector<Index> inferences;
        Nanos total = 0;
        if (const Network& network = m_trace.networks[m_trace.layers[members.front().layer].network];
            network.hasOnlyTotals()) {
            for (const GroupMember& member : members) {
                const Nanos part = totalOf(member);
                total += part;
                row.perInference += perInference(m_statistics, member.layer, part);
            }
            row.time = distributionOf(Tally{.count = network.tally.count, .total = total});
            row.time.total = total;
            return;
        }
        for (const GroupMember& member : members) {
            const auto visitRun = [&](Index id) {
                const Execution& execution = m_trace.executions[id];
                const Nanos cost = costOf(member, execution);
                total += cost;
                if (execution.inference == NoIndex)
                    return;
                Index& slot = m_slots[execution.inference];
                if (slot == NoIndex) {
                    slot = static_cast<Index>(sums.size());
                    sums.push_back(0);
                    inferences.push_back(execution.inference);
                }
                sums[slot] += cost;
            };
            const Nanos before = total;
            m_statistics.forEachCovered(member.layer, visitRun, stop);
            row.perInference += perInference(m_statistics, member.layer, total - before);
        }
        for (const Index inference : inferences)
            m_slots[inference] = NoIndex;
        row.time = distributionOf(sums);
        row.time.total = total;
    }

private:
    Nanos totalOf(const GroupMember& member) const
    {
        const LayerStatistics& figures = m_statistics.layers[member.layer];
        if (member.kernel)
            return member.kernel->total;
        return std::max<Nanos>(0, figures.time.total - (m_by == GroupBy::Kernel ? figures.kernelTime : 0));
    }

    Nanos costOf(const GroupMember& member, const Execution& execution) const
    {
        if (member.kernel)
            return m_trace.entryFor(execution, member.kernel->durations);
        if (m_by == GroupBy::Kernel)
            return std::max<Nanos>(0, m_trace.costOf(execution) - m_trace.kernelTimeOf(execution));
        return m_trace.costOf(execution);
    }

    const Statistics& m_statistics;
    const Trace& m_trace;
    GroupBy m_by;
    std::vector<Index> m_slots; ///< By inference: its place among the sums of the group in hand.
};

void addLayerFacts(LayerRow& row, const Statistics& statistics, GroupBy by)
{
    QStringList backends;
    double work = 0;
    double workTime = 0;
    for (const Index index : row.layers) {
        const Layer& layer = statistics.trace->layers[index];
        const LayerStatistics& figures = statistics.layers[index];
        backends << printable(layer.backend);
        if (statistics.trace->timingOf(index) == Timing::Queueing)
            row.timing = Timing::Queueing;
        if (by == GroupBy::Kernel)
            continue;
        if (figures.kernelTime > 0)
            row.kernelTime = row.kernelTime.value_or(0) + perInference(statistics, index, figures.kernelTime);
        if (const auto count = layer.details.multiplyAccumulates) {
            row.multiplyAccumulates = row.multiplyAccumulates.value_or(0) + *count;
            if (statistics.efficiency[index].rate) {
                work += *count;
                workTime += static_cast<double>(figures.time.usual());
            }
            if (const auto gain = statistics.efficiency[index].recoverable)
                row.recoverable = row.recoverable.value_or(0) + *gain;
        }
    }
    if (workTime > 0)
        row.rate = work / workTime * 1e9;
    backends.removeDuplicates();
    row.backend = backends.join(u", ");
    row.searchText = row.name + u'\n' + row.backend;
}

} // namespace

double perInference(const Statistics& statistics, Index layer, Nanos total)
{
    const std::int64_t inferences = statistics.networks[statistics.trace->layers[layer].network].time.count;
    const bool areWhole = inferences > 0 && !statistics.coverage.range;
    return ratioOf(total, areWhole ? inferences : statistics.layers[layer].time.count);
}

double perInference(const Statistics& statistics, Index layer)
{
    return perInference(statistics, layer, statistics.layers[layer].time.total);
}

std::vector<LayerRow> layerRows(const Statistics& statistics, Grouping grouping, const std::stop_token& stop)
{
    const Trace& trace = *statistics.trace;
    std::vector<LayerRow> rows;
    if (grouping.by == GroupBy::Layer) {
        for (const Network& network : trace.networks) {
            int order = 0;
            for (const Index layer : network.layers)
                rows.push_back(rowOfLayer(statistics, layer, ++order));
        }
        return rows;
    }

    GroupTimer timer(statistics, grouping.by);
    for (Index network = 0; network < trace.networks.size(); ++network) {
        const Nanos whole = statistics.networks[network].layerTime;
        for (const auto& [name, members] : groupsOf(trace, trace.networks[network], grouping)) {
            LayerRow row{.key = QString::number(network) + u':' + name,
                         .name = name.isEmpty() ? nameOfRest(grouping.by) : printable(name),
                         .network = network};
            row.fullName = row.name;
            timer.measure(row, members, stop);
            for (const GroupMember& member : members) {
                if (row.layers.empty() || row.layers.back() != member.layer)
                    row.layers.push_back(member.layer);
            }
            std::ranges::sort(row.layers);
            row.share = ratioOf(row.time.total, whole);
            addLayerFacts(row, statistics, grouping.by);
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

} // namespace nnscope
