// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinenavigator.h"

#include <QToolBar>

class QActionGroup;
class QToolButton;

namespace nnscope {

/// The places to go to, and the menus of colours and rows.
class TimelineToolBar : public QToolBar {
    Q_OBJECT

public:
    TimelineToolBar(TimelineNavigator& navigator, QWidget* parent);

    /// Call it once. The commands stay those of the view.
    void fill(const QList<QAction*>& places, const QList<QAction*>& rowCommands);

private:
    QToolButton* addMenuButton(const QString& name);
    void showState();

    TimelineNavigator& m_navigator;
    QActionGroup* m_colorModes;
    QToolButton* m_colors = nullptr;
    QToolButton* m_rows = nullptr;
};

} // namespace nnscope
