// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/measurelayers.h"

#include "model/jobs/task.h"

#include <atomic>

namespace nnscope {
namespace {

/// Measures a few neighbouring layers together. One layer's executions are spread over the whole list, a page apart,
/// and its neighbours' lie beside them: taking turns in short stretches fetches each page once for all of them.
class LayerGroupMeter {
public:
    LayerGroupMeter(const Statistics& statistics, std::vector<LayerStatistics>& figures)
        : m_statistics(statistics)
        , m_trace(*statistics.trace)
        , m_figures(figures)
    {
    }

    void measure(Index first, Index end, const std::stop_token& stop)
    {
        m_costs.resize(end - first);
        std::vector<Cursor> cursors;
        for (Index layer = first; layer < end; ++layer) {
            std::vector<Nanos>& costs = m_costs[layer - first];
            costs.clear();
            costs.reserve(static_cast<std::size_t>(m_trace.tallyOf(layer).count));
            m_figures[layer].kernels.resize(m_trace.layers[layer].details.kernels.size());
            for (const Index workload : m_trace.layers[layer].workloads) {
                m_trace.workloads[workload].executions.forEachList([&](const AppendList<Index>& ids) {
                    cursors.push_back({layer, &costs, &ids});
                });
            }
        }

        constexpr std::size_t Stretch = 16384;
        for (std::size_t stretchEnd = Stretch; !cursors.empty() && !stop.stop_requested(); stretchEnd += Stretch) {
            for (Cursor& cursor : cursors)
                advance(cursor, stretchEnd);
            for (const Cursor& cursor : cursors)
                addFetched(cursor);
            std::erase_if(cursors, [](const Cursor& cursor) { return cursor.position == cursor.ids->size(); });
        }
        for (Index layer = first; layer < end && !stop.stop_requested(); ++layer)
            m_figures[layer].time = distributionOf(m_costs[layer - first]);
    }

private:
    struct Cursor {
        Index layer;
        std::vector<Nanos>* costs;
        const AppendList<Index>* ids;
        std::size_t position = 0;
        std::span<const Index> fetched{};
    };

    void advance(Cursor& cursor, std::size_t stretchEnd) const
    {
        const std::span<const Index> ids = cursor.ids->runFrom(cursor.position);
        std::size_t count = 0;
        for (; count < ids.size() && ids[count] < stretchEnd; ++count)
            __builtin_prefetch(&m_trace.executions[ids[count]].inference);
        cursor.fetched = ids.first(count);
        cursor.position += count;
    }

    void addFetched(const Cursor& cursor)
    {
        const LayerDetails& details = m_trace.layers[cursor.layer].details;
        const bool hasDetails = !details.kernels.empty() || !details.gpuWaits.empty() || !details.enclosed.empty();
        LayerStatistics& figures = m_figures[cursor.layer];
        Nanos wallClock = 0;

        for (const Index id : cursor.fetched) {
            const Execution& execution = m_trace.executions[id];
            if (!m_statistics.covers(execution))
                continue;
            wallClock += execution.duration;
            cursor.costs->push_back(hasDetails ? m_trace.costOf(execution) : Nanos(execution.duration));
            if (hasDetails)
                addDetails(figures, details, execution);
        }
        figures.wallClock += wallClock;
    }

    void addDetails(LayerStatistics& figures, const LayerDetails& details, const Execution& execution) const
    {
        figures.kernelTime += m_trace.kernelTimeOf(execution);
        figures.gpuWait += m_trace.entryFor(execution, details.gpuWaits);
        for (std::size_t kernel = 0; kernel < details.kernels.size(); ++kernel)
            figures.kernels[kernel] += m_trace.entryFor(execution, details.kernels[kernel].durations);
    }

    const Statistics& m_statistics;
    const Trace& m_trace;
    std::vector<LayerStatistics>& m_figures;
    std::vector<std::vector<Nanos>> m_costs;
};

} // namespace

std::vector<LayerStatistics> measureLayers(const Statistics& statistics, const std::stop_token& stop)
{
    const auto layers = static_cast<Index>(statistics.trace->layers.size());
    std::vector<LayerStatistics> figures(layers);
    // A group's durations are held at once, so it stays a small part of the whole.
    const Index group = std::clamp<Index>(layers / 16, 1, 32);
    std::atomic<Index> next = 0;
    const auto work = [&] {
        LayerGroupMeter meter(statistics, figures);
        for (Index first = 0; (first = next.fetch_add(group)) < layers && !stop.stop_requested();)
            meter.measure(first, std::min(first + group, layers), stop);
    };
    constexpr std::size_t WorthASecondThread = 100'000;
    Task second = statistics.trace->executions.size() > WorthASecondThread ? Task(work) : Task();
    work();
    second.finish();
    return figures;
}

} // namespace nnscope
