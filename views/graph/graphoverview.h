// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/backgroundjob.h"
#include "views/graph/graphlooks.h"

#include <QImage>
#include <QWidget>

namespace nnscope {

/// A small map of the whole graph that shows which part is in sight, and goes where it is clicked or dragged.
class GraphOverview : public QWidget {
    Q_OBJECT

public:
    explicit GraphOverview(QWidget* parent);

    /// Takes the size that suits the scene within `room`. The map follows, from another thread.
    void draw(const GraphScenePtr& scene, const std::shared_ptr<const GraphLooks>& looks,
              const std::vector<Index>& markedNodes, QSize room);
    void setInSight(const QRectF& visible);

signals:
    void pointed(QPointF scenePoint);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent*) override { }

private:
    QImage m_map;
    QTransform m_toMap;
    QRectF m_visible;
    BackgroundJob m_job;
};

} // namespace nnscope
