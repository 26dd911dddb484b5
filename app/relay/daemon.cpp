// SPDX-License-Identifier: GPL-3.0-or-later
#include "daemon.h"

#include "processes.h"
#include "runtime.h"
#include "viewer.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <list>

#include <poll.h>
#include <unistd.h>

namespace nnscope::relay {
namespace {

using namespace std::chrono_literals;

/// How long a viewer whose link died has to come back for what is spooled, once no runtime is left.
constexpr auto RejoinPatience = 60s;

/// After a stop, an inference under way is still reported. This is how long the recording waits for it.
constexpr auto StopDelay = 300ms;

/// The loop turns at least once a second while the relay gets to run.
constexpr auto StallLength = 1500ms;

/// A command's output waits in its pipe while so much waits for the viewer.
constexpr std::size_t MaxBacklog = std::size_t(16) << 20;

/// How long the end of a command waits for that of a runtime which could not be killed.
constexpr auto RuntimeEndPatience = 1s;

constexpr std::size_t MaxEndedRuntimes = 256;
constexpr std::size_t MaxNotices = 16;

volatile std::sig_atomic_t terminationAsked = 0;

class Daemon {
public:
    explicit Daemon(Descriptor controlListener)
        : m_controlListener(std::move(controlListener))
    {
    }

    void run();

private:
    void waitAndServe();
    bool acceptRuntime();
    void readRuntime(Runtime& runtime);
    void stopListening();
    void stop();
    void acceptCaller();
    void attach(Descriptor control);
    std::string whyNotAttach(const AttachRequest& request);
    void handleFrame(const FrameHeader& frame, std::string_view payload);
    void handleCallerFrame(const FrameHeader& frame, std::string_view payload);
    void feedViewer(Viewer& viewer);
    bool isCommandDrained(const Viewer& viewer) const;
    void tidy();
    void setSampling(bool isOn);
    void updateSampler();
    void takeReading();
    void notify(std::string_view text, bool tellsOfLoss = false);
    bool isIdle() const;

    Descriptor m_controlListener;
    Descriptor m_runtimeListener;
    Descriptor m_caller; ///< On the control socket, and yet to send its request.
    Budget m_budget;
    std::list<Runtime> m_runtimes;
    std::unique_ptr<Viewer> m_viewer;
    std::optional<Sampler> m_sampler;
    std::vector<std::string> m_notices; ///< As frames.
    std::uint64_t m_identity = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    std::uint32_t m_lastRuntimeId = 0;
    Clock::time_point m_stayUntil = Clock::now() + 1s;
    Clock::time_point m_acceptAfter;
    Clock::time_point m_lastTurn = Clock::now();
    bool m_wasStalled = false;
    std::optional<Clock::time_point> m_confirmStopAt;
    bool m_allUsers = false;
    bool m_isStopped = false;
};

void Daemon::run()
{
    while (true) {
        waitAndServe();
        if (terminationAsked) {
            terminationAsked = 0;
            notify("The relay was told to end. It has switched streaming off, and exits after its last application.");
            stop();
        }
        tidy();
        updateSampler();
        if (m_viewer)
            feedViewer(*m_viewer);
        if (isIdle())
            stopListening();
        if (isIdle())
            return;
    }
}

bool Daemon::isIdle() const
{
    return !m_viewer && Clock::now() >= m_stayUntil
        && std::none_of(m_runtimes.begin(), m_runtimes.end(), std::mem_fn(&Runtime::isConnected));
}

void Daemon::waitAndServe()
{
    std::vector<pollfd> watched;
    std::vector<std::function<void()>> actions;
    const auto watch = [&](const Descriptor& descriptor, short events, std::function<void()> action) {
        if (!descriptor)
            return;
        watched.push_back({descriptor.number(), events, 0});
        actions.push_back(std::move(action));
    };

    for (Runtime& runtime : m_runtimes) {
        watch(runtime.socket(), POLLIN, [this, &runtime] { readRuntime(runtime); });
        if (runtime.hasCommands())
            watch(runtime.socket(), POLLOUT, [&runtime] { runtime.writeCommands(); });
    }
    if (m_viewer) {
        Channel& link = m_viewer->link;
        Channel& caller = m_viewer->caller;
        watch(link.input(), POLLIN, [this, &link] { link.read(std::bind_front(&Daemon::handleFrame, this)); });
        if (link.waitingBytes() < MaxBacklog)
            watch(caller.input(), POLLIN,
                  [this, &caller] { caller.read(std::bind_front(&Daemon::handleCallerFrame, this)); });
        for (const Channel* channel : {&link, &caller}) {
            if (channel->waitingBytes() > 0)
                watch(channel->output(), POLLOUT, [] {});
        }
    }
    if (m_sampler)
        watch(m_sampler->signal(), POLLIN, [this] { takeReading(); });
    watch(m_caller, POLLIN, [this] { attach(std::move(m_caller)); });
    if (Clock::now() >= m_acceptAfter) {
        watch(m_runtimeListener, POLLIN, [this] { acceptRuntime(); });
        watch(m_controlListener, POLLIN, [this] { acceptCaller(); });
    }

    if (poll(watched.data(), watched.size(), m_confirmStopAt ? 50 : 1000) < 0)
        return;
    const Clock::time_point now = Clock::now();
    m_wasStalled = now - std::exchange(m_lastTurn, now) > StallLength;
    for (std::size_t i = 0; i < watched.size(); ++i) {
        if (watched[i].revents != 0)
            actions[i]();
    }
}

bool Daemon::acceptRuntime()
{
    Descriptor socket = acceptFrom(m_runtimeListener);
    if (!socket) {
        // The listener stays readable while there are no descriptors to accept with.
        if (errno == EMFILE || errno == ENFILE)
            m_acceptAfter = Clock::now() + 500ms;
        return false;
    }
    const ucred peer = peerOf(socket);
    // Of a process that has already gone, all that is known is that it came while the command ran.
    const bool isStarted = m_viewer && m_viewer->isCommandRunning
        && (descendsFrom(peer.pid, m_viewer->callerProcess) || (kill(peer.pid, 0) != 0 && errno == ESRCH));
    const bool isRecorded =
        m_viewer && m_viewer->wantsOnlyStarted() ? isStarted : m_allUsers || peer.uid == geteuid() || peer.uid == 0;
    if (isStarted)
        m_viewer->started.insert(m_lastRuntimeId + 1);
    m_runtimes.emplace_back(++m_lastRuntimeId, std::move(socket), isRecorded, m_budget);
    return true;
}

void Daemon::readRuntime(Runtime& runtime)
{
    const bool wasGreeted = runtime.isGreeted();
    runtime.read(m_wasStalled);
    if (wasGreeted || !runtime.isGreeted())
        return;
    if (m_isStopped)
        runtime.switchOff();
    if (runtime.isRecorded())
        return;
    const ucred peer = peerOf(runtime.socket());
    const std::string process = "Process " + std::to_string(peer.pid);
    if (m_viewer && m_viewer->wantsOnlyStarted())
        notify(process + " was not started by nnscope's command, and is not recorded.");
    else
        notify(process + " belongs to another user (uid " + std::to_string(peer.uid)
               + ") and is not recorded. To record it, connect with --all-users and start it again.");
}

void Daemon::stopListening()
{
    if (!m_runtimeListener)
        return;
    // Closing would reset the connections that wait to be accepted. So refuse new ones first, and take those in.
    shutdown(m_runtimeListener.number(), SHUT_RD);
    while (acceptRuntime()) { }
    m_runtimeListener.close();
}

void Daemon::stop()
{
    m_isStopped = true;
    m_stayUntil = {};
    m_confirmStopAt = Clock::now() + StopDelay;
    stopListening();
    if (m_viewer)
        m_viewer->caller.send(encodeFrame(FrameType::Interrupt));
    for (Runtime& runtime : m_runtimes)
        runtime.switchOff();
}

void Daemon::acceptCaller()
{
    Descriptor caller = acceptFrom(m_controlListener);
    if (!caller && !shouldTryAgain())
        m_acceptAfter = Clock::now() + 500ms;
    // An abstract socket has no permissions of its own.
    if (caller && peerOf(caller).uid == geteuid())
        m_caller = std::move(caller);
}

std::string Daemon::whyNotAttach(const AttachRequest& request)
{
    if (m_viewer && !m_viewer->isGone() && m_viewer->request.viewer != request.viewer)
        return "Another nnscope is connected to this relay. Stop that one first; if it is gone, try again in 10 s.";
    if (!m_runtimeListener)
        m_runtimeListener = listenOn(RuntimeSocketName);
    if (m_runtimeListener)
        return {};
    if (errno == EADDRINUSE)
        return "Arm NN's profiling socket is held by gatord, or by another user's nnscope-relay. End that program and "
               "connect again.";
    return std::string("Cannot listen on Arm NN's profiling socket: ") + std::strerror(errno);
}

void Daemon::attach(Descriptor control)
{
    AttachRequest request;
    Descriptor input;
    Descriptor output;
    if (!receiveRequest(control, request, input, output))
        return;
    const std::string refusal = whyNotAttach(request);
    const std::string_view answer = refusal.empty() ? Accepted : refusal;
    const bool isAnswered = write(control.number(), answer.data(), answer.size()) > 0;
    if (!m_viewer && !m_runtimeListener)
        m_stayUntil = {};
    if (!isAnswered || !refusal.empty())
        return;

    m_allUsers = request.allUsers;
    m_budget.spoolLimit = static_cast<std::size_t>(request.spoolBytes);
    m_isStopped = false;
    m_confirmStopAt.reset();
    m_viewer = std::make_unique<Viewer>(Viewer{request, {std::move(input), std::move(output)}, Channel(control)});
    m_viewer->link.send("\n" + std::string(GreetingPrefix) + std::string(ProtocolVersion) + "\n"
                        + encodeFrame(FrameType::Hello, 0, m_identity));
}

void Daemon::handleFrame(const FrameHeader& frame, std::string_view payload)
{
    const auto runtime = std::find_if(m_runtimes.begin(), m_runtimes.end(), [&](const Runtime& candidate) {
        return candidate.id() == frame.runtime && candidate.isRecorded();
    });
    const bool isKnown = runtime != m_runtimes.end();
    switch (frame.type) {
    case FrameType::Stored:
        if (isKnown)
            runtime->spool().release(frame.number);
        if (!m_viewer->hasJoined && isKnown)
            m_viewer->resumed.insert(frame.runtime);
        else if (!m_viewer->hasJoined)
            m_viewer->link.send(encodeFrame(FrameType::Unknown, frame.runtime));
        break;
    case FrameType::Join:
        m_viewer->hasJoined = true;
        break;
    case FrameType::Command:
        if (isKnown)
            runtime->send(payload);
        break;
    case FrameType::SetSampling:
        setSampling(frame.number != 0);
        break;
    case FrameType::Stop:
        stop();
        break;
    case FrameType::Run:
        m_viewer->isCommandRunning = true;
        [[fallthrough]];
    case FrameType::Find:
    case FrameType::Put:
    case FrameType::Interrupt:
        m_viewer->caller.send(encodeFrame(frame.type, 0, frame.number, payload));
        break;
    default:
        break;
    }
}

void Daemon::handleCallerFrame(const FrameHeader& frame, std::string_view payload)
{
    std::string bytes = encodeFrame(frame.type, frame.runtime, frame.number, payload);
    if (frame.type != FrameType::Exited)
        return m_viewer->link.send(std::move(bytes));
    while (m_runtimeListener && acceptRuntime()) { }
    m_viewer->commandEnd = std::move(bytes);
    m_viewer->commandEndedAt = Clock::now();
}

bool Daemon::isCommandDrained(const Viewer& viewer) const
{
    const auto isStillRead = [&](const Runtime& each) {
        return each.isConnected() && viewer.started.contains(each.id());
    };
    return !viewer.commandEnd.empty()
        && (std::ranges::none_of(m_runtimes, isStillRead) || Clock::now() > viewer.commandEndedAt + RuntimeEndPatience);
}

void Daemon::feedViewer(Viewer& viewer)
{
    const bool confirmsStop = m_confirmStopAt && Clock::now() >= *m_confirmStopAt && !viewer.isCommandRunning;
    for (Runtime& runtime : m_runtimes) {
        if (!viewer.hasJoined || !runtime.isGreeted() || !runtime.isRecorded() || runtime.spool().isDelivered()
            || (viewer.wantsOnlyStarted() && !viewer.started.contains(runtime.id())))
            continue;
        if (viewer.introduced.insert(runtime.id()).second) {
            runtime.spool().rewind();
            viewer.link.send(encodeFrame(FrameType::Reporting, runtime.id(), runtime.isReporting() ? 1 : 0));
            if (!viewer.resumed.contains(runtime.id()))
                viewer.link.send(runtime.spool().beginFrame());
        }
        if (confirmsStop)
            runtime.spool().closeGap();
        while (FramePtr frame = runtime.spool().next())
            viewer.link.send(std::move(frame));
    }
    if (isCommandDrained(viewer)) {
        viewer.link.send(std::exchange(viewer.commandEnd, {}));
        viewer.isCommandRunning = false;
    }
    if (viewer.link.waitingBytes() == 0 || confirmsStop) {
        for (std::string& notice : std::exchange(m_notices, {}))
            viewer.link.send(std::move(notice));
    }
    if (confirmsStop) {
        m_confirmStopAt.reset();
        viewer.link.send(encodeFrame(FrameType::Stopped));
    }
    if (const Clock::time_point now = Clock::now(); viewer.request.remote && viewer.link.waitingBytes() == 0
        && now - viewer.lastHeartbeat >= std::chrono::milliseconds(HeartbeatMilliseconds)) {
        viewer.lastHeartbeat = now;
        viewer.link.send(encodeFrame(FrameType::Heartbeat));
    }
    viewer.link.write();
    viewer.caller.write();
}

void Daemon::tidy()
{
    const Clock::time_point now = Clock::now();
    if (m_viewer && m_viewer->isGone()) {
        const bool mayComeBack = m_viewer->request.remote && !m_viewer->request.runsCommands && !m_isStopped;
        m_stayUntil = mayComeBack ? now + RejoinPatience : now;
        m_viewer.reset();
    }
    if (!m_viewer)
        m_confirmStopAt.reset();

    std::size_t ended = 0;
    for (Runtime& runtime : m_runtimes) {
        runtime.dropIfSilent(now);
        ended += !runtime.isConnected() && !runtime.isSpent() ? 1 : 0;
    }
    m_runtimes.remove_if(std::mem_fn(&Runtime::isSpent));
    if (ended > MaxEndedRuntimes && !m_viewer) {
        m_runtimes.erase(std::find_if_not(m_runtimes.begin(), m_runtimes.end(), std::mem_fn(&Runtime::isConnected)));
        notify("Too many applications ran and ended while no viewer was connected. The oldest were not kept.", true);
    }
}

void Daemon::setSampling(bool isOn)
{
    try {
        if (!isOn)
            m_sampler.reset();
        else if (!m_sampler)
            m_sampler.emplace();
    } catch (const std::system_error& error) {
        notify(std::string("The relay cannot sample the device: ") + error.what());
    }
}

void Daemon::updateSampler()
{
    if (!m_sampler)
        return;
    std::vector<pid_t> processes;
    for (const Runtime& runtime : m_runtimes) {
        if (runtime.isSampled())
            processes.push_back(runtime.processId());
    }
    m_sampler->watch(std::move(processes));
}

void Daemon::takeReading()
{
    if (const ReadingPtr reading = m_sampler ? m_sampler->take() : nullptr) {
        for (Runtime& runtime : m_runtimes)
            runtime.addSample(reading);
    }
}

void Daemon::notify(std::string_view text, bool tellsOfLoss)
{
    std::string frame = encodeFrame(FrameType::Notice, 0, tellsOfLoss ? 1 : 0, text);
    if ((tellsOfLoss || m_notices.size() < MaxNotices) && std::ranges::find(m_notices, frame) == m_notices.end())
        m_notices.push_back(std::move(frame));
}

} // namespace

void runDaemon(Descriptor controlListener)
{
    // To die would abort the applications, so a request to end is taken as a stop.
    for (const int number : {SIGTERM, SIGINT})
        std::signal(number, [](int) { terminationAsked = 1; });
    Daemon(std::move(controlListener)).run();
}

} // namespace nnscope::relay
