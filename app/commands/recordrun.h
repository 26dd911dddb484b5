// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/backgroundjob.h"
#include "model/live/startedcommand.h"

#include <QEventLoop>
#include <QSocketNotifier>

#include <deque>
#include <map>

namespace nnscope {

/// Tells the user of `nnscope record` what a session does and what it has lost, and ends with it.
class RecordRun : public QObject {
public:
    /// The command counts only with LiveOptions::runsCommands.
    RecordRun(const LiveOptions& options, bool once, const DeviceCommand& command);

    /// Returns the exit status.
    int exec();

private:
    void startWhenListening(const DeviceCommand& command, const LiveOptions& options);
    void showStatus();
    void showRecording(const RecordingState& state);
    void finishRecording(const RecordingState& state);
    void checkNext();
    void showChecked(const std::vector<Problem>& problems);

    /// The one that --once waits for, or the command's; null while there is none.
    const RecordingState* awaited() const;
    void moveAwaitedToTarget();

    QSocketNotifier m_interruption;
    QEventLoop m_loop;
    LiveSession m_session;
    StartedCommand* m_command = nullptr;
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
