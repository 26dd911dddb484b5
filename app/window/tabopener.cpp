// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tabopener.h"

#include "app/window/loadingwait.h"
#include "app/window/settings.h"
#include "app/window/statusbar.h"
#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/formats/runfiles.h"
#include "views/compare/compareview.h"
#include "views/trend/rankingview.h"
#include "views/trend/trendview.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Side runOf(TraceTab& tab)
{
    return {tab.document().statistics()->trace, tab.windowTitle(), tab.document().whyPartial(), tab.loader().paths()};
}

QString recentFolder()
{
    return QFileInfo(settings::recentInputs().value(0).value(0)).path();
}

} // namespace

TabOpener::TabOpener(TabStack& tabs, StatusBar& status, QObject* parent)
    : QObject(parent)
    , m_tabs(tabs)
    , m_status(status)
{
}

void TabOpener::openFiles(const QStringList& paths)
{
    if (const QStringList run = asOneRun(paths); !run.isEmpty())
        return openInput(run);
    const auto isFolder = [](const QString& path) { return path != u"-" && QFileInfo(path).isDir(); };
    if (paths.size() == 2 && std::ranges::all_of(paths, isFolder))
        return compareInputs({paths[0]}, {paths[1]});
    if (paths.size() > 2 && std::ranges::all_of(paths, isFolder))
        return showRanking(paths);
    for (const QString& path : paths) {
        if (isFolder(path))
            openFolder(path);
        else
            openInput({path});
    }
}

void TabOpener::openFolder(const QString& folder)
{
    constexpr qsizetype MostFilesOfRun = 8;
    if (const QStringList configurations = configurationsIn(folder); !configurations.isEmpty()) {
        settings::addRecentInput({QFileInfo(folder).absoluteFilePath()});
        return configurations.size() > 1 ? showRanking(configurations) : openFolder(configurations.first());
    }
    QStringList files;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (!entry.fileName().endsWith(CompanionSuffix) && !entry.fileName().endsWith(FailedRunSuffix))
            files << entry.filePath();
    }
    if (const QStringList run = files.size() <= MostFilesOfRun ? asOneRun(files) : QStringList(); !run.isEmpty())
        openInput(run);
    else
        showTrend({folder});
}

void TabOpener::showTrend(const QStringList& paths)
{
    showRuns(new TrendView(paths));
}

void TabOpener::showRanking(const QStringList& paths)
{
    auto* view = new RankingView(paths);
    connect(view, &RankingView::openRequested, this, &TabOpener::openInput);
    showRuns(view);
}

void TabOpener::showRuns(RunsView* view)
{
    connect(view, &RunsView::changed, &m_tabs, &TabStack::changed);
    connect(view, &RunsView::comparisonRequested, this,
            [this, view](const QStringList& before, const QStringList& after) {
                compareInputs(before, after, view->document().coverage());
            });
    view->setAttribute(Qt::WA_DeleteOnClose);
    m_tabs.showTab(view);
    view->setFocus();
}

void TabOpener::askForRankingOfFolders()
{
    const QString parent = QFileDialog::getExistingDirectory(
        &m_tabs, u"Choose the Folder That Holds a Folder for Each Side"_s, recentFolder());
    if (parent.isEmpty())
        return;
    QStringList folders;
    for (const QFileInfo& entry : QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        folders << entry.filePath();
    if (folders.size() < 2)
        return m_status.showError(u"%1 does not hold two or more folders to rank."_s.arg(parent));
    showRanking(folders);
}

void TabOpener::askForRankingOfFiles()
{
    if (const QStringList paths = askForInputs(u"Choose One Run for Each Side"_s); !paths.isEmpty())
        showRanking(paths);
}

void TabOpener::askForTrendOfFolder()
{
    if (const QString folder =
            QFileDialog::getExistingDirectory(&m_tabs, u"Choose the Folder of Runs"_s, recentFolder());
        !folder.isEmpty())
        showTrend({folder});
}

void TabOpener::askForTrendOfFiles()
{
    if (const QStringList paths = askForInputs(u"Choose the Runs"_s); !paths.isEmpty())
        showTrend(inOrderOfNames(paths));
}

void TabOpener::askToCompareFolders()
{
    const QString before =
        QFileDialog::getExistingDirectory(&m_tabs, u"Choose the Folder of the Runs Before"_s, recentFolder());
    if (before.isEmpty())
        return;
    const QString after =
        QFileDialog::getExistingDirectory(&m_tabs, u"Choose the Folder of the Runs After"_s, QFileInfo(before).path());
    if (!after.isEmpty())
        compareInputs({before}, {after});
}

void TabOpener::openInput(const QStringList& paths)
{
    // As a recent input may be.
    if (paths.size() == 1 && !configurationsIn(paths.first()).isEmpty())
        return openFolder(paths.first());
    QStringList absolute;
    for (const QString& path : paths)
        absolute << (path == u"-" ? path : QFileInfo(path).absoluteFilePath());
    auto* tab = new TraceTab;
    tab->open(absolute);
    addBehind(tab);
    m_tabs.showTab(tab);
}

void TabOpener::drop(const QStringList& paths)
{
    TraceTab* tab = m_tabs.currentTrace();
    if (Tab* view = m_tabs.currentView();
        !tab && view && view->takesFiles() && paths.size() == 1 && rankOfFile(paths.first()) > Format::Graph)
        return view->add(paths);
    if (!tab || !tab->hasTrace() || asOneRun(tab->loader().paths() + paths).isEmpty())
        return openFiles(paths);
    const auto describes = [](const QString& path) { return rankOfFile(path) >= Format::Graph; };
    const auto isOpen = [&](const QString& path) { return tab->loader().paths().contains(path); };
    if (std::ranges::none_of(paths, isOpen)
        && (tab->document().trace().onlyDescribes() || std::ranges::all_of(paths, describes)))
        tab->add(paths);
    else
        openFiles(paths);
}

void TabOpener::askToAdd()
{
    const QPointer<Tab> tab = m_tabs.currentView();
    if (const QStringList paths = askForInputs(m_tabs.currentTrace() ? u"Add the Model or Another File of This Run"_s
                                                                     : u"Add the Model That Both Runs Are Of"_s);
        tab && !paths.isEmpty())
        tab->add(paths);
}

void TabOpener::askToOpen()
{
    openFiles(askForFilesToOpen());
}

void TabOpener::paste()
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data && !localFilesIn(*data).isEmpty())
        openFiles(localFilesIn(*data));
    else if (data && !data->text().isEmpty())
        addTraceTab()->openText(data->text());
    else
        m_status.showNotice(u"The clipboard holds no text. Copy a profiler report or a log first."_s);
}

TraceTab* TabOpener::addTraceTab()
{
    auto* tab = new TraceTab;
    addBehind(tab);
    m_tabs.showTab(tab);
    return tab;
}

void TabOpener::addBehind(TraceTab* tab)
{
    connect(tab, &TraceTab::compareWithPreviousRequested, this, &TabOpener::compareWithPrevious);
    connect(tab, &TraceTab::profileRequested, this, &TabOpener::profileRequested);
    connect(tab, &TraceTab::ownTabRequested, this, &TabOpener::openFiles);
    connect(tab, &TraceTab::otherFileRequested, this, [this, tab] {
        if (const QStringList paths = askForFilesToOpen(); !paths.isEmpty()) {
            m_tabs.closeTab(tab);
            openFiles(paths);
        }
    });
    tab->setAttribute(Qt::WA_DeleteOnClose);
    m_tabs.addTab(tab);
}

void TabOpener::askToCompare()
{
    // Taken first, because a new recording can become the current tab while the user chooses.
    const QPointer<TraceTab> tab = m_tabs.currentTrace();
    const QStringList before = askForInputs(u"Choose the Earlier Run"_s);
    if (tab && !before.isEmpty())
        whenLoaded({tab}, m_tabs, [this, before, tab] { compareWithFiles(before, *tab); });
}

void TabOpener::compareWithFiles(const QStringList& before, TraceTab& tab)
{
    readWithProgress({before}, {}, m_tabs, m_status,
                     [this, after = runOf(tab)](const QList<Side>& runs) { showComparison(runs[0], after); });
}

void TabOpener::compareInputs(const QStringList& before, const QStringList& after, const Coverage& coverage)
{
    readWithProgress({before, after}, coverage, m_tabs, m_status,
                     [this, coverage](const QList<Side>& runs) { showComparison(runs[0], runs[1], coverage); });
}

void TabOpener::showComparison(const Side& before, const Side& after, const Coverage& coverage)
{
    auto* view = new CompareView(before, after);
    view->document().setCoverage(coverage);
    connect(view, &CompareView::modelRequested, this, &TabOpener::askToAdd);
    view->setAttribute(Qt::WA_DeleteOnClose);
    m_tabs.showTab(view);
}

void TabOpener::compareWith(TraceTab& before)
{
    if (TraceTab* tab = m_tabs.currentTrace())
        whenLoaded({&before, tab}, m_tabs, [this, &before, tab] { showComparison(runOf(before), runOf(*tab)); });
}

void TabOpener::compareWithPrevious()
{
    TraceTab& tab = *m_tabs.currentTrace();
    whenLoaded({&tab}, m_tabs, [this, &tab] {
        const Document& document = tab.document();
        showComparison({document.previousTrace(), u"previous run"_s, document.whyPreviousPartial()}, runOf(tab));
    });
}

QStringList TabOpener::askForInputs(const QString& title) const
{
    return QFileDialog::getOpenFileNames(&m_tabs, title, recentFolder(), formatFilter());
}

QStringList TabOpener::askForFilesToOpen() const
{
    return askForInputs(u"Open the Files of a Run"_s);
}

QStringList localFilesIn(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

} // namespace nnscope
