// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/traceloader.h"
#include "model/live/sweep.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace nnscope {

class OutputView;
class TimelineView;

/// The tab of a sweep while it runs: its progress, the timeline of the run under way, and each command.
/// Closing it cancels the sweep.
class ProfilePage : public QWidget {
    Q_OBJECT

public:
    explicit ProfilePage(SweepPlan plan, QWidget* parent = nullptr);
    ~ProfilePage() override;

    bool isRunning() const { return m_isRunning; }

signals:
    /// There are runs to show in its place.
    void finished(const QString& folder);

private:
    void sweep(const std::stop_token& stop);
    void showProgress(int done, int most, const QString& next);
    void showRecording(const RecordingState& state);
    void showEnd(const SweepResult& result);

    SweepPlan m_plan;
    Document m_document;
    TraceLoader m_loader{m_document};
    int m_shownRecording = 0;
    bool m_isRunning = true;
    QLabel* m_heading;
    QLabel* m_detail;
    QProgressBar* m_progress;
    QPushButton* m_button;
    TimelineView* m_timeline;
    OutputView* m_output;
    std::stop_source m_stop;
    std::unique_ptr<QThread> m_thread;
};

} // namespace nnscope
