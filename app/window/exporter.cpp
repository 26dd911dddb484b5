// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/exporter.h"

#include "app/window/loadingwait.h"
#include "app/window/statusbar.h"
#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"
#include "views/page/page.h"
#include "views/trend/trendview.h"

#include <QFileDialog>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

PageSource pageSourceOf(CompareView& view)
{
    const ComparedPair& pair = *view.pair();
    QStringList paths{pair.after->trace->origin.path};
    paths.removeAll(QString());
    const RunSet& runs = *pair.comparison.runs.after;
    return {pair.after,
            runs.runs().size() > 1 ? view.windowTitle() + u": "_s + runs.describeTypical() : view.windowTitle(),
            paths,
            view.partialRuns(),
            pair.after->trace->problems,
            view.comparison()};
}

} // namespace

Exporter::Exporter(TabStack& tabs, StatusBar& status, QObject* parent)
    : QObject(parent)
    , m_tabs(tabs)
    , m_status(status)
{
    connect(&m_writing, &BackgroundJob::failed, &status, &StatusBar::showError);
    connect(&m_writing, &BackgroundJob::failed, this, &Exporter::busyChanged);
    connect(&m_painting, &QTimer::timeout, this, &Exporter::paintPage);
}

const Document* Exporter::chartedDocument() const
{
    if (TraceTab* tab = m_tabs.currentTrace())
        return &tab->document();
    auto* comparison = qobject_cast<CompareView*>(m_tabs.currentTab());
    return comparison ? &comparison->document() : nullptr;
}

bool Exporter::hasCharts() const
{
    if (const auto* view = qobject_cast<TrendView*>(m_tabs.currentTab()))
        return view->trend() != nullptr;
    const TraceTab* tab = m_tabs.currentTrace();
    return tab ? tab->hasTrace() : qobject_cast<CompareView*>(m_tabs.currentTab()) != nullptr;
}

void Exporter::askForChart()
{
    // The dialog draws from the page's views, so it is the page's child and goes with it.
    if (TraceTab* tab = m_tabs.currentTrace())
        whenLoaded({tab}, m_tabs,
                   [this, tab] { openChartDialog(new ExportDialog(tab->document(), tab->workspace().charts(), tab)); });
    else if (auto* comparison = qobject_cast<CompareView*>(m_tabs.currentTab()))
        openChartDialog(new ExportDialog(comparison->document(), comparison->charts(), comparison));
    else if (auto* trend = qobject_cast<TrendView*>(m_tabs.currentTab()))
        openChartDialog(new ExportDialog(trend->document(), trend->charts(), trend));
}

void Exporter::openChartDialog(ExportDialog* dialog)
{
    connect(dialog, &ExportDialog::exported, &m_status, &StatusBar::showNotice);
    connect(dialog, &QDialog::finished, dialog, &ExportDialog::deleteOnceIdle);
    dialog->open();
}

void Exporter::askForData(DataKind kind)
{
    TraceTab* tab = m_tabs.currentTrace();
    whenLoaded({tab}, m_tabs, [this, tab, kind] { askForDataOf(*tab, kind); });
}

void Exporter::askForDataOf(TraceTab& tab, DataKind kind)
{
    const StatisticsPtr statistics = tab.document().statistics();
    const QString partial = partialNote(tab.document().whyPartial());
    const QString ending = kind == DataKind::Layers ? u"-layers.csv"_s
        : kind == DataKind::Executions              ? u"-executions.csv"_s
                                                    : u"-trace.json"_s;
    const QString path = askForPath(u"Export Data"_s, tab.loader().paths(), !partial.isEmpty(), ending);
    if (!path.isEmpty())
        writeData(statistics, kind, path, partial);
}

QString Exporter::askForPath(const QString& caption, const QStringList& inputs, bool isPartial, const QString& ending)
{
    const QString stem =
        QFileInfo(inputs.value(0, u"run"_s)).completeBaseName() + (isPartial ? u"-partial"_s : QString());
    return QFileDialog::getSaveFileName(&m_tabs, caption, stem + ending);
}

void Exporter::askForPage()
{
    if (TraceTab* tab = m_tabs.currentTrace()) {
        whenLoaded({tab}, m_tabs, [this, tab] {
            const Document& document = tab->document();
            askForPageOf({document.statistics(), tab->windowTitle(), tab->loader().paths(),
                          partialNote(document.whyPartial()), document.problems()});
        });
    } else if (auto* view = qobject_cast<CompareView*>(m_tabs.currentTab()); view && view->pair()) {
        askForPageOf(pageSourceOf(*view));
    } else {
        m_status.showError(u"There is no comparison to export."_s);
    }
}

void Exporter::askForPageOf(const PageSource& source)
{
    m_pagePartial = source.partial;
    m_pagePath = askForPath(u"Export Page"_s, source.paths, !source.partial.isEmpty(), u".html"_s);
    if (m_pagePath.isEmpty())
        return;
    m_status.showMessage(u"Writing %1…"_s.arg(printable(m_pagePath)));
    m_writing.enqueue([source](const std::stop_token& stop) { return std::make_shared<Page>(source, stop); },
                      [this](std::shared_ptr<Page> page) {
                          m_page = std::move(page);
                          m_painting.start();
                      });
    emit busyChanged();
}

void Exporter::paintPage()
{
    try {
        if (m_page->paintNext())
            return;
        write(m_pagePath, m_pagePartial,
              [page = m_page, path = m_pagePath](const std::stop_token&) { page->write(path); });
    } catch (const Error& error) {
        m_status.showError(error.message());
    }
    m_painting.stop();
    m_page.reset();
    emit busyChanged();
}

void Exporter::writeData(const StatisticsPtr& statistics, DataKind kind, const QString& path, const QString& partial)
{
    write(path, partial, [=](const std::stop_token& stop) { exportData(*statistics, kind, path, stop, partial); });
}

void Exporter::write(const QString& path, const QString& partial,
                     const std::function<void(const std::stop_token&)>& work)
{
    m_status.showMessage(u"Writing %1…"_s.arg(printable(path)));
    m_writing.enqueue(
        [path, work](const std::stop_token& stop) {
            refuseStream(path);
            work(stop);
            return path;
        },
        [this, partial](const QString& written) {
            m_status.showNotice(u"Saved "_s + written + (partial.isEmpty() ? QString() : u". "_s + partial));
            emit busyChanged();
        });
    emit busyChanged();
}

} // namespace nnscope
