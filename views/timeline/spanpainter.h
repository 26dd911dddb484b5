// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/barpainter.h"
#include "views/timeline/lettering.h"
#include "views/timeline/spancolumns.h"
#include "views/timeline/timelinescene.h"

#include <QPainter>

namespace nnscope {

/// Draws the spans of a scene's rows.
class SpanPainter {
public:
    /// With `vector` it uses no images.
    SpanPainter(QPainter& painter, Lettering& lettering, const TimelineScene& scene, bool vector);

    void paintLanes(const Row& row);

    /// Writes the name of the row just painted between its spans, if they are few and leave room.
    void paintNameBeside(const Row& row);

    struct Durations {
        std::vector<SpanColumns::Run> runs;
        Nanos top = 0; ///< A round duration that none of them exceeds.
    };

    Durations durationsOf(const Row& row);

    /// Draws each execution as high as it is long.
    void paintDurations(const Durations& durations, const QRectF& area);

private:
    using Run = SpanColumns::Run;

    QColor colorOf(SpanRef span) const;
    QColor highlightOf(SpanRef span) const;
    QRectF rectOf(const Run& run, const QRectF& lane) const;
    void paintLane(const Row& row, const QRectF& lane);
    void paintLabel(SpanRef span, const QRectF& rect, const QColor& fill);
    void paintMarker(SpanRef span, const QRectF& rect);

    QPainter& m_painter;
    Lettering& m_lettering;
    const TimelineScene& m_scene;
    BarPainter m_bars;
    SpanColumns m_columns;
};

} // namespace nnscope
