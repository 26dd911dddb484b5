// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphcamera.h"

#include <algorithm>
#include <cmath>

namespace nnscope {
namespace {

constexpr double CameraMargin = 8;
constexpr double ClosestZoom = 3;

double fittingZoom(QSizeF size, QSizeF room)
{
    return std::min(room.width() / std::max(size.width(), 1.0), room.height() / std::max(size.height(), 1.0));
}

double centerWithin(double wanted, double low, double high, double visibleLength)
{
    const double half = visibleLength / 2;
    return low + half >= high - half ? (low + high) / 2 : std::clamp(wanted, low + half, high - half);
}

} // namespace

void GraphCamera::setViewport(QSize size, int covered)
{
    m_viewport = size;
    m_covered = covered;
}

QTransform GraphCamera::transform() const
{
    const QPointF origin = QPointF(m_viewport.width() - m_covered, m_viewport.height()) / 2 - m_center * m_zoom;
    return {m_zoom, 0, 0, m_zoom, std::round(origin.x()), std::round(origin.y())};
}

void GraphCamera::centerOn(QPointF point)
{
    m_center = {std::clamp(point.x(), m_bounds.left(), m_bounds.right()),
                std::clamp(point.y(), m_bounds.top(), m_bounds.bottom())};
}

void GraphCamera::zoomAbout(QPointF widgetPoint, double factor)
{
    const QPointF anchor = toScene(widgetPoint);
    const double before = m_zoom;
    m_zoom =
        std::clamp(m_zoom * factor, std::min({fittingZoom(m_bounds.size(), freeSize()), 0.5, before}), ClosestZoom);
    centerOn(anchor + (m_center - anchor) * before / m_zoom);
}

void GraphCamera::fitAll()
{
    // The overview map hides when everything is in sight, so its strip is free too.
    m_zoom = std::min(fittingZoom(m_bounds.size(), roomIn(m_viewport)), 1.0);
    m_center = {m_bounds.center().x() - m_covered / m_zoom / 2,
                m_bounds.top() + roomIn(m_viewport).height() / m_zoom / 2};
}

void GraphCamera::fitWidth()
{
    if (const double zoom = fittingZoom({m_bounds.width(), 1}, freeSize()); zoom >= LeastLegibleZoom && m_zoom <= 1) {
        m_zoom = std::min(m_zoom, zoom);
        m_center.setX(m_bounds.center().x());
    }
}

void GraphCamera::focusOn(const QRectF& box)
{
    if (fittingZoom(m_bounds.size(), roomIn(m_viewport)) >= LeastLegibleZoom)
        return fitAll();
    m_zoom = std::clamp(fittingZoom({m_bounds.width(), 1}, freeSize()), LeastLegibleZoom, 1.0);
    centerTightly(box.center());
}

void GraphCamera::zoomTo(const QRectF& box)
{
    m_zoom = std::min(fittingZoom(box.size(), freeSize()), 1.25);
    centerTightly(box.center());
}

void GraphCamera::reveal(const QRectF& box)
{
    QRectF inSight(QPointF(), freeSize() / m_zoom);
    inSight.moveCenter(m_center);
    if (isLegible() && (inSight.contains(box) || visible().contains(m_bounds)))
        return;
    if (!isLegible())
        m_zoom = LegibleZoom;
    centerTightly(box.center());
}

QSizeF GraphCamera::roomIn(QSize viewport)
{
    return (QSizeF(viewport) - 2 * QSizeF(CameraMargin, CameraMargin)).expandedTo({1, 1});
}

QSizeF GraphCamera::freeSize() const
{
    return roomIn(m_viewport - QSize(m_covered, 0));
}

void GraphCamera::centerTightly(QPointF point)
{
    const QSizeF size = freeSize() / m_zoom;
    m_center = {centerWithin(point.x(), m_bounds.left(), m_bounds.right(), size.width()),
                centerWithin(point.y(), m_bounds.top(), m_bounds.bottom(), size.height())};
}

} // namespace nnscope
