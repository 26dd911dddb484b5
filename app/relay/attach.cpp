// SPDX-License-Identifier: GPL-3.0-or-later
#include "attach.h"

#include "daemon.h"
#include "runner.h"

#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace nnscope::relay {
namespace {

/// Lets go of everything that would tie the daemon to the login that started it, or keep that login open.
void detachFromCaller(int keptDescriptor)
{
    std::signal(SIGHUP, SIG_IGN);
    closeDescriptorsFrom(0, keptDescriptor);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream)
        open("/dev/null", O_RDWR);
    [[maybe_unused]] const int moved = chdir("/");

    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

void startDaemonIfAbsent()
{
    // Whoever gets the name is the daemon, which settles a race between two callers.
    Descriptor listener = listenOn(controlSocketName());
    if (!listener && errno == EADDRINUSE)
        return;
    const pid_t child = listener ? fork() : -1;
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "Cannot start the relay");
    if (child > 0) {
        waitpid(child, nullptr, 0);
        return;
    }
    setsid();
    if (fork() == 0) {
        detachFromCaller(listener.number());
        runDaemon(std::move(listener));
    }
    _exit(0);
}

std::string readUpTo(std::size_t most, const Descriptor& control)
{
    std::string text(most, '\0');
    text.resize(std::size_t(std::max<ssize_t>(read(control.number(), text.data(), most), 0)));
    return text;
}

/// Frames may follow an acceptance at once.
std::string readAnswer(const Descriptor& control)
{
    const std::string first = readUpTo(Accepted.size(), control);
    return first == Accepted ? first : first + readUpTo(512, control);
}

/// Goes on in a new process, which can still tidy up if the link's own is killed. That one only waits for it.
void outliveLink()
{
    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "Cannot start the relay");
    if (int status = 0; child > 0)
        _exit(waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1);
    setsid();
}

} // namespace

void attachToDaemon(const AttachRequest& request)
{
    if (request.runsCommands)
        outliveLink();
    // A daemon that is just exiting gives no answer, and the next attempt starts a new one.
    constexpr int Attempts = 20;
    for (int attempt = 0; attempt < Attempts; ++attempt) {
        startDaemonIfAbsent();
        const Descriptor control = connectTo(controlSocketName());
        if (control && peerOf(control).uid != geteuid())
            throw std::runtime_error("Another user's program holds the socket " + controlSocketName() + ".");
        const std::string answer = control && sendRequest(control, request) ? readAnswer(control) : std::string();
        if (answer == Accepted)
            return runCommands(control);
        if (!answer.empty())
            throw std::runtime_error(answer);
        usleep(50'000);
    }
    throw std::runtime_error("The running relay does not answer.");
}

} // namespace nnscope::relay
