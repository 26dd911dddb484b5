// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tabstack.h"

#include "app/window/tracetab.h"
#include "model/text/format.h"
#include "views/common/widgettext.h"

#include <QTabBar>

using namespace Qt::StringLiterals;

namespace nnscope {

TabStack::TabStack(QWidget* whenEmpty)
    : m_whenEmpty(whenEmpty)
    , m_bar(new QTabBar(this))
{
    addWidget(whenEmpty);
    m_bar->setAccessibleName(u"Open files"_s);
    m_bar->setTabsClosable(true);
    m_bar->setMovable(true);
    m_bar->setDocumentMode(true);
    m_bar->setDrawBase(false);
    m_bar->setExpanding(false);
    m_bar->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(m_bar, &QTabBar::currentChanged, this, &TabStack::refresh);
    connect(m_bar, &QTabBar::tabCloseRequested, this, [this](int tab) { closeTab(pageAt(tab)); });
    refresh();
}

void TabStack::addTab(QWidget* page)
{
    if (tabOf(page) >= 0)
        return;
    addWidget(page);
    m_bar->setTabData(m_bar->addTab(asButtonText(page->windowTitle())), QVariant::fromValue(page));
    connect(page, &QWidget::windowTitleChanged, this, [this, page] { nameTab(page); });
    nameTab(page);
}

void TabStack::showTab(QWidget* page)
{
    addTab(page);
    m_bar->setCurrentIndex(tabOf(page));
}

void TabStack::closeTab(QWidget* page)
{
    if (tabOf(page) < 0 || !page->close())
        return;
    m_bar->removeTab(tabOf(page)); // Tabs may have come and gone while the page asked the user.
    page->disconnect(this);
    removeWidget(page);
    refresh();
}

void TabStack::closeTabs(const QList<QWidget*>& pages)
{
    m_isChanging = true;
    setCurrentWidget(m_whenEmpty);
    // A bar that is visible measures all its tabs again for each that goes.
    m_bar->hide();
    for (QWidget* page : pages)
        closeTab(page);
    m_bar->show();
    m_isChanging = false;
    refresh();
}

void TabStack::stepBy(int tabs)
{
    m_bar->setCurrentIndex((m_bar->currentIndex() + tabs + m_bar->count()) % m_bar->count());
}

QWidget* TabStack::currentTab() const
{
    return pageAt(m_bar->currentIndex());
}

Tab* TabStack::currentView() const
{
    return qobject_cast<Tab*>(currentTab());
}

TraceTab* TabStack::currentTrace() const
{
    return qobject_cast<TraceTab*>(currentTab());
}

QList<QWidget*> TabStack::tabs() const
{
    QList<QWidget*> pages;
    for (int tab = 0; tab < m_bar->count(); ++tab)
        pages << pageAt(tab);
    return pages;
}

QList<TraceTab*> TabStack::traceTabs() const
{
    QList<TraceTab*> tabs;
    for (int tab = 0; tab < m_bar->count(); ++tab) {
        if (auto* trace = qobject_cast<TraceTab*>(pageAt(tab)))
            tabs << trace;
    }
    return tabs;
}

QWidget* TabStack::pageAt(int tab) const
{
    return m_bar->tabData(tab).value<QWidget*>();
}

int TabStack::tabOf(const QWidget* page) const
{
    for (int tab = 0; tab < m_bar->count(); ++tab) {
        if (pageAt(tab) == page)
            return tab;
    }
    return -1;
}

void TabStack::nameTab(const QWidget* page)
{
    const int tab = tabOf(page);
    const QString path = page->windowFilePath();
    if (const QString text = asButtonText(page->windowTitle()); text != m_bar->tabText(tab))
        m_bar->setTabText(tab, text);
    m_bar->setTabToolTip(tab, plainToolTip(path.isEmpty() ? page->windowTitle() : path));
    refresh();
}

void TabStack::refresh()
{
    if (m_isChanging)
        return;
    // Many tabs would shrink to a few letters each, so they scroll instead.
    constexpr int MostShortened = 5;
    if (const auto mode = m_bar->count() > MostShortened ? Qt::ElideNone : Qt::ElideMiddle; mode != m_bar->elideMode())
        m_bar->setElideMode(mode);
    m_bar->setFocusPolicy(m_bar->count() > 1 ? Qt::TabFocus : Qt::NoFocus);
    setCurrentWidget(currentTab() ? currentTab() : m_whenEmpty);
    emit changed();
}

} // namespace nnscope
