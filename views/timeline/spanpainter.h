// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/barpainter.h"
#include "views/timeline/lettering.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/spanlabels.h"
#include "views/timeline/timelinescene.h"

#include <QPainter>

#include <map>

namespace nnscope {

/// Draws the spans of a scene's rows.
class SpanPainter {
public:
    /// With `vector` it uses no images.
    SpanPainter(QPainter& painter, Lettering& lettering, const TimelineScene& scene, bool vector);

    void paintLanes(const Row& row);

    /// Writes the name of the row just painted between its spans, if they are few and leave room.
    void paintNameBeside(const Row& row);

private:
    using Run = SpanColumns::Run;

    QColor colorOf(SpanRef span) const;
    QColor highlightOf(SpanRef span);
    QRectF rectOf(const Run& run, const QRectF& lane) const;
    std::vector<Run> runsOf(const Band& band, SpanColumns::Detail detail);

    /// `color` is that of all its spans, or invalid.
    void paintBars(const Band& band, const std::vector<Run>& runs, const QColor& color);
    void paintHighlights(const Row& row, const Band& band, const std::vector<Run>& runs);
    void paintDetails(const Row& row, const Band& band, const std::vector<Run>& runs, const QColor& color,
                      const std::vector<Run>& waits);
    void paintWaits(const Band& band, const std::vector<Run>& waits);

    QPainter& m_painter;
    SpanLabels m_labels;
    const TimelineScene& m_scene;
    BarPainter m_bars;
    SpanColumns m_columns;
    std::map<const LayerGroup*, QColor> m_groupHighlights;
    std::vector<Run> m_lastRuns; ///< Of the last lane of the row just painted.
};

} // namespace nnscope
