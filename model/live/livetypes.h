// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/relayprotocol.h"
#include "model/live/source.h"
#include "model/trace/problem.h"

/// The values that pass between a live session and whoever runs it.
namespace nnscope {

struct CounterChoice {
    static constexpr int MinPeriodMs = 10; ///< The runtime samples no faster.
    static constexpr int MaxPeriodMs = 60'000;

    bool all = false;
    QStringList chosen; ///< Names or uids, unless `all`.
    int periodMs = 100;

    /// Empty while none are chosen.
    QString warning() const;

    bool operator==(const CounterChoice&) const = default;
};

struct RecordingTarget {
    static constexpr qint64 DefaultLimit = qint64(16) << 30;

    QString folder; ///< Gets a private file for each runtime, unless `file` is set.
    QString file; ///< For the first runtime. Later ones get `-2` and so on after it.
    bool overwrite = false;
    qint64 limit = DefaultLimit; ///< Of each recording, in bytes.
};

struct LiveOptions {
    Source source;
    CounterChoice counters;
    RecordingTarget target;
    bool samplesDevice = true;
    bool resumes = false; ///< Switch reporting on again in the runtimes that an earlier stop left without it.
    bool runsCommands = false; ///< They end with the link, which is therefore not rejoined.
    QString promptProgram; ///< For ssh to ask for passwords with; see SSH_ASKPASS. Without it, ssh uses the terminal.
    std::size_t spoolBytes = relay::DefaultSpoolBytes;
};

struct LinkStatus {
    enum State { Idle, Connecting, Listening, Retrying, Stopping, Stopped, Failed };
    enum Step { ReachDevice, CopyRelay, StartRelay, AwaitApplication };

    State state = Idle;
    Step step = ReachDevice; ///< Under way, or the one that failed.
    bool copiedRelay = false;
    QString message; ///< What went wrong, in the words of the tool that failed.
    QString advice;
    int rejoins = 0; ///< How often the link broke and came back.

    bool isActive() const { return state != Idle && state != Stopped && state != Failed; }
};

struct RecordingState {
    int id = 0; ///< From 1, in order of connection.
    QString path; ///< Empty if the file could not be made.
    QString title;
    qint64 size = 0; ///< On disk, and always whole packets.
    qint64 companionSize = 0; ///< What of its companion file goes with `size`.
    bool hasInferences = false;
    bool isLeftOver = false; ///< It had ended, or had been switched off, before this session began.
    bool isReporting = true;
    bool hasEnded = false;
    QString failure; ///< Why it ended before its application did, if the file is the cause.
    QStringList counters; ///< The names of those that the runtime offers.
    std::vector<Problem> problems;

    bool hasLoss() const { return findProblem(problems, Severity::Loss) != nullptr; }
};

} // namespace nnscope
