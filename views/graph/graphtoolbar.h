// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

#include <QToolBar>

class QActionGroup;

namespace nnscope {

/// The graph's levels and Fit, in one row that fits a narrow dock.
class GraphToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit GraphToolBar(QWidget* parent);

    /// An overlay is of one network's layers.
    void showState(GraphLevel level, bool hasOverlay);

signals:
    void levelChosen(nnscope::GraphLevel level);
    void fitRequested();

private:
    QAction* addTool(const QString& name, const QString& toolTip);

    QActionGroup* m_levels;
};

} // namespace nnscope
