// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/measurelayers.h"

#include "model/base/ratio.h"
#include "model/jobs/task.h"

#include <atomic>

namespace nnscope {
namespace {

constexpr std::size_t WorthASecondThread = 100'000;

/// Quantiles need all of a layer's costs side by side. To keep that small beside the trace, the layers are measured in
/// a few groups of neighbours, each in a pass of its own over the executions.
class LayerMeter {
public:
    LayerMeter(const Statistics& statistics, const std::stop_token& stop)
        : m_statistics(statistics)
        , m_trace(*statistics.trace)
        , m_stop(stop)
        , m_figures(m_trace.layers.size())
        , m_typical(m_trace.layers.size())
        , m_layerOf(m_trace.workloads.size())
        , m_runsBefore{0}
    {
        for (const LayerId layer : m_trace.layers.ids()) {
            const LayerDetails& details = m_trace.layers[layer].details;
            m_hasDetails.push_back(!details.kernels.empty() || !details.gpuWaits.empty() || !details.enclosed.empty());
            m_hasAnyDetails = m_hasAnyDetails || m_hasDetails.back();
            m_figures[layer].kernels.resize(details.kernels.size());
            m_runsBefore.push_back(m_runsBefore.back());
            for (const WorkloadId id : m_trace.layers[layer].workloads) {
                m_layerOf[id] = layer;
                // Without executions, its tally is the input's own totals.
                if (const Workload& workload = m_trace.workloads[id]; !workload.executions.empty())
                    m_runsBefore.back() += static_cast<std::size_t>(workload.tally.count);
            }
        }
    }

    IdList<LayerStatistics, LayerId> measure()
    {
        // Three groups, as a rule.
        const std::size_t runsInAGroup = std::max(m_runsBefore.back() / 8 * 3, WorthASecondThread);
        for (LayerId first, end; first < m_figures.size() && !m_stop.stop_requested(); first = end) {
            for (end = LayerId(first + 1); end < m_figures.size() && runsOf(first, LayerId(end + 1)) <= runsInAGroup;)
                ++end;
            measureGroup(first, end);
        }
        if (m_hasAnyDetails)
            forEachExecution(0, m_trace.executions.size(), [this](const Execution& each) { addDetails(each); });
        for (LayerId layer{}; layer < m_figures.size(); ++layer)
            takeMeans(layer);
        return std::move(m_figures);
    }

private:
    /// Where a layer's next cost goes, and what it has had in typical inferences.
    struct Cursor {
        Nanos* next = nullptr;
        Nanos total = 0;
        std::int64_t runs = 0;
    };

    std::size_t runsOf(LayerId first, LayerId end) const { return m_runsBefore[end] - m_runsBefore[first]; }

    // Each layer has room for all its runs. One thread fills that from the front with the earlier half of the
    // executions, and the other from the back with the later half.
    void measureGroup(LayerId first, LayerId end)
    {
        if (runsOf(first, end) > m_room) {
            m_costs.reset();
            m_costs = std::make_unique_for_overwrite<Nanos[]>(m_room = runsOf(first, end));
        }
        std::vector<Nanos*> bounds;
        for (LayerId layer = first; layer <= end; ++layer)
            bounds.push_back(m_costs.get() + runsOf(first, layer));
        std::vector<Cursor> fronts;
        std::vector<Cursor> backs;
        for (Index place = 0; place < end - first; ++place) {
            fronts.push_back({bounds[place]});
            backs.push_back({bounds[place + 1]});
        }

        const std::size_t all = m_trace.executions.size();
        const std::size_t half = all > WorthASecondThread ? all / 2 : all;
        together([&] { gather(0, half, first, fronts, [](Nanos*& front, Nanos cost) { *front++ = cost; }); },
                 [&] { gather(half, all, first, backs, [](Nanos*& back, Nanos cost) { *--back = cost; }); });

        std::atomic<Index> next = 0;
        const auto takeLayers = [&] {
            for (Index place = 0; (place = next++) < end - first && !m_stop.stop_requested();) {
                // What is not covered has left a hole in the middle.
                Nanos* last =
                    std::shift_left(fronts[place].next, bounds[place + 1], backs[place].next - fronts[place].next);
                m_figures[LayerId(first + place)].time = distributionOf(std::span(bounds[place], last));
                m_typical[first + place] = {fronts[place].runs + backs[place].runs,
                                            fronts[place].total + backs[place].total};
            }
        };
        together(takeLayers, takeLayers);
    }

    template <typename Store>
    void gather(std::size_t from, std::size_t to, LayerId firstLayer, std::vector<Cursor>& places, Store store) const
    {
        // A copy of its own, so that the two threads write to no cache line in common.
        std::vector<Cursor> own = places;
        const auto visit = [this, store, firstLayer, layerOf = m_layerOf.data(), next = std::span(own),
                            anyDetails = m_hasAnyDetails](const Execution& execution) {
            const Maybe<LayerId> layer = layerOf[execution.workload];
            if (!layer || *layer - firstLayer >= next.size())
                return;
            const Statistics::Use use = m_statistics.useOf(execution);
            if (use == Statistics::LeftOut)
                return;
            const Nanos cost = anyDetails && m_hasDetails[*layer] ? m_trace.costOf(execution) : execution.duration;
            Cursor& cursor = next[*layer - firstLayer];
            store(cursor.next, cost);
            // Without a branch, since chance decides which inferences are typical.
            const std::int64_t isTypical = use / Statistics::Typical;
            cursor.total += cost * isTypical;
            cursor.runs += isTypical;
        };
        forEachExecution(from, to, visit);
        places = own;
    }

    void addDetails(const Execution& execution)
    {
        const Maybe<LayerId> layer = m_layerOf[execution.workload];
        if (!layer || !m_hasDetails[*layer] || !m_statistics.covers(execution))
            return;
        const LayerDetails& details = m_trace.layers[*layer].details;
        LayerStatistics& figures = m_figures[*layer];
        const Nanos wait = m_trace.entryFor(execution, details.gpuWaits);
        figures.kernelTotal += m_trace.kernelTimeOf(execution);
        figures.gpuWaitTotal += wait;
        if (m_statistics.useOf(execution) != Statistics::Typical)
            return;
        figures.wallClock += execution.duration;
        figures.gpuWait += wait;
        for (std::size_t kernel = 0; kernel < details.kernels.size(); ++kernel)
            figures.kernels[kernel] += m_trace.entryFor(execution, details.kernels[kernel].durations);
    }

    /// Turns the sums over the typical inferences into their means.
    void takeMeans(LayerId layer)
    {
        const Tally& sum = m_typical[layer];
        const std::int64_t inferences = m_statistics.networks[m_trace.layers[layer].network].typicalCount;
        const std::int64_t count = inferences > 0 ? inferences : sum.count;
        LayerStatistics& figures = m_figures[layer];
        figures.time.typical = meanOf(sum.total, count);
        figures.runs = ratioOf(sum.count, count);
        figures.wallClock = m_hasDetails[layer] ? meanOf(figures.wallClock, count) : figures.time.typical;
        figures.gpuWait = meanOf(figures.gpuWait, count);
        for (Nanos& kernel : figures.kernels)
            figures.kernelTime += kernel = meanOf(kernel, count);
    }

    template <typename Visit>
    void forEachExecution(std::size_t from, std::size_t to, Visit visit) const
    {
        constexpr std::size_t BetweenLooksAtStop = 65536;
        while (from < to && !m_stop.stop_requested()) {
            const std::span<const Execution> run = m_trace.executions.runFrom(from);
            const std::size_t count = std::min({run.size(), to - from, BetweenLooksAtStop});
            for (const Execution& execution : run.first(count))
                visit(execution);
            from += count;
        }
    }

    void together(const std::function<void()>& one, const std::function<void()>& other) const
    {
        Task second = m_trace.executions.size() > WorthASecondThread ? Task(other) : Task();
        one();
        if (second)
            second.finish();
        else
            other();
    }

    const Statistics& m_statistics;
    const Trace& m_trace;
    const std::stop_token& m_stop;
    IdList<LayerStatistics, LayerId> m_figures;
    std::vector<Tally> m_typical; ///< By layer: its executions in the typical inferences.
    IdList<Maybe<LayerId>, WorkloadId> m_layerOf;
    std::vector<std::size_t> m_runsBefore; ///< By layer, and one more: the executions of all earlier layers.
    std::vector<bool> m_hasDetails; ///< By layer: whether its cost may be other than its duration.
    bool m_hasAnyDetails = false;
    std::unique_ptr<Nanos[]> m_costs;
    std::size_t m_room = 0;
};

} // namespace

IdList<LayerStatistics, LayerId> measureLayers(const Statistics& statistics, const std::stop_token& stop)
{
    return LayerMeter(statistics, stop).measure();
}

} // namespace nnscope
