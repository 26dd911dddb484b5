// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/exporter.h"

#include "app/window/loadingwait.h"
#include "app/window/statusbar.h"
#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"
#include "views/export/exportdialog.h"
#include "views/page/page.h"

#include <QFileDialog>

using namespace Qt::StringLiterals;

namespace nnscope {

Exporter::Exporter(TabStack& tabs, StatusBar& status, QObject* parent)
    : QObject(parent)
    , m_tabs(tabs)
    , m_status(status)
{
    connect(&m_writing, &BackgroundJob::failed, &status, &StatusBar::showError);
    connect(&m_writing, &BackgroundJob::failed, this, &Exporter::busyChanged);
    connect(&m_painting, &QTimer::timeout, this, &Exporter::paintPage);
}

void Exporter::onceLoaded(const std::function<void(Tab&)>& act)
{
    Tab* tab = m_tabs.currentView();
    if (TraceTab* trace = m_tabs.currentTrace())
        whenLoaded({trace}, m_tabs, [tab, act] { act(*tab); });
    else if (tab)
        act(*tab);
}

void Exporter::askForChart()
{
    onceLoaded([this](Tab& tab) {
        // The dialog draws from the tab's views, so it is the tab's child and goes with it.
        auto* dialog = new ExportDialog(tab.document(), tab.charts(), &tab);
        connect(dialog, &ExportDialog::exported, &m_status, &StatusBar::showNotice);
        connect(dialog, &QDialog::finished, dialog, &ExportDialog::deleteOnceIdle);
        dialog->open();
    });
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
    onceLoaded([this](Tab& tab) {
        if (const std::optional<PageSource> source = tab.pageSource())
            askForPageOf(*source);
        else
            m_status.showError(u"There is nothing to put on a page."_s);
    });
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
