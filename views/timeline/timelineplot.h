// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/lettering.h"
#include "views/timeline/sceneplot.h"
#include "views/timeline/timelinenavigator.h"

namespace nnscope {

/// The plot that shows a navigator's scene, and passes pointer and keys on to it.
class TimelinePlot : public ScenePlot {
    Q_OBJECT

public:
    explicit TimelinePlot(TimelineNavigator& navigator, QWidget* parent = nullptr);

    const TimelineScene& scene() const { return m_navigator.scene(); }

    /// In for 1 and out for -1: about the pointer, or else the selected span, or else the middle.
    void zoomByStep(int direction);

    /// Under the pointer, or else in the middle of the selected span or of the view.
    Nanos pointedTime() const { return scene().scale.timeAt(zoomCentre()); }

    QSize minimumSizeHint() const override { return {200, 70}; }
    QSize sizeHint() const override { return {620, 320}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag { None, Pan, Measure, Divider };

    Drag dragAt(QPointF position) const;
    void click(const QMouseEvent& event);
    void continueDrag(QPointF position);
    void showChange();
    void endHover();
    double zoomCentre() const;

    TimelineNavigator& m_navigator;
    Lettering m_lettering;
    QPushButton* m_filterButton;
    std::optional<QPointF> m_pointer;

    Drag m_drag = Drag::None;
    bool m_hasMoved = false;
    QPointF m_pressPosition;
    TimeScale m_pressScale;
    double m_pressScroll = 0;
};

} // namespace nnscope
