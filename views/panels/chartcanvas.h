// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/charts/chart.h"

#include <QPixmap>
#include <QWidget>

namespace nnscope {

/// Shows any Chart of a document, and links its targets to the selection. The arrow keys step through them.
class ChartCanvas : public QWidget {
    Q_OBJECT

public:
    explicit ChartCanvas(Document& document, QWidget* parent = nullptr);

    void showChart(Chart chart);
    void showMessage(const QString& message);

    /// As last painted, with their areas in the widget's coordinates.
    const std::vector<ChartTarget>& targets() const { return m_targets; }
    bool isSelected(const ChartTarget& target) const;

signals:
    /// The keyboard went to a target at this place.
    void targetFocused(QPoint position);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void fitRows();
    void drawPicture();
    const ChartTarget* targetNear(QPointF position) const;
    void choose(const ChartTarget* target, bool adds);

    Document& m_document;
    std::optional<Chart> m_chart;
    QString m_message;
    QPixmap m_picture; ///< Null once it is out of date. The selection is painted over it.
    std::vector<ChartTarget> m_targets;
    std::ptrdiff_t m_cursor = 0; ///< The target last chosen.
};

} // namespace nnscope
