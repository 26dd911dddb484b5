// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphtoolbar.h"

#include <QActionGroup>
#include <QLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphToolBar::GraphToolBar(QWidget* parent)
    : QToolBar(parent)
    , m_levels(new QActionGroup(this))
{
    setAccessibleName(u"Graph tools"_s);
    layout()->setSpacing(0);
    for (const auto& [name, toolTip] : {std::pair{u"Networks"_s, u"The run's networks (1)"_s},
                                        {u"Blocks"_s, u"One network, folded to fit (2)"_s},
                                        {u"Layers"_s, u"Every layer, with its kind and shape (3)"_s},
                                        {u"Workloads"_s, u"Every layer, with its workloads and kernels (4)"_s}}) {
        const auto level = static_cast<GraphLevel>(m_levels->actions().size());
        QAction* action = m_levels->addAction(addTool(name, toolTip));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, level] { emit levelChosen(level); });
    }
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    connect(addTool(u"Fit"_s, u"Show the whole graph (Home)"_s), &QAction::triggered, this,
            &GraphToolBar::fitRequested);
}

void GraphToolBar::showState(GraphLevel level, bool hasOverlay)
{
    const QList<QAction*> levels = m_levels->actions();
    levels[static_cast<int>(level)]->setChecked(true);
    levels.front()->setVisible(!hasOverlay);
    levels.back()->setVisible(!hasOverlay);
}

QAction* GraphToolBar::addTool(const QString& name, const QString& toolTip)
{
    QAction* action = addAction(name);
    action->setToolTip(toolTip);
    widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    return action;
}

} // namespace nnscope
