// SPDX-License-Identifier: GPL-3.0-or-later
#include "runner.h"

#include "channel.h"
#include "files.h"
#include "processes.h"
#include "workfolder.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <span>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nnscope::relay {
namespace {

using namespace std::chrono_literals;

/// First as Ctrl-C would, so that an application can still print its report.
constexpr std::array EndingSignals{SIGINT, SIGTERM, SIGKILL, SIGKILL};
constexpr auto BetweenSignals = 1200ms;

std::vector<std::string> split(std::string_view text, char separator)
{
    std::vector<std::string> parts(1);
    for (const char character : text) {
        if (character == separator)
            parts.emplace_back();
        else
            parts.back() += character;
    }
    return parts;
}

std::string variable(const char* name)
{
    const char* const value = std::getenv(name);
    return value ? value : "";
}

std::string filesMatching(const std::string& pattern)
{
    std::string found;
    if (pattern.starts_with(OnSearchPath)) {
        for (const std::string& folder : split(variable("PATH"), ':'))
            found += folder.starts_with('/') ? filesMatching(folder + '/' + pattern.substr(OnSearchPath.size())) : "";
        return found;
    }
    for (const std::string& path : pathsLike(pattern)) {
        if (struct stat file{}; stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode))
            found += absolutePath(path) + '\0';
    }
    return found;
}

[[noreturn]] void becomeCommand(std::vector<std::string> words, const std::string& folder, const Descriptor& output)
{
    setsid();
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output.number(), STDOUT_FILENO);
    dup2(output.number(), STDERR_FILENO);
    closeDescriptorsFrom(STDERR_FILENO + 1);
    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    const sigset_t none{};
    sigprocmask(SIG_SETMASK, &none, nullptr);

    if (const std::string others = variable("LD_LIBRARY_PATH"); !words.front().empty())
        setenv("LD_LIBRARY_PATH", (words.front() + (others.empty() ? "" : ":") + others).c_str(), 1);
    std::vector<char*> arguments;
    for (std::string& word : std::span(words).subspan(1))
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    if (chdir(folder.c_str()) == 0)
        execvp(arguments.front(), arguments.data());
    dprintf(STDERR_FILENO, "Cannot run %s: %s\n", arguments.front(), std::strerror(errno));
    _exit(NotRunStatus);
}

class Runner {
public:
    explicit Runner(const Descriptor& control);
    void run();

private:
    void handleFrame(const FrameHeader& frame, std::string_view payload);
    void start(std::string_view words, bool inWorkFolder);
    bool readOutput();
    void readSignal();
    void beginEnding(std::size_t firstSignal, Clock::duration delay);
    void followCommand();

    Channel m_daemon;
    WorkFolder m_folder;
    Descriptor m_signals;
    Descriptor m_output;
    pid_t m_command = 0;
    std::optional<int> m_status;
    std::optional<Clock::time_point> m_nextSignalAt;
    std::size_t m_nextSignal = 0;
    bool m_mustLeave = false;
};

Runner::Runner(const Descriptor& control)
    : m_daemon(control)
{
    // What a command leaves behind then stays in this family, and can be told from all other processes.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    std::signal(SIGXFSZ, SIG_IGN);
    sigset_t watched{};
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGTERM})
        sigaddset(&watched, number);
    sigprocmask(SIG_BLOCK, &watched, nullptr);
    m_signals = Descriptor(signalfd(-1, &watched, SFD_NONBLOCK));
}

void Runner::run()
{
    while (!m_mustLeave || m_command != 0) {
        const bool hasBacklog = !m_mustLeave && m_daemon.waitingBytes() > 0;
        std::array<pollfd, 3> watched{{
            {m_mustLeave ? -1 : m_daemon.input().number(), short(hasBacklog ? POLLIN | POLLOUT : POLLIN), 0},
            {hasBacklog ? -1 : m_output.number(), POLLIN, 0},
            {m_signals.number(), POLLIN, 0},
        }};
        poll(watched.data(), watched.size(), m_nextSignalAt ? 50 : -1);
        if (watched[0].revents != 0)
            m_daemon.read(std::bind_front(&Runner::handleFrame, this));
        if (watched[1].revents != 0)
            readOutput();
        if (watched[2].revents != 0)
            readSignal();
        if (m_mustLeave |= m_daemon.isClosed(); m_mustLeave)
            beginEnding(0, {});
        followCommand();
        m_daemon.write();
    }
}

void Runner::handleFrame(const FrameHeader& frame, std::string_view payload)
{
    try {
        std::string answer;
        if (frame.type == FrameType::Interrupt)
            return beginEnding(0, {});
        if (frame.type == FrameType::Run)
            return start(payload, frame.number != 0);
        if (frame.type == FrameType::Put) {
            const std::size_t end = payload.find('\0');
            m_folder.append(std::string(payload.substr(0, end)), payload.substr(end + 1));
        } else {
            for (const std::string& pattern : split(payload, '\0'))
                answer += filesMatching(pattern);
        }
        m_daemon.send(encodeFrame(FrameType::Answer, 0, 0, answer));
    } catch (const std::system_error& error) {
        const bool isRun = frame.type == FrameType::Run;
        m_daemon.send(encodeFrame(isRun ? FrameType::Output : FrameType::Answer, 0, 1, error.what()));
        if (isRun)
            m_daemon.send(encodeFrame(FrameType::Exited, 0, NotRunStatus));
    }
}

void Runner::start(std::string_view words, bool inWorkFolder)
{
    const std::string folder = inWorkFolder ? m_folder.path() : ".";
    std::array<int, 2> ends{-1, -1};
    const bool hasPipe = m_command == 0 && pipe(ends.data()) == 0;
    Descriptor reading(ends[0]);
    const Descriptor writing(ends[1]);
    const pid_t child = hasPipe ? fork() : -1;
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "Cannot start the command");
    if (child == 0)
        becomeCommand(split(words, '\0'), folder, writing);
    m_command = child;
    m_output = std::move(reading);
    fcntl(m_output.number(), F_SETFL, O_NONBLOCK);
    // So that printing a report seldom makes the command wait.
    fcntl(m_output.number(), F_SETPIPE_SZ, 1 << 20);
}

bool Runner::readOutput()
{
    static std::array<char, 1 << 16> buffer;
    const ssize_t size = read(m_output.number(), buffer.data(), buffer.size());
    if (size > 0 && !m_mustLeave)
        m_daemon.send(encodeFrame(FrameType::Output, 0, 0, {buffer.data(), std::size_t(size)}));
    else if (size == 0)
        m_output.close();
    return size > 0;
}

void Runner::readSignal()
{
    signalfd_siginfo signal{};
    while (read(m_signals.number(), &signal, sizeof signal) > 0)
        m_mustLeave |= signal.ssi_signo != SIGCHLD;
}

void Runner::beginEnding(std::size_t firstSignal, Clock::duration delay)
{
    if (m_command == 0 || m_nextSignalAt)
        return;
    m_nextSignal = firstSignal;
    m_nextSignalAt = Clock::now() + delay;
}

void Runner::followCommand()
{
    if (m_command == 0)
        return;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended == m_command)
            m_status = status;
    }
    // What it has left running gets a moment to end by itself, as the last program of a pipeline does.
    if (m_status)
        beginEnding(1, 300ms);

    const bool isDue = m_nextSignalAt && Clock::now() >= *m_nextSignalAt;
    if (ended == 0 && isDue && m_nextSignal < EndingSignals.size()) {
        for (const pid_t process : descendantsOf(getpid()))
            kill(process, EndingSignals[m_nextSignal]);
        ++m_nextSignal;
        m_nextSignalAt = Clock::now() + BetweenSignals;
    } else if (ended < 0 || isDue) {
        // One that even SIGKILL has not ended is stuck in a driver, or belongs to another user.
        for (int rest = 64; rest > 0 && readOutput();)
            --rest;
        status = std::exchange(m_status, {}).value_or(SIGKILL);
        m_daemon.send(encodeFrame(FrameType::Exited, WIFSIGNALED(status) ? WTERMSIG(status) : 0, WEXITSTATUS(status)));
        m_command = 0;
        m_output.close();
        m_nextSignalAt.reset();
    }
}

} // namespace

void runCommands(const Descriptor& control)
{
    Runner(control).run();
}

} // namespace nnscope::relay
