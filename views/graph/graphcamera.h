// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QRectF>
#include <QTransform>

namespace nnscope {

/// Which part of a scene a widget shows, and how large. It never lets the scene leave the widget.
class GraphCamera {
public:
    static constexpr double LegibleZoom = 0.9;
    static constexpr double LeastLegibleZoom = 0.65;

    /// What is left for a scene beside the margins.
    static QSizeF roomIn(QSize viewport);

    void setScene(const QRectF& bounds) { m_bounds = bounds; }

    /// The last `covered` pixels on the right lie under the overview map, so nothing is brought there to be seen.
    void setViewport(QSize size, int covered);

    double zoom() const { return m_zoom; }
    QPointF center() const { return m_center; }
    bool showsText() const { return m_zoom >= 0.4; }
    bool isLegible() const { return m_zoom >= LeastLegibleZoom; }

    /// From the scene to the widget. It moves by whole pixels.
    QTransform transform() const;
    QPointF toScene(QPointF point) const { return transform().inverted().map(point); }
    QRectF visible() const { return {toScene({0, 0}), QSizeF(m_viewport) / m_zoom}; }

    void panBy(QPointF pixels) { centerOn(m_center - pixels / m_zoom); }
    void centerOn(QPointF point);
    void zoomAbout(QPointF widgetPoint, double factor);
    void fitAll();
    /// Brings both sides into sight, if the scene stays legible. What is in the middle stays there.
    void fitWidth();

    /// Shows the whole scene if that is legible, and otherwise its whole width around the box.
    void focusOn(const QRectF& box);

    /// Centres the box, as large as it fits, up to a little more than its natural size.
    void zoomTo(const QRectF& box);

    /// Moves no more than it takes for the box to be legible and in sight.
    void reveal(const QRectF& box);

private:
    QSizeF freeSize() const;
    void centerTightly(QPointF point);

    QRectF m_bounds;
    QSize m_viewport;
    int m_covered = 0;
    QPointF m_center;
    double m_zoom = 1;
};

} // namespace nnscope
