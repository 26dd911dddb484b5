// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/exporter.h"

#include "app/window/loadingwait.h"
#include "app/window/statusbar.h"
#include "app/window/tabstack.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/document/partial.h"
#include "model/files/outputfile.h"
#include "model/text/format.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"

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
}

void Exporter::openChartDialog(ExportDialog* dialog)
{
    connect(dialog, &ExportDialog::exported, &m_status, &StatusBar::showNotice);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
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
    const QStringList inputs = tab.loader().paths();
    const QString stem =
        QFileInfo(inputs.value(0)).completeBaseName() + (partial.isEmpty() ? QString() : u"-partial"_s);
    const QString ending = kind == DataKind::Layers ? u"-layers.csv"_s
        : kind == DataKind::Executions              ? u"-executions.csv"_s
                                                    : u"-trace.json"_s;
    const QString path = QFileDialog::getSaveFileName(&m_tabs, u"Export Data"_s, stem + ending);
    if (path.isEmpty())
        return;
    if (std::ranges::any_of(inputs, [&](const QString& input) { return QFileInfo(input) == QFileInfo(path); }))
        m_status.showError(u"%1 is the file being shown. Choose another name."_s.arg(path));
    else
        writeData(statistics, kind, path, partial);
}

void Exporter::writeData(const StatisticsPtr& statistics, DataKind kind, const QString& path, const QString& partial)
{
    m_status.showMessage(u"Writing %1…"_s.arg(printable(path)));
    m_writing.enqueue(
        [statistics, kind, path, partial](const std::stop_token& stop) {
            refuseStream(path);
            exportData(*statistics, kind, path, stop, partial);
            return path;
        },
        [this, partial](const QString& written) {
            m_status.showNotice(u"Saved "_s + written + (partial.isEmpty() ? QString() : u". "_s + partial));
            emit busyChanged();
        });
    emit busyChanged();
}

} // namespace nnscope
