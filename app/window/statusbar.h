// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QPointer>
#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace nnscope {

class TraceTab;

/// Says what the current tab holds, how far it has loaded, and how a command went.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar();

    /// Null for a page without a trace.
    void follow(TraceTab* tab);

    /// For a few seconds.
    void showNotice(const QString& text);

    /// In a box, so that it cannot be missed.
    void showError(const QString& message);

private:
    void describeTrace();
    void showProgress(double fraction);

    QPointer<TraceTab> m_tab;
    QLabel* m_description;
    QWidget* m_loading;
    QProgressBar* m_progress;
};

} // namespace nnscope
