// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/spancolumns.h"
#include "views/timeline/timelinescene.h"

#include <QPainter>

namespace nnscope {

/// Draws one line of plain text, elided to fit, and returns how wide it came out.
double drawElided(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color,
                  Qt::Alignment alignment = Qt::AlignLeft);

/// The colour of an inference wherever it is drawn.
QColor inferenceColor(const Statistics& statistics, const Inference& inference, const Theme& theme);

/// Draws the spans of a scene's rows.
class SpanPainter {
public:
    /// With `vector` it draws rectangles, and otherwise one stretched image for each lane.
    SpanPainter(QPainter& painter, const TimelineScene& scene, bool vector);

    void paintLanes(const Row& row);

    /// Draws each execution as high as it is long, and returns the duration at the top of `area`.
    Nanos paintDurations(const Row& row, const QRectF& area);

private:
    using Run = SpanColumns::Run;

    QColor colorOf(SpanRef span) const;
    QColor highlightOf(SpanRef span) const;
    QRectF rectOf(const Run& run, const QRectF& lane) const;
    void paintLane(const Row& row, const QRectF& lane);
    void paintNameBeside(const Row& row, const std::vector<Run>& runs, const QRectF& lane);
    void put(const Run& run, QRgb color);
    void flush(const QRectF& rect);
    void paintLabel(SpanRef span, const QRectF& rect, const QColor& fill);
    void paintMarker(SpanRef span, const QRectF& rect);

    QPainter& m_painter;
    const TimelineScene& m_scene;
    bool m_vector;
    SpanColumns m_columns;
    std::vector<QRgb> m_line;
};

} // namespace nnscope
