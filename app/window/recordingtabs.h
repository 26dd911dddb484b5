// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QPointer>

namespace nnscope {

class LiveController;
class LiveRecording;
class RecordingTab;
class StatusBar;
class TabOpener;
class TabStack;

/// Gives each recording a tab, and keeps thousands of them cheap: those that come in a rush stay in the background, and
/// finished ones that have not been looked at for a while give up their views.
class RecordingTabs : public QObject {
    Q_OBJECT

public:
    RecordingTabs(LiveController& live, TabStack& tabs, TabOpener& opener, StatusBar& status, QObject* parent);

private:
    void add(LiveRecording* recording);
    void noteShown();

    LiveController& m_live;
    TabStack& m_tabs;
    TabOpener& m_opener;
    StatusBar& m_status;
    QElapsedTimer m_sinceAdded;
    int m_inRush = 0;
    QList<QPointer<RecordingTab>> m_shown; ///< The latest first.
};

/// Asks once whether to discard the unsaved recordings among these tabs, if there are any. `doing` is such as
/// `Quitting`.
bool mayDiscardRecordings(const QList<QWidget*>& tabs, const QString& doing, QWidget* parent);

} // namespace nnscope
