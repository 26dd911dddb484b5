// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/timeline/groupruns.h"
#include "views/timeline/rowkey.h"

#include <map>
#include <span>

namespace nnscope {

struct Row : RowKey {
    enum Fold { Fixed, Open, Folded };

    /// What a thin strip below the lanes of a layer holds. Above its queueing, the lanes hold its kernels on the GPU.
    enum Strip { NoStrip, Kernels, Queueing };
    static constexpr double StripHeight = 5;

    int indent = 0;
    Fold fold = Fixed;
    int lanes = 0;
    double top = 0;
    double height = 0;
    Strip strip = NoStrip;
    bool staysOnTop = false; ///< It is among the first rows, which do not scroll.
    bool isApart = false; ///< From its thread or network, which its name then has to tell.
    QString text; ///< Of a caveat, or what a folded heading says of its rows.
    std::optional<RowKey> preview; ///< The row whose spans a folded heading shows.

    RowKey shown() const { return preview.value_or(*this); }
    SpanSort sort() const;
    Grouping grouping() const;
    SpanSort stripSort() const { return strip == Kernels ? SpanSort::Activity : SpanSort::Execution; }
};

/// The layer in whose row this one is drawn: itself, or the one that a constant feeds.
Maybe<LayerId> hostOf(const Trace& trace, Maybe<LayerId> layer);

/// The workloads that are drawn in a layer's row.
std::vector<WorkloadId> hostedWorkloads(const Trace& trace, LayerId layer);

/// The rows of the timeline, top to bottom, and what each of them shows.
class TimelineRows {
public:
    TimelineRows() = default;

    /// Without rows as yet. The arrangement says whether unfinished spans belong to threads or to networks.
    /// `earlier` only saves work.
    TimelineRows(const Statistics& statistics, Arrangement arrangement, const TimelineRows& earlier);

    const Trace& trace() const { return *m_trace; }

    /// Sets their tops.
    void assign(std::vector<Row> rows);
    bool hasUnfinished(Maybe<Index> owner) const { return m_unfinished.contains(owner); }

    const std::vector<Row>& all() const { return m_rows; }
    double height() const { return m_rows.empty() ? 0 : m_rows.back().top + m_rows.back().height; }
    std::span<const Row> onTop() const;
    std::span<const Row> between(double top, double bottom) const;
    const Row* find(const RowKey& key) const;

    /// The last row of inferences that begins above `y`, of those that scroll.
    const Row* inferencesAbove(double y) const;

    /// Squeezes all rows alike, or stretches all but the headings.
    void scaleTo(double height);

    /// Lane N of each of them is drawn in the row's lane N.
    std::vector<const Track*> tracksOf(const Row& row) const;
    std::vector<const Track*> stripTracksOf(const Row& row) const;

    /// The waits for the GPU within the row's executions.
    std::vector<const Track*> waitTracksOf(const Row& row) const;

    const GroupRuns& runsOf(Grouping grouping) const { return grouping == Grouping::Stages ? m_stages : m_blocks; }

    /// What the row draws for a span of its tracks: that span, or its whole run, or nothing if it is in no group.
    SpanRef barOf(const Row& row, SpanRef span) const;

    /// For a counter's row, or the heading of a group of them.
    const Counter& counterOf(const RowKey& row) const;

    /// The layer that a row shows the work of, if any.
    Maybe<LayerId> layerOf(const Row& row) const;

private:
    std::vector<const Track*> layerTracks(LayerId layer, Track Workload::*track) const;
    void stack();
    bool isOf(const Statistics& statistics) const
    {
        return m_trace == statistics.trace && m_groups == statistics.groups;
    }

    TracePtr m_trace;
    decltype(Statistics::groups) m_groups;
    Counter m_inferenceRate;
    GroupRuns m_stages;
    GroupRuns m_blocks;
    std::vector<Row> m_rows;
    std::vector<std::size_t> m_inferenceRows;
    std::map<Maybe<Index>, Track> m_unfinished;
    std::map<Maybe<Index>, Track> m_lives; ///< By network, and all together under none.
    Track m_notes;
};

} // namespace nnscope
