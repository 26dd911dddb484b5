// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/nameforms.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/timelinerows.h"
#include "views/timeline/timescale.h"

namespace nnscope {

struct TimelineHit {
    const Row* row = nullptr;
    SpanRef span;
};

/// A stripe of a row, and the spans that are drawn in it.
struct Band {
    QRectF rect;
    SpanSort sort = SpanSort::Execution;
    std::vector<const Lane*> lanes;
    bool isStrip = false;
    Grouping grouping = Grouping::None;

    SpanRef spanOf(const SpanColumns::Run& run) const { return {sort, run.id, grouping, run.last}; }
};

/// Everything that one picture of the timeline shows, on screen or in an export, and where it lies.
struct TimelineScene {
    static constexpr double RulerHeight = 24;

    StatisticsPtr statistics;
    const Theme* theme = &Theme::light();
    LayerColors colors;
    TimelineRows rows;
    mutable NameForms names;
    QSize size;
    TimeScale scale; ///< The names of the rows are to its left.
    double scroll = 0;

    Selected selected;
    std::vector<LayerId> selectedLayers; ///< In rising order.
    SpanRef selectedSpan;
    std::optional<RowKey> currentRow; ///< Where the arrow keys are.
    SpanRef hoveredSpan;
    std::vector<LayerId> hovered; ///< In rising order, as is the next.
    std::vector<LayerId> marked;
    std::optional<TimeRange> measured;
    std::optional<TimeRange> filter;

    const Trace& trace() const { return *statistics->trace; }
    bool isSelected(Maybe<LayerId> layer) const { return layer && std::ranges::binary_search(selectedLayers, *layer); }
    bool isHovered(Maybe<LayerId> layer) const { return layer && std::ranges::binary_search(hovered, *layer); }
    bool isMarked(Maybe<LayerId> layer) const { return layer && std::ranges::binary_search(marked, *layer); }

    /// Gives the names of its rows `labelWidth`, or else what they need up to a share of the width, and the rest to
    /// time.
    void divideWidth(std::optional<int> labelWidth = {});

    double room() const { return std::max(0.0, size.height() - RulerHeight); }
    double maxScroll() const { return std::max(0.0, rows.height() - room()); }
    const Row* findCurrentRow() const { return currentRow ? rows.find(*currentRow) : nullptr; }

    /// The rows that the others scroll under. There are none while they would leave those too little room.
    std::span<const Row> frozenRows() const;
    double frozenHeight() const;

    /// The row of inferences that has scrolled out of its place, and waits below the frozen rows for the next one.
    const Row* stuckRow() const;

    /// Of the frozen rows and the stuck one.
    double coveredHeight() const;

    /// Of the rows that scroll.
    std::span<const Row> visibleRows() const;

    /// The part of a row that holds spans.
    QRectF rectOf(const Row& row) const;
    QRectF laneRect(const Row& row, std::size_t lane) const;
    std::vector<Band> bandsOf(const Row& row) const;

    /// Fills the columns anew.
    void gather(const Band& band, SpanColumns& columns, SpanColumns::Detail detail = SpanColumns::EachColumn) const;

    /// At least a pixel wide, and cut to the visible range. Empty if the row does not show the span.
    QRectF spanRect(const Row& row, SpanRef span) const;

    /// Where the triangle that folds the row is.
    QRectF foldRect(const Row& row) const;

    TimelineHit hitAt(QPointF position) const;

    /// Those of a stage or a block, or else at most one.
    std::vector<LayerId> layersOf(const TimelineHit& hit) const;

    /// Plain text for a tooltip; empty where there is nothing to say.
    QString describe(QPointF position) const;
};

} // namespace nnscope
