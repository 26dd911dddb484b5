// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

#include <QPixmap>
#include <QWidget>

namespace nnscope {

/// Shows any Chart, with a tooltip for each target. The arrow keys step through them.
class ChartCanvas : public QWidget {
    Q_OBJECT

public:
    using IsSelected = std::function<bool(const ChartTarget&)>;

    ChartCanvas(const QString& name, IsSelected isSelected, QWidget* parent = nullptr);

    void showChart(Chart chart);
    void showMessage(const QString& message);

    /// As last painted, with their areas in the widget's coordinates.
    const std::vector<ChartTarget>& targets() const { return m_targets; }
    bool isSelected(const ChartTarget& target) const { return m_isSelected(target); }

signals:
    /// Null for a click beside the targets, or Escape.
    void clicked(const nnscope::ChartTarget* target, Qt::KeyboardModifiers modifiers);
    void stepped(const nnscope::ChartTarget* target);
    /// By Space or Enter, on the one that was last clicked or stepped to.
    void activated(const nnscope::ChartTarget* target);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const ChartTarget* targetNear(QPointF position) const;
    void fitRows();
    void drawPicture();

    IsSelected m_isSelected;
    std::ptrdiff_t m_cursor = 0; ///< The target last chosen.
    std::optional<Chart> m_chart;
    QString m_message;
    QPixmap m_picture; ///< Null once it is out of date. The selection is painted over it.
    std::vector<ChartTarget> m_targets;
};

} // namespace nnscope
