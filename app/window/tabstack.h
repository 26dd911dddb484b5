// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStackedWidget>

class QTabBar;

namespace nnscope {

class Tab;
class TraceTab;

/// The window's pages and the bar that chooses among them. A tab is named by its page's window title.
class TabStack : public QStackedWidget {
    Q_OBJECT

public:
    /// `whenEmpty` shows while there is no tab.
    explicit TabStack(QWidget* whenEmpty);

    /// For the window to place.
    QTabBar* bar() const { return m_bar; }

    /// Adds a tab for the page unless it has one. The second also makes it the current one.
    void addTab(QWidget* page);
    void showTab(QWidget* page);

    /// The page may refuse in its closeEvent(), and is deleted only if it has Qt::WA_DeleteOnClose.
    void closeTab(QWidget* page);

    /// As closeTab(), but no tab is shown on the way.
    void closeTabs(const QList<QWidget*>& pages);

    /// Goes round at either end.
    void stepBy(int tabs);

    /// Null while there is no tab, or where it is of another kind.
    QWidget* currentTab() const;
    Tab* currentView() const;
    TraceTab* currentTrace() const;

    QList<QWidget*> tabs() const;
    QList<TraceTab*> traceTabs() const;

signals:
    /// The tabs, their names or the current one are others.
    void changed();

private:
    QWidget* pageAt(int tab) const;
    int tabOf(const QWidget* page) const;
    void nameTab(const QWidget* page);
    void refresh();

    QWidget* m_whenEmpty;
    QTabBar* m_bar;
    bool m_isChanging = false;
};

} // namespace nnscope
