// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/layerrows.h"
#include "model/base/ratio.h"
#include "model/text/format.h"
#include <algorithm>

namespace nnscope {
namespace {

/// Sums the members of one group after another within each inference.
class GroupTimer {
public:
    GroupTimer(const Statistics& statistics, GroupBy by)
        : m_statistics(statistics)
        , m_trace(*statistics.trace)
        , m_by(by)
        , m_slots(m_trace.inferences.size())
    {
    }

    Distribution measure(const TimePart& part, const std::stop_token& stop)
    {
        std::vector<Nanos> sums;
        std::vector<InferenceId> inferences;
        Nanos total = 0;
        for (const TimePart::Member& member : part.members) {
            const auto visitRun = [&](ExecutionId id) {
                const Execution& execution = m_trace.executions[id];
                const Nanos cost = costOf(member, execution);
                total += cost;
                if (!execution.inference)
                    return;
                Maybe<Index>& slot = m_slots[*execution.inference];
                if (!slot) {
                    slot = static_cast<Index>(sums.size());
                    sums.push_back(0);
                    inferences.push_back(*execution.inference);
                }
                sums[*slot] += cost;
            };
            m_statistics.forEachCovered(*member.layer, visitRun, stop);
        }
        for (const InferenceId inference : inferences)
            m_slots[inference] = std::nullopt;
        Distribution time = distributionOf(sums);
        time.total = total;
        time.typical = part.time;
        return time;
    }

private:
    Nanos costOf(const TimePart::Member& member, const Execution& execution) const
    {
        if (member.kernel)
            return m_trace.entryFor(execution, m_trace.layers[*member.layer].details.kernels[*member.kernel].durations);
        if (m_by == GroupBy::Kernel)
            return std::max<Nanos>(0, m_trace.costOf(execution) - m_trace.kernelTimeOf(execution));
        return m_trace.costOf(execution);
    }

    const Statistics& m_statistics;
    const Trace& m_trace;
    GroupBy m_by;
    std::vector<Maybe<Index>> m_slots; ///< By inference: its place among the sums of the group in hand.
};

} // namespace

LayerRow rowOfLayer(const Statistics& statistics, LayerId layer)
{
    const Layer& own = statistics.trace->layers[layer];
    return {.statistics = &statistics,
            .layer = &own,
            .name = own.label,
            .network = own.network,
            .layers = {layer},
            .backend = printable(own.backend),
            .timing = own.timing,
            .figures = statistics.layers[layer],
            .multiplyAccumulates = own.details.multiplyAccumulates,
            .efficiency = statistics.efficiency[layer]};
}

LayerRow sumOfLayers(const Statistics& statistics, const std::vector<LayerId>& layers)
{
    LayerRow row{
        .statistics = &statistics, .network = statistics.trace->layers[layers.front()].network, .layers = layers};
    std::ranges::sort(row.layers);
    QStringList backends;
    double timedWork = 0;
    for (const LayerId id : row.layers) {
        const Layer& layer = statistics.trace->layers[id];
        const LayerStatistics& figures = statistics.layers[id];
        const Efficiency& efficiency = statistics.efficiency[id];
        if (!layer.backend.isEmpty() && !backends.contains(layer.backend))
            backends << layer.backend;
        if (layer.timing == Timing::Queueing)
            row.timing = Timing::Queueing;
        row.figures.time.typical += figures.time.typical;
        row.figures.time.count += figures.time.count;
        row.figures.time.total += figures.time.total;
        row.figures.kernelTime += figures.kernelTime;
        if (const std::optional<double> work = layer.details.multiplyAccumulates) {
            row.multiplyAccumulates = row.multiplyAccumulates.value_or(0) + *work;
            timedWork += efficiency.rate ? *work : 0;
            row.efficiency.timeOfOneRun += efficiency.timeOfOneRun;
        }
        if (efficiency.recoverable)
            row.efficiency.recoverable = row.efficiency.recoverable.value_or(0) + *efficiency.recoverable;
    }
    if (std::ranges::any_of(layers, [&](LayerId id) { return lacksWork(*statistics.trace, id); }))
        row.multiplyAccumulates.reset();
    if (timedWork > 0)
        row.efficiency.rate = timedWork / row.efficiency.timeOfOneRun * 1e9;
    row.figures.share = ratioOf(row.figures.time.typical, statistics.networks[*row.network].layerTime);
    row.backend = printable(backends.join(u", "));
    return row;
}

std::vector<LayerRow> layerRows(const Statistics& statistics, GroupBy by, Maybe<NetworkId> network,
                                const std::stop_token& stop)
{
    const Trace& trace = *statistics.trace;
    std::vector<LayerRow> rows;
    if (by == GroupBy::Layer && network.isIn(trace.networks))
        rows.reserve(trace.networks[*network].layers.size());
    std::optional<GroupTimer> timer;
    for (NetworkId id = network.valueOr(NetworkId(0)); id < trace.networks.size() && id <= network; ++id) {
        const Network& own = trace.networks[id];
        if (by == GroupBy::Layer) {
            for (int order = 0; const LayerId layer : own.layers)
                rows.emplace_back(rowOfLayer(statistics, layer)).order = own.orderKnown() ? ++order : 0;
            continue;
        }
        if (!timer)
            timer.emplace(statistics, by);
        for (const TimePart& part : partsOf(statistics, own.layers, by)) {
            LayerRow& row = rows.emplace_back(sumOfLayers(statistics, part.layers()));
            row.name = part.name;
            // A layer's work does not divide among its kernels.
            if (by == GroupBy::Kernel) {
                row.multiplyAccumulates.reset();
                row.efficiency = {};
                row.figures.kernelTime = 0;
            }
            if (own.hasOnlyTotals()) {
                const Nanos total = by == GroupBy::Kernel ? part.time * own.tally.count : row.figures.time.total;
                row.figures.time = {.count = own.tally.count, .total = total, .typical = part.time};
            } else {
                row.figures.time = timer->measure(part, stop);
            }
            row.figures.share = ratioOf(part.time, statistics.networks[id].layerTime);
        }
    }
    return rows;
}

} // namespace nnscope
