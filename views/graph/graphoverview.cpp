// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphoverview.h"

#include "views/graph/graphpainter.h"

#include <QMouseEvent>
#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphOverview::GraphOverview(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(u"Overview map"_s);
    setToolTip(u"The whole graph. Click or drag to go there."_s);
    setCursor(Qt::PointingHandCursor);
}

void GraphOverview::draw(const GraphScenePtr& scene, const std::shared_ptr<const GraphLooks>& looks,
                         const std::vector<Index>& markedNodes, QSize room)
{
    // Most networks are far taller than wide, and would be a hairline if the map kept their proportions.
    constexpr int UsualWidth = 48;
    constexpr int Border = 4;
    const QSizeF whole = scene->layout.size;
    const int widest = whole.width() > whole.height() ? std::max(UsualWidth, room.width() / 4) : UsualWidth;
    resize(whole.scaled(widest, room.height(), Qt::KeepAspectRatio).toSize().expandedTo({UsualWidth, UsualWidth}));
    m_toMap = QTransform((width() - 2 * Border) / whole.width(), 0, 0, (height() - 2 * Border) / whole.height(), Border,
                         Border);

    const auto paint = [scene, looks, markedNodes, toMap = m_toMap, size = size(),
                        pixelRatio = devicePixelRatio()](const std::stop_token&) {
        QImage map(size * pixelRatio, QImage::Format_RGB32);
        map.setDevicePixelRatio(pixelRatio);
        map.fill(looks->theme->panel);
        QPainter painter(&map);
        painter.setTransform(toMap);
        GraphPainter(painter, *scene, *looks, scene->bounds()).drawCoarsely();
        painter.resetTransform();
        for (const Index node : markedNodes) {
            const QPointF center = toMap.map(scene->layout.nodes[node].center());
            painter.fillRect(QRectF(center - QPointF(3, 1.5), QSizeF(6, 3)), looks->theme->mark);
        }
        painter.end();
        return map;
    };
    m_job.enqueue(paint, [this](QImage map) {
        m_map = std::move(map);
        update();
    });
}

void GraphOverview::setInSight(const QRectF& visible)
{
    m_visible = visible;
    update();
}

void GraphOverview::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    const QRect inside = rect().adjusted(0, 0, -1, -1);
    QPainter painter(this);
    painter.drawImage(rect(), m_map);
    painter.setPen(theme.mutedText);
    painter.drawRect(inside);

    painter.setPen(theme.accent);
    painter.setBrush(Theme::translucent(theme.accent, 36));
    painter.drawRect(m_toMap.mapRect(m_visible).toAlignedRect().adjusted(-1, -1, 0, 0) & inside);
}

void GraphOverview::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void GraphOverview::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() & Qt::LeftButton)
        emit pointed(m_toMap.inverted().map(event->position()));
}

} // namespace nnscope
