// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/export/dataexport.h"
#include "model/jobs/backgroundjob.h"

namespace nnscope {

class StatusBar;
class TabStack;

/// Exports the current tab's charts and data. Writing data outlasts its tab, and is cancelled with the window.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(TabStack& tabs, StatusBar& status, QObject* parent);

    bool hasCharts() const;
    void askForChart();

    /// The current tab must have a trace.
    void askForData(DataKind kind);
    void writeData(const StatisticsPtr& statistics, DataKind kind, const QString& path);
    bool isBusy() const { return m_writing.isBusy(); }

signals:
    void busyChanged();

private:
    TabStack& m_tabs;
    StatusBar& m_status;
    BackgroundJob m_writing;
};

} // namespace nnscope
