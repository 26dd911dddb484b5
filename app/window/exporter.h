// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/backgroundjob.h"
#include "model/report/dataexport.h"

#include <QTimer>

namespace nnscope {

class Page;
struct PageSource;
class StatusBar;
class Tab;
class TabStack;
class TraceTab;

/// Exports the current tab's charts, page and data, once it has loaded. Writing the last two outlasts the tab, and is
/// cancelled with the window.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(TabStack& tabs, StatusBar& status, QObject* parent);

    void askForChart();

    /// From a comparison, the page has the run before as its baseline.
    void askForPage();

    /// The current tab must have a trace.
    void askForData(DataKind kind);
    void writeData(const StatisticsPtr& statistics, DataKind kind, const QString& path, const QString& partial = {});
    bool isBusy() const { return m_writing.isBusy() || m_page; }

signals:
    void busyChanged();

private:
    void onceLoaded(const std::function<void(Tab&)>& act);
    void askForDataOf(TraceTab& tab, DataKind kind);
    QString askForPath(const QString& caption, const QStringList& inputs, bool isPartial, const QString& ending);
    void askForPageOf(const PageSource& source);
    void paintPage();
    void write(const QString& path, const QString& partial, const std::function<void(const std::stop_token&)>& work);

    TabStack& m_tabs;
    StatusBar& m_status;
    BackgroundJob m_writing;
    std::shared_ptr<Page> m_page; ///< While its pictures are being painted, one in each turn of the event loop.
    QString m_pagePath;
    QString m_pagePartial;
    QTimer m_painting;
};

} // namespace nnscope
