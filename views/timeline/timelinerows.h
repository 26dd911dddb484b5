// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"
#include "views/timeline/spans.h"

#include <map>
#include <span>

namespace nnscope {

/// The comments say what a row's subject is.
enum class RowKind {
    Thread, ///< A thread, for this and the next five.
    Inferences,
    ActivitiesAbove,
    Executions,
    ActivitiesBelow,
    Durations,
    Unfinished, ///< A thread or a network, as the arrangement has it.
    Network,
    Layer,
    Workload,
    UnknownLayers, ///< The group of workloads without a layer.
    LayerList, ///< The group of costly or marked layers below the threads.
    CounterGroup, ///< The first counter of the category.
    Counter, ///< A position in the list that its level names.
    Gaps,
    Note, ///< Its position among the rows.
};

/// The levels of counters' rows.
enum CounterList : Index { RuntimeCounters, DeviceTracks, InferenceRate };

/// Names a row from one snapshot to the next.
struct RowKey {
    RowKind kind = RowKind::Note;
    Index subject = NoIndex;
    Index level = 0; ///< Of nested activities, or a CounterList.

    auto operator<=>(const RowKey&) const = default;
};

struct Row : RowKey {
    enum Fold { Fixed, Open, Folded };

    int indent = 0;
    Fold fold = Fixed;
    int lanes = 0;
    double top = 0;
    double height = 0;
    QString text; ///< Of a note or the list of layers, which have no subject to name them.

    bool isHeading() const { return indent == 0 && kind != RowKind::Note; }
    SpanSort sort() const;
};

/// The layer in whose row this one is drawn: itself, or the one that a constant feeds.
Index hostOf(const Trace& trace, Index layer);

/// The workloads that are drawn in a layer's row.
std::vector<Index> hostedWorkloads(const Trace& trace, Index layer);

/// The rows of the timeline, top to bottom, and what each of them shows.
class TimelineRows {
public:
    TimelineRows() = default;

    /// Without rows as yet. The arrangement says whether unfinished spans belong to threads or to networks.
    TimelineRows(const Statistics& statistics, Arrangement arrangement);

    /// Sets the row's top, and moves those below it down.
    void insert(std::size_t position, Row row);
    bool hasUnfinished(Index owner) const { return m_unfinished.contains(owner); }

    const std::vector<Row>& all() const { return m_rows; }
    double height() const { return m_rows.empty() ? 0 : m_rows.back().top + m_rows.back().height; }
    std::span<const Row> between(double top, double bottom) const;
    const Row* find(const RowKey& key) const;

    /// Squeezes all rows alike, or stretches all but the headings.
    void scaleTo(double height);

    /// Lane N of each of them is drawn in the row's lane N.
    std::vector<const Track*> tracksOf(const Row& row) const;
    /// For a counter's row, or the heading of a group of them.
    const Counter& counterOf(const RowKey& row) const;

    QString labelOf(const Row& row) const;

    /// The layer that a row shows the work of, or NoIndex.
    Index layerOf(const Row& row) const;

private:
    const Trace& trace() const { return *m_trace; }
    void stackFrom(std::size_t position);

    TracePtr m_trace;
    Counter m_inferenceRate;
    std::vector<Row> m_rows;
    std::map<Index, Track> m_unfinished;
};

} // namespace nnscope
