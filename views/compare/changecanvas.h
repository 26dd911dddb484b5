// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/compare/changecharts.h"

#include <QWidget>

namespace nnscope {

/// Shows one of the comparison's charts under a title. A click or the arrow keys pick a change.
class ChangeCanvas : public QWidget {
    Q_OBJECT

public:
    ChangeCanvas(const QString& title, ChangePainter paint, QWidget* parent = nullptr);

    void setPair(ComparedPairPtr pair);
    void setCurrent(Index change);
    Index current() const { return m_current; }

    /// As last painted, in the widget's coordinates.
    const std::vector<ChangeArea>& areas() const { return m_areas; }

    QSize minimumSizeHint() const override;

signals:
    void picked(Index change);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    ChangeArea areaAt(QPointF point) const;

    ChangePainter m_paint;
    ComparedPairPtr m_pair;
    Index m_current = NoIndex;
    std::vector<ChangeArea> m_areas;
};

} // namespace nnscope
