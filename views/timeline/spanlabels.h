// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/timelinescene.h"

namespace nnscope {

/// Draws what goes on and beside the bars of spans that have room for it: names, borders and flags.
class SpanLabels {
public:
    SpanLabels(QPainter& painter, Lettering& lettering, const TimelineScene& scene);

    /// A dashed border for an estimate, hatching for a wait, and a point for a life without an end.
    void paintTraits(SpanRef span, const QRectF& rect, const QColor& fill);
    void paintName(const Row& row, SpanRef span, const QRectF& rect, const QColor& fill);

    /// For a wait that is drawn over its execution.
    void paintWait(SpanRef span, const QRectF& rect, const QColor& fill);

    /// For an instant or a narrow note. Its name goes into the room up to `right`.
    void paintFlag(SpanRef span, const QRectF& rect, double right);

    void paintAside(const QString& text, const QRectF& room, Qt::Alignment alignment);

private:
    /// The longest form of the name that fits, and then the figure and the remark as far as they fit whole.
    void write(const QStringList& name, const QString& figure, const QStringList& remark, const QRectF& bar,
               const QColor& fill, bool isBold = false);
    void fillPolygon(const QPolygonF& polygon, const QColor& color);

    QPainter& m_painter;
    Lettering& m_lettering;
    const TimelineScene& m_scene;
};

} // namespace nnscope
