// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/backgroundjob.h"
#include "model/live/livesession.h"

#include <QEventLoop>
#include <QSocketNotifier>

#include <deque>
#include <map>

namespace nnscope {

/// Tells the user of `nnscope record` what a session does and what it has lost, and ends with it.
class RecordRun : public QObject {
public:
    RecordRun(const LiveOptions& options, bool once);

    /// Returns the exit status.
    int exec();

private:
    void showStatus();
    void showRecording(const RecordingState& state);
    void finishRecording(const RecordingState& state);
    void checkNext();
    void showChecked(const std::vector<Problem>& problems);

    /// The one that --once waits for; null while there is none.
    const RecordingState* awaited() const;
    void moveAwaitedToTarget();

    QSocketNotifier m_interruption;
    QEventLoop m_loop;
    LiveSession m_session;
    QString m_target;
    LinkStatus m_shown;
    std::map<int, RecordingState> m_recordings;
    std::deque<int> m_unchecked; ///< Finished recordings that are still to be read for losses, the first right now.
    BackgroundJob m_check;
    bool m_once;
    bool m_hasFailed = false;
    bool m_hasLoss = false;
};

} // namespace nnscope
