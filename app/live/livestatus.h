// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/livetypes.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QAction;
class QLabel;
class QToolButton;

namespace nnscope {

/// The status bar's part: the connection's state, its rate and the size recorded.
class LiveStatus : public QWidget {
    Q_OBJECT

public:
    struct Summary {
        Source source;
        LinkStatus link;
        int applications = 0; ///< Those still connected.
        int silent = 0; ///< Those of them whose reporting is off.
        bool lacksNetworks = false;
        qint64 bytes = 0;
    };

    /// The action gets a button whenever it is the cure for what the summary says.
    explicit LiveStatus(QAction* resume, QWidget* parent = nullptr);

    void setSummary(const Summary& summary);

private:
    void measureRate();
    void refresh();

    Summary m_summary;
    QLabel* m_label;
    QToolButton* m_resume;
    QTimer m_rateTimer; ///< Runs only while data arrives.
    QElapsedTimer m_sinceMeasured;
    qint64 m_measuredBytes = 0;
    std::optional<qint64> m_rate;
};

} // namespace nnscope
