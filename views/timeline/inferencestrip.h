// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/inferencebars.h"
#include "views/timeline/lettering.h"
#include "views/timeline/timelinenavigator.h"

#include <qcustomplot.h>

namespace nnscope {

/// One bar for each inference of the selected network, over an axis of their numbers. A click zooms the timeline to it.
class InferenceStrip : public QCustomPlot {
    Q_OBJECT

public:
    explicit InferenceStrip(TimelineNavigator& navigator, QWidget* parent = nullptr);

    QRectF barArea() const;
    std::optional<InferenceBars::Bar> barAt(QPointF position) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showBars(InferenceBars bars);
    void plotBars();
    void paintCaption(QPainter& painter);
    void paintVisibleRange(QPainter& painter) const;
    QString describe(QPointF position) const;

    TimelineNavigator& m_navigator;
    InferenceBars m_bars;
    std::tuple<QRectF, double, const Theme*, Maybe<InferenceId>> m_plotted; ///< What the plot was last made for.
    Lettering m_lettering;
    BackgroundJob m_job;
};

} // namespace nnscope
