// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/layerdurations.h"
#include "views/charts/plotstyle.h"

#include <qcustomplot.h>

namespace nnscope {

/// A layer's durations as a histogram, or over the inferences. A click, or Left and Right, choose an execution.
class DurationPlot : public QCustomPlot {
    Q_OBJECT

public:
    enum Form { Histogram, OverInferences };
    enum Detail { Compact, Full };

    DurationPlot(Form form, Detail detail, QWidget* parent = nullptr);

    /// `selected` is marked, unless its execution is absent.
    void showDurations(const LayerDurations& durations, const LayerDurations::Point& selected, const Theme& theme);

    /// Where a click chooses the execution; nothing if it has no bar or point of its own.
    std::optional<QPoint> positionOf(ExecutionId execution) const;

    QSize sizeHint() const override { return {240, 130}; }
    QSize minimumSizeHint() const override { return {120, 130}; }

signals:
    void executionChosen(nnscope::ExecutionId execution);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
    void paintEvent(QPaintEvent* event) override;

private:
    /// A bar or a point.
    struct Target {
        QPointF coordinates;
        ExecutionId execution;
        QString description;
    };

    void drawHistogram(const LayerDurations& durations, const LayerDurations::Point& selected, const Theme& theme);
    void drawPoints(const LayerDurations& durations, const LayerDurations::Point& selected, const Theme& theme);
    QPointF pixelOf(const Target& target) const;
    const Target* targetNear(QPointF position) const;

    Form m_form;
    Detail m_detail;
    std::vector<Target> m_targets; ///< From left to right.
    Maybe<ExecutionId> m_selected{};
};

} // namespace nnscope
