// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/side.h"

class QMimeData;

namespace nnscope {

class RunsView;
class StatusBar;
class TabStack;
class TraceTab;

/// Makes new tabs: for files, for the clipboard, and for the current trace set against an earlier run.
class TabOpener : public QObject {
    Q_OBJECT

public:
    TabOpener(TabStack& tabs, StatusBar& status, QObject* parent);

    /// Each in a tab of its own, except that the files of one run are joined. A folder gives the trend of its runs, and
    /// two folders their comparison. More folders, or that of a sweep, give their ranking.
    void openFiles(const QStringList& paths);

    /// The files of one run.
    void openInput(const QStringList& paths);
    /// As openFiles(), but a model or a graph joins the current tab, and so does a profile if that has only those.
    /// A comparison takes a model too.
    void drop(const QStringList& paths);
    void askToOpen();
    void askToAdd();
    void paste();

    TraceTab* addTraceTab();

    /// Leaves the current tab as it is, unless there is none.
    void addBehind(TraceTab* tab);

    /// The current tab must have a trace. These wait for tabs that are still loading.
    void askToCompare();
    void compareWith(TraceTab& before);
    void compareWithPrevious();

    void askToCompareFolders();
    void askForTrendOfFolder();
    void askForTrendOfFiles();
    void askForRankingOfFolders();
    void askForRankingOfFiles();

signals:
    /// For the tab's model, with what to vary.
    void profileRequested(const QStringList& variations);

private:
    void compareWithFiles(const QStringList& before, TraceTab& tab);
    void compareInputs(const QStringList& before, const QStringList& after, const Coverage& coverage = {});
    void showComparison(const Side& before, const Side& after, const Coverage& coverage = {});
    void openFolder(const QString& folder);
    void showTrend(const QStringList& paths);
    void showRanking(const QStringList& paths);
    void showRuns(RunsView* view);
    QStringList askForInputs(const QString& title) const;
    QStringList askForFilesToOpen() const;

    TabStack& m_tabs;
    StatusBar& m_status;
};

QStringList localFilesIn(const QMimeData& data);

} // namespace nnscope
