// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/backgroundjob.h"
#include "model/export/dataexport.h"

#include <QHash>
#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace nnscope {

class LiveController;
class LiveRecording;
class StartPage;
class TraceTab;

/// The tabs, and the commands that act on the current one.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Each in a tab of its own, except that a capture and a report given together are joined.
    void openFiles(const QStringList& paths);

    /// Sets the current tab's trace against an earlier run, in a new tab.
    void compareWith(const QStringList& before);

    /// The tab takes its name from the page's window title.
    void addTab(QWidget* page);
    TraceTab* addTraceTab();

    /// Null on the start page and in a comparison.
    TraceTab* currentTrace() const;

    LiveController& live() const { return *m_live; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    static constexpr int NoticeMilliseconds = 6000;

    // mainwindowmenus.cpp
    void addFileMenu(QToolBar* toolBar);
    void addExportMenu(QMenu* fileMenu, QToolBar* toolBar);
    void addViewMenu();
    void addHelpMenu();
    void fillRecentMenu(QMenu* menu);
    bool showsTrace() const;
    void updateActions();

    // mainwindowlive.cpp
    void addLiveMenu(QToolBar* toolBar);
    int tabOf(const QWidget* page) const;
    void showWaiting(bool isWaiting);
    void addRecording(LiveRecording* recording);
    bool saveRecording(LiveRecording& recording);
    bool closeRecording(const QWidget* page);
    bool mayDiscardRecordings();

    void openInput(const QStringList& paths);
    QStringList askForInputs(const QString& title);
    void pasteReport();
    void compareWithPrevious();
    void addComparison(const TracePtr& before, const QString& beforeTitle, const TracePtr& after,
                       const QString& afterTitle);
    void exportChart();
    void exportTable(DataKind kind);
    void showError(const QString& message);

    QWidget* pageAt(int tab) const;
    void closeTab(int tab);
    void showCurrentTab();
    void rememberView() const;

    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    StartPage* m_start;
    QLabel* m_status;
    QMenu* m_goMenu = nullptr;
    LiveController* m_live = nullptr;
    QHash<const QWidget*, LiveRecording*> m_recordings; ///< By their tabs.
    std::vector<std::pair<QAction*, std::function<bool()>>> m_conditions; ///< When each action is enabled.
    BackgroundJob m_comparing;
    BackgroundJob m_exporting;
};

} // namespace nnscope
