// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/recordcommand.h"

#include "app/commands/command.h"
#include "app/commands/liveoptions.h"
#include "model/live/livesession.h"
#include "model/text/format.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFile>
#include <QSocketNotifier>

#include <csignal>
#include <map>

#include <sys/eventfd.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Becomes readable at the first Ctrl-C or SIGTERM. A second one ends the program at once.
int watchForInterruption()
{
    static const int interruption = eventfd(0, EFD_CLOEXEC);
    struct sigaction action { };
    action.sa_handler = [](int) { eventfd_write(interruption, 1); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return interruption;
}

/// Fails now rather than when the first application comes, and leaves no trace.
void checkRecordingTarget(const RecordingTarget& target)
{
    QFile file(target.file);
    const bool existed = file.exists();
    if (existed && !target.overwrite)
        throw Error(u"%1 exists. Give --force to overwrite it."_s.arg(target.file));
    if (!file.open(existed ? QIODevice::Append : QIODevice::NewOnly))
        throw Error(u"Cannot record to %1: %2."_s.arg(target.file, file.errorString()));
    if (!existed)
        file.remove();
}

/// Tells the user what a session does, and ends with it.
class RecordRun : public QObject {
public:
    RecordRun(const LiveOptions& options, bool once)
        : m_session(options)
        , m_once(once)
    {
        connect(&m_session, &LiveSession::statusChanged, this, &RecordRun::showStatus);
        connect(&m_session, &LiveSession::recordingChanged, this, &RecordRun::showRecording);
        connect(&m_session, &LiveSession::noticed, this, &printMessage);
        connect(&m_interruption, &QSocketNotifier::activated, this, [this] {
            m_interruption.setEnabled(false);
            m_session.stop();
        });
    }

    int exec()
    {
        m_session.start();
        m_loop.exec();
        return m_hasFailed ? ExitFailed : ExitDone;
    }

private:
    void showStatus();
    void showRecording(const RecordingState& state);

    QSocketNotifier m_interruption{watchForInterruption(), QSocketNotifier::Read};
    QEventLoop m_loop;
    LiveSession m_session;
    LinkStatus m_shown;
    std::map<int, RecordingState> m_recordings;
    bool m_once;
    bool m_hasFailed = false;
};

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
    if (!status.isActive())
        m_loop.quit();
}

void RecordRun::showRecording(const RecordingState& state)
{
    const RecordingState before = std::exchange(m_recordings[state.id], state);
    if (before.id == 0 && !state.path.isEmpty()) {
        printMessage(u"Recording %1 to %2."_s.arg(state.title, state.path));
        if (!state.isReporting && !state.hasEnded)
            printMessage(u"An earlier stop switched its reporting off. --resume switches it on again."_s);
    }
    // A problem is told when it first appears, and with its final figures at the end.
    for (std::size_t i = 0; i < state.problems.size() && !before.hasEnded; ++i) {
        if (i >= before.problems.size() || (state.hasEnded && state.problems[i].count > 1))
            printMessage(u"%1: %2"_s.arg(state.title, state.problems[i].message));
    }
    if (!state.hasEnded || before.hasEnded)
        return;
    if (state.failure.isEmpty())
        printMessage(u"Finished %1: %2."_s.arg(state.path, formatBytes(state.size)));
    m_hasFailed |= !state.failure.isEmpty();
    const bool allEnded = std::ranges::all_of(m_recordings, [](const auto& entry) { return entry.second.hasEnded; });
    if ((m_once && state.id == 1) || (m_hasFailed && allEnded))
        m_session.stop();
}

} // namespace

int runRecord(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(u"Records Arm NN applications without a window, until Ctrl-C or SIGTERM."_s);
    parser.addOptions({
        {{u"o"_s, u"output"_s},
         u"Record the first runtime to FILE, and further ones to FILE-2 and so on."_s,
         u"FILE"_s},
        {u"once"_s, u"End when the first connection does."_s},
        {u"force"_s, u"Overwrite existing files."_s},
        {u"resume"_s,
         u"Switch reporting on again where an earlier stop switched it off. The runtime then sends its networks anew "
         u"in one burst, which can fail an inference."_s},
    });
    addLiveOptions(parser);
    parseArguments(parser, withExplicitSerial(arguments));
    if (!parser.positionalArguments().isEmpty())
        throw UsageError(u"“%1” is not an option. The file to record to comes after -o."_s.arg(
            parser.positionalArguments().constFirst()));

    LiveOptions options = liveOptionsFrom(parser);
    options.resumes = parser.isSet(u"resume"_s);
    options.target.file = parser.value(u"output"_s);
    options.target.overwrite = parser.isSet(u"force"_s);
    if (options.target.file.isEmpty())
        throw UsageError(u"Give the file to record to with -o FILE."_s);
    checkRecordingTarget(options.target);
    if (const QString warning = options.source.warning(); !warning.isEmpty())
        printMessage(u"warning: "_s + warning);

    // A limit on file sizes then shows as a failed write, and a closed log does not end the recording.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    return RecordRun(options, parser.isSet(u"once"_s)).exec();
}

} // namespace nnscope
