// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphtoolbar.h"

#include "model/analysis/work.h"
#include "views/common/icons.h"
#include "views/common/networkchoice.h"

#include <QActionGroup>
#include <QComboBox>
#include <QLayout>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace nnscope {

GraphToolBar::GraphToolBar(Document& document, QWidget* parent)
    : QToolBar(parent)
    , m_document(document)
{
    setAccessibleName(u"Graph tools"_s);
    setIconSize({16, 16});
    layout()->setSpacing(1);

    addLevels();
    // It takes what the others leave, since a network's name can have any length.
    auto* networks = new NetworkChoice(document, *this);
    networks->setMinimumWidth(56);
    networks->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    addColorModes();

    m_fit = addTool("arrows-fullscreen", u"Fit"_s, u"Show the whole graph (Home)"_s);
    m_hottest = addTool("fire", u"Hot"_s, u"Go to the hottest layer (H)"_s);
    m_fold = addTool("arrows-collapse", u"Fold"_s, u"Fold all groups. Backspace folds the one around the selection."_s);
    m_unfold = addTool("arrows-expand", u"Unfold"_s, u"Unfold all groups. Enter unfolds the selected one."_s);
    connect(m_fit, &QAction::triggered, this, &GraphToolBar::fitRequested);
    connect(m_hottest, &QAction::triggered, this, &GraphToolBar::hottestRequested);
    connect(m_fold, &QAction::triggered, this, &GraphToolBar::foldRequested);
    connect(m_unfold, &QAction::triggered, this, &GraphToolBar::unfoldRequested);
}

void GraphToolBar::showState(GraphLevel level, const GraphScene* scene, bool hasOverlay)
{
    m_levels->setCurrentIndex(static_cast<int>(level));
    m_levelsPlace->setVisible(!hasOverlay);
    m_colors->setVisible(!hasOverlay);

    const QList<QAction*> modes = m_colorModes->actions();
    modes.front()->setText(ranksByWork(m_document.trace()) ? u"Colour by &Work"_s : u"Colour by &Time"_s);
    modes[static_cast<int>(m_document.selection().colorMode())]->setChecked(true);

    m_fit->setEnabled(scene != nullptr);
    m_hottest->setEnabled(scene && scene->level != GraphLevel::Network);
    for (QAction* action : {m_fold, m_unfold})
        action->setEnabled(scene && !scene->groups->groups.empty());
}

void GraphToolBar::addLevels()
{
    m_levels = new QComboBox(this);
    m_levels->setAccessibleName(u"Level"_s);
    m_levels->setToolTip(
        u"Show the run's networks (1), one network's layers (2), or their workloads and kernels too (3)"_s);
    m_levels->addItems({u"Networks"_s, u"Layers"_s, u"Workloads"_s});
    m_levelsPlace = addWidget(m_levels);
    connect(m_levels, &QComboBox::activated, this,
            [this](int level) { emit levelChosen(static_cast<GraphLevel>(level)); });
}

void GraphToolBar::addColorModes()
{
    auto* menu = new QMenu(this);
    m_colorModes = new QActionGroup(menu);
    for (const auto& [mode, text] : {std::pair{ColorMode::Time, u"Colour by &Time"_s},
                                     {ColorMode::Backend, u"Colour by &Backend"_s},
                                     {ColorMode::Kind, u"Colour by &Kind"_s}}) {
        QAction* action =
            menu->addAction(text, this, [this, chosen = mode] { m_document.selection().setColorMode(chosen); });
        action->setCheckable(true);
        m_colorModes->addAction(action);
    }
    m_colors = addTool("palette", u"Colour by"_s,
                       u"Colour the layers by their share of the time, their backend or their kind"_s);
    // As the button's own menu, its arrow would cover a part of the icon.
    connect(m_colors, &QAction::triggered, menu,
            [this, menu] { menu->popup(mapToGlobal(widgetForAction(m_colors)->geometry().bottomLeft())); });
}

QAction* GraphToolBar::addTool(const char* picture, const QString& name, const QString& toolTip)
{
    QAction* action = addAction(icon(picture), name);
    action->setToolTip(toolTip);
    widgetForAction(action)->setFocusPolicy(Qt::TabFocus);
    return action;
}

} // namespace nnscope
