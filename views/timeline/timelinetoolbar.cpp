// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelinetoolbar.h"

#include "model/analysis/work.h"
#include "model/text/format.h"
#include "views/common/icons.h"
#include "views/timeline/timelinemenu.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {

TimelineToolBar::TimelineToolBar(TimelineNavigator& navigator, QWidget* parent)
    : QToolBar(parent)
    , m_navigator(navigator)
    , m_colorModes(new QActionGroup(this))
{
    setAccessibleName(u"Timeline commands"_s);
    setIconSize({12, 12});
}

void TimelineToolBar::fill(const QList<QAction*>& places, const QList<QAction*>& rowCommands)
{
    for (QAction* action : places) {
        addAction(action);
        widgetForAction(action)->setAccessibleName(action->text());
    }
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);

    m_colors = addMenuButton(u"Colour"_s);
    m_colors->setToolTip(u"Colour the layers of every view by their share of the time, their backend or their kind"_s);
    for (const auto& [mode, text] : {std::pair{ColorMode::Time, u"By &Time"_s},
                                     {ColorMode::Backend, u"By &Backend"_s},
                                     {ColorMode::Kind, u"By &Kind"_s}}) {
        QAction* action = m_colors->menu()->addAction(
            text, this, [this, chosen = mode] { m_navigator.document().selection().setColorMode(chosen); });
        m_colorModes->addAction(action)->setCheckable(true);
    }

    m_rows = addMenuButton(u"Rows"_s);
    m_rows->menu()->addActions(rowCommands);
    QMenu* hidden = m_rows->menu()->addMenu(icon("eye"), u"Hidden Rows"_s);
    connect(m_rows->menu(), &QMenu::aboutToShow, this, [this, hidden] {
        hidden->clear();
        listHiddenRows(*hidden, m_navigator);
        hidden->setEnabled(!m_navigator.rowChoices().hidden.empty());
    });
    connect(&m_navigator, &TimelineNavigator::changed, this, &TimelineToolBar::showState);
    showState();
}

QToolButton* TimelineToolBar::addMenuButton(const QString& name)
{
    auto* button = new QToolButton;
    button->setAccessibleName(name);
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    addWidget(button);
    return button;
}

void TimelineToolBar::showState()
{
    const Document& document = m_navigator.document();
    const QList<QAction*> modes = m_colorModes->actions();
    modes.front()->setText(ranksByWork(document.trace()) ? u"By &Work"_s : u"By &Time"_s);
    QAction* mode = modes[static_cast<int>(document.selection().colorMode())];
    mode->setChecked(true);
    // The space keeps the arrow of the menu off the last letter.
    m_colors->setText(u"Colour: %1 "_s.arg(mode->text().section(u'&', 1).toLower()));
    const auto hidden = std::ssize(m_navigator.rowChoices().hidden);
    m_rows->setText(hidden == 0 ? u"Rows "_s : u"Rows: %1 hidden "_s.arg(formatCount(hidden)));
}

} // namespace nnscope
