// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tabopener.h"

#include "app/window/loadingwait.h"
#include "app/window/settings.h"
#include "app/window/statusbar.h"
#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/readers/formats.h"
#include "model/readers/inputs.h"
#include "views/compare/compareview.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QPointer>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

CompareView::Run runOf(TraceTab& tab)
{
    return {tab.document().statistics()->trace, tab.windowTitle(), tab.document().whyPartial()};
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
    for (const QString& path : paths)
        openInput({path});
}

void TabOpener::openInput(const QStringList& paths)
{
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
    auto* comparison = qobject_cast<CompareView*>(m_tabs.currentTab());
    if (comparison && paths.size() == 1 && rankOfFile(paths.first()) > Format::Graph)
        return comparison->addModel(paths.first());
    TraceTab* tab = m_tabs.currentTrace();
    if (!tab || !tab->hasTrace() || asOneRun(tab->loader().paths() + paths).isEmpty())
        return openFiles(paths);
    const auto describes = [](const QString& path) { return rankOfFile(path) >= Format::Graph; };
    const auto isOpen = [&](const QString& path) { return tab->loader().paths().contains(path); };
    if (std::ranges::none_of(paths, isOpen)
        && (tab->document().trace().run.onlyDescribes || std::ranges::all_of(paths, describes)))
        tab->add(paths);
    else
        openFiles(paths);
}

void TabOpener::askToAdd()
{
    if (const QPointer comparison = qobject_cast<CompareView*>(m_tabs.currentTab())) {
        const QString path = QFileDialog::getOpenFileName(&m_tabs, u"Add the Model That Both Runs Are Of"_s,
                                                          recentFolder(), formatFilter());
        if (comparison && !path.isEmpty())
            comparison->addModel(path);
        return;
    }
    const QPointer<TraceTab> tab = m_tabs.currentTrace();
    if (const QStringList paths = askForInputs(u"Add the Model or Another File of This Run"_s); tab && !paths.isEmpty())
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
    const CompareView::Run after = runOf(tab);
    const QString title = inputTitle(QFileInfo(before.first()).fileName(), before);
    readWithProgress(before, title, m_tabs, m_status, [this, title, after](const TracePtr& trace) {
        showComparison({trace, title, whyPartial(*trace)}, after);
    });
}

void TabOpener::showComparison(const CompareView::Run& before, const CompareView::Run& after)
{
    auto* view = new CompareView(before, after);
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
