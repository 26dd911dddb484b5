// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

#include <QPixmap>
#include <QWidget>

namespace nnscope {

/// Shows any Chart, with a tooltip for each target. What a click or a key does is up to the class below it.
class ChartSurface : public QWidget {
    Q_OBJECT

public:
    explicit ChartSurface(QWidget* parent = nullptr);

    void showChart(Chart chart);
    void showMessage(const QString& message);

    /// As last painted, with their areas in the widget's coordinates.
    const std::vector<ChartTarget>& targets() const { return m_targets; }
    virtual bool isSelected(const ChartTarget& target) const = 0;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    const ChartTarget* targetNear(QPointF position) const;

private:
    void fitRows();
    void drawPicture();

    std::optional<Chart> m_chart;
    QString m_message;
    QPixmap m_picture; ///< Null once it is out of date. The selection is painted over it.
    std::vector<ChartTarget> m_targets;
};

} // namespace nnscope
