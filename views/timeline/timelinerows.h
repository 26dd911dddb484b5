// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/export/chart.h"
#include "views/timeline/spans.h"

#include <map>
#include <set>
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
    Counter,
    Note, ///< A position among the notes.
};

/// Names a row from one snapshot to the next.
struct RowKey {
    RowKind kind = RowKind::Note;
    Index subject = NoIndex;
    Index level = 0; ///< Of nested activities.

    auto operator<=>(const RowKey&) const = default;
};

struct Row : RowKey {
    enum Fold { Fixed, Open, Folded };

    int indent = 0;
    Fold fold = Fixed;
    int lanes = 0;
    double top = 0;
    double height = 0;

    bool isHeading() const { return indent == 0 && kind != RowKind::Note; }
    SpanSort sort() const;
};

struct RowOptions {
    Arrangement arrangement = Arrangement::ByThread;
    std::set<RowKey> toggled; ///< Layers start folded and groups open; these are the other way.
    double room = 0; ///< The height that the rows should fill.
    Index network = NoIndex; ///< Show only what belongs to this one.
    Index selectedLayer = NoIndex;
    std::vector<Index> markedLayers;
    bool isLive = false; ///< Spans are always under way then, and their rows must not come and go.
    bool withSpans = true;
    bool withCounters = true;
    bool withNotes = true;
};

/// The rows of the timeline, top to bottom. Making them costs as much as the structure, not the spans.
class TimelineRows {
public:
    TimelineRows() = default;
    TimelineRows(StatisticsPtr statistics, RowOptions options);

    const std::vector<Row>& all() const { return m_rows; }
    double height() const { return m_rows.empty() ? 0 : m_rows.back().top + m_rows.back().height; }
    std::span<const Row> between(double top, double bottom) const;
    const Row* find(const RowKey& key) const;

    /// Squeezes all rows alike, or stretches all but the headings.
    void scaleTo(double height);

    /// Lane N of each of them is drawn in the row's lane N.
    std::vector<const Track*> tracksOf(const Row& row) const;
    QString labelOf(const Row& row) const;

    /// The layer that a row shows the work of, or NoIndex.
    Index layerOf(const Row& row) const;

    /// The layer in whose row this one is drawn.
    Index hostOf(Index layer) const;

private:
    const Trace& trace() const { return *m_statistics->trace; }
    std::vector<Index> workloadsOf(Index layer) const;
    bool ranNetwork(const Thread& thread) const;

    void sortUnfinished();
    void add(RowKey key, int indent, double laneHeight, Row::Fold fold = Row::Fixed);
    bool addGroup(RowKey key, double laneHeight);
    void addNote(const QString& text);
    void addThreads();
    void addUnfinished(Index owner, bool runsWork);
    void addNetworks();
    void addCounters();
    void addLayerList(double room);
    void fillRoom();
    double stack();

    StatisticsPtr m_statistics;
    RowOptions m_options;
    std::vector<Row> m_rows;
    std::map<Index, Track> m_unfinished;
    QStringList m_notes;
};

} // namespace nnscope
