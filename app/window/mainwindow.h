// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/live/livecontroller.h"
#include "app/window/exporter.h"
#include "app/window/recordingtabs.h"
#include "app/window/statusbar.h"
#include "app/window/tabopener.h"
#include "app/window/tabstack.h"

#include <QMainWindow>

namespace nnscope {

class StartPage;

/// Puts the window's parts together, and gives their commands menus, keys and a toolbar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);

    /// Shows the window with the size and place that it last had.
    void showAsLastTime();

    /// Each in a tab of its own, except that the files of one run are joined.
    void openFiles(const QStringList& paths) { m_opener.openFiles(paths); }
    TraceTab* addTraceTab() { return m_opener.addTraceTab(); }

    /// Null unless the current tab shows one run.
    TraceTab* currentTrace() const { return m_tabs.currentTrace(); }

    LiveController& live() { return m_live; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addFileMenu();
    void addCompareActions(QMenu* menu);
    void addExportMenu(QMenu* fileMenu);
    void addLiveMenu();
    void askToProfile(const QStringList& variations);
    void addViewMenu();
    void addHelpMenu();
    void enableWhen(QAction* action, std::function<bool()> condition);

    bool showsTrace() const;
    void followTabs();
    void updateActions();

    // They go in reverse order: first the work, then the tabs, and last the recordings that those read.
    LiveController m_live{this};
    StatusBar m_status;
    StartPage* m_start;
    TabStack m_tabs;
    TabOpener m_opener{m_tabs, m_status, this};
    RecordingTabs m_recordingTabs{m_live, m_tabs, m_opener, m_status, this};
    Exporter m_exporter{m_tabs, m_status, this};

    QMenuBar* m_menuBar;
    QToolBar* m_toolBar;
    QAction* m_beforeTabs = nullptr;
    QAction* m_listTabs = nullptr;
    QMenu* m_goMenu = nullptr;
    QMetaObject::Connection m_currentDocument;
    QMetaObject::Connection m_currentRequests;
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions;
};

} // namespace nnscope
