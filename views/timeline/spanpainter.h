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

    /// Draws each execution as high as it is long, and returns the duration at the top of `area`.
    Nanos paintDurations(const Row& row, const QRectF& area);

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
