// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/export/dataexport.h"
#include "model/jobs/backgroundjob.h"

namespace nnscope {

class Document;
class ExportDialog;
class StatusBar;
class TabStack;
class TraceTab;

/// Exports the current tab's charts and data, once it has loaded. Writing data outlasts its tab, and is cancelled with
/// the window.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(TabStack& tabs, StatusBar& status, QObject* parent);

    /// That of the current tab, or null if it has none.
    const Document* chartedDocument() const;

    bool hasCharts() const;
    void askForChart();

    /// The current tab must have a trace.
    void askForData(DataKind kind);
    void writeData(const StatisticsPtr& statistics, DataKind kind, const QString& path, const QString& partial = {});
    bool isBusy() const { return m_writing.isBusy(); }

signals:
    void busyChanged();

private:
    void openChartDialog(ExportDialog* dialog);
    void askForDataOf(TraceTab& tab, DataKind kind);

    TabStack& m_tabs;
    StatusBar& m_status;
    BackgroundJob m_writing;
};

} // namespace nnscope
