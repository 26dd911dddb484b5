// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/recordrun.h"

#include "app/commands/command.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/inputs.h"
#include "model/formats/problems.h"
#include "model/text/format.h"

#include <QFileInfo>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The losses that only decoding shows, such as packets that the runtime itself dropped. Throws Error.
std::vector<Problem> lossesIn(const RecordingState& recording, const std::stop_token& stop)
{
    // A trace takes a sixth of its file, and the applications may need this machine's memory.
    if (recording.size / 3 > qint64(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE))
        throw Error(u"It is too large for this machine's memory."_s);
    std::vector<Problem> problems = readInputs({recording.path}, stop, {}, Purpose::FiguresOnly)->problems;
    if (const Problem* stopped = findProblem(problems, Severity::Stop))
        throw Error(stopped->message);
    std::erase_if(problems, [&](const Problem& problem) {
        return problem.severity() != Severity::Loss
            || std::ranges::count(recording.problems, problem.kind, &Problem::kind) > 0;
    });
    return problems;
}

} // namespace

RecordRun::RecordRun(const LiveOptions& options, bool once, const DeviceCommand& command)
    : m_interruption(watchForInterruption(), QSocketNotifier::Read)
    , m_session(options)
    , m_target(options.target.file)
    , m_once(once)
{
    connect(&m_session, &LiveSession::statusChanged, this, &RecordRun::showStatus);
    connect(&m_session, &LiveSession::recordingChanged, this, &RecordRun::showRecording);
    connect(&m_session, &LiveSession::noticed, this, [this](const QString& message, bool tellsOfLoss) {
        printMessage(message);
        m_hasLoss |= tellsOfLoss;
    });
    connect(&m_interruption, &QSocketNotifier::activated, this, [this] {
        m_interruption.setEnabled(false);
        m_session.stop();
    });
    connect(&m_check, &BackgroundJob::failed, this, [this](const QString& message) {
        printMessage(u"warning: %1 was not checked for lost packets, which nnscope summary does. %2"_s.arg(
            m_recordings[m_unchecked.front()].path, message));
        showChecked({});
    });
    if (options.runsCommands)
        startWhenListening(command, options);
}

void RecordRun::startWhenListening(const DeviceCommand& command, const LiveOptions& options)
{
    const QString program = QString::fromUtf8(command.words.first());
    const QString log = CommandLog::pathBeside(m_target);
    // An earlier recording keeps its report for as long as it is there itself.
    const QString newLog = QFile::exists(log) && QFile::exists(m_target) ? log + u".new"_s : log;
    QFile::remove(newLog);
    m_command = new StartedCommand(m_session, command, program.section(u' ', 0, 0).section(u'/', -1), newLog,
                                   options.target.limit);
    // Standard output may be where the recording goes.
    FILE* const shown = m_command->log().path().isEmpty() || m_target == u"/dev/stdout" ? stderr : stdout;
    connect(&m_session, &LiveSession::commandPrinted, this, [shown](const QByteArray& output) {
        std::fwrite(output.constData(), 1, std::size_t(output.size()), shown);
        std::fflush(shown);
    });
    connect(m_command, &StartedCommand::awaitsStream, this, printMessage);
    connect(m_command, &StartedCommand::ended, this, [this, log, newLog](const QString& failure) {
        const bool replaces = newLog != log && !m_recordings.empty() && QFile::remove(log);
        const QString kept = replaces && QFile::rename(newLog, log) ? log : newLog;
        if (m_command->log().hasFile())
            printMessage(u"The command's output is in %1."_s.arg(kept));
        if (m_recordings.empty() && QFileInfo(m_target).isFile())
            printMessage(u"%1 is still the earlier recording."_s.arg(m_target));
        if (!failure.isEmpty())
            printMessage(failure);
        m_hasFailed |= !failure.isEmpty();
    });
}

int RecordRun::exec()
{
    m_session.start();
    m_loop.exec();
    moveAwaitedToTarget();
    if (m_hasLoss)
        printMessage(u"Data was lost, as told above. Everything that arrived is kept."_s);
    return m_hasFailed || m_hasLoss ? ExitFailed : ExitDone;
}

void RecordRun::showStatus()
{
    const LinkStatus& status = m_session.status();
    const LinkStatus before = std::exchange(m_shown, status);
    const QString source = m_session.source().displayName();
    if (status.step == LinkStatus::CopyRelay && before.step != status.step)
        printMessage(u"Copying the relay to %1."_s.arg(source));
    if (status.state == before.state)
        return;

    const Source::Kind kind = m_session.source().kind;
    if (status.state == LinkStatus::Connecting && (kind == Source::Ssh || kind == Source::Adb)) {
        printMessage(u"Connecting to %1."_s.arg(source));
    } else if (status.state == LinkStatus::Listening && m_command) {
        printMessage(u"Starting the command on %1; Ctrl-C ends it."_s.arg(source));
    } else if (status.state == LinkStatus::Listening) {
        printMessage(
            before.state == LinkStatus::Retrying
                ? u"Rejoined %1."_s.arg(source)
                : u"Listening on %1. Start the application with external profiling on; Ctrl-C stops."_s.arg(source));
    } else if (status.state == LinkStatus::Retrying || status.state == LinkStatus::Failed) {
        for (const QString& line : (status.message + u'\n' + status.advice).split(u'\n', Qt::SkipEmptyParts))
            printMessage(line);
        if (status.state == LinkStatus::Retrying)
            printMessage(u"Trying again."_s);
    }
    m_hasFailed |= status.state == LinkStatus::Failed;
    if (!status.isActive() && m_unchecked.empty())
        m_loop.quit();
}

void RecordRun::showRecording(const RecordingState& state)
{
    const RecordingState before = std::exchange(m_recordings[state.id], state);
    if (before.id == 0 && !state.path.isEmpty()) {
        printMessage(u"Recording %1 to %2."_s.arg(state.title, state.path));
        if (state.isLeftOver && !state.hasEnded)
            printMessage(u"An earlier stop switched its streaming off. --resume switches it on again."_s);
    }
    // A problem is told when it first appears, and with its final figures at the end.
    for (std::size_t i = 0; i < state.problems.size() && !before.hasEnded; ++i) {
        if (i >= before.problems.size() || (state.hasEnded && state.problems[i].count > 1))
            printMessage(u"%1: %2"_s.arg(state.title, state.problems[i].message));
    }
    if (state.hasEnded && !before.hasEnded)
        finishRecording(state);
}

void RecordRun::finishRecording(const RecordingState& state)
{
    if (state.failure.isEmpty())
        printMessage(u"Finished %1: %2."_s.arg(state.path, formatBytes(state.size)));
    m_hasFailed |= !state.failure.isEmpty();
    m_hasLoss |= state.hasLoss();
    if (state.size > 0 && QFileInfo(state.path).isFile()) {
        m_unchecked.push_back(state.id);
        if (m_unchecked.size() == 1)
            checkNext();
    }

    // A command may print its report after its runtime has gone, or go on to start another.
    if (m_command)
        return;
    const bool allEnded = std::ranges::all_of(m_recordings, [](const auto& entry) { return entry.second.hasEnded; });
    if ((awaited() && awaited()->hasEnded) || (m_hasFailed && allEnded))
        m_session.stop();
    else if (m_once && !awaited() && m_shown.state == LinkStatus::Listening)
        printMessage(u"Waiting for an application that runs an inference."_s);
}

void RecordRun::checkNext()
{
    m_check.enqueue(std::bind_front(lossesIn, m_recordings[m_unchecked.front()]),
                    [this](const std::vector<Problem>& problems) { showChecked(problems); });
}

void RecordRun::showChecked(const std::vector<Problem>& problems)
{
    const RecordingState& recording = m_recordings[m_unchecked.front()];
    // The runtimes of one process share its GUIDs, so each seems to lack those of the others.
    const bool sharesGuids = std::ranges::any_of(m_recordings, [&](const auto& entry) {
        return entry.first != recording.id && entry.second.title == recording.title && entry.second.hasInferences;
    });
    for (const Problem& problem : problems) {
        const bool isCertain = !sharesGuids || problem.kind != problem::LostPackets;
        printMessage(u"%1%2: %3"_s.arg(isCertain ? QString() : u"warning: "_s, recording.title, problem.message));
        m_hasLoss |= isCertain;
    }
    m_unchecked.pop_front();
    if (!m_unchecked.empty())
        checkNext();
    else if (!m_shown.isActive())
        m_loop.quit();
}

const RecordingState* RecordRun::awaited() const
{
    const auto found = std::ranges::find_if(
        m_recordings, [](const auto& entry) { return entry.second.hasInferences && !entry.second.isLeftOver; });
    return (m_once || m_command) && found != m_recordings.end() ? &found->second : nullptr;
}

// Which one it would be was not known when the files were named.
void RecordRun::moveAwaitedToTarget()
{
    const QFileInfo target(m_target);
    if (!awaited() || awaited()->path.isEmpty() || awaited()->path == m_target || !target.isFile()
        || target.isSymLink())
        return;
    const QString other = awaited()->path;
    const QString aside = u"%1.%2"_s.arg(m_target, QString::number(getpid()));
    companion::moveRecording(m_target, aside);
    companion::moveRecording(other, m_target);
    companion::moveRecording(aside, other);
    printMessage(u"%1 now holds %2, and %3 what was recorded before it."_s.arg(m_target, awaited()->title, other));
}

} // namespace nnscope
