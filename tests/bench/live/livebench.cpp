// SPDX-License-Identifier: GPL-3.0-or-later
// Plays a capture into the runtime's socket, a packet to a write as Arm NN does, and times its way to disk: through a
// bare socket-to-file copy, through `nnscope record`, and through the window while it decodes and draws.
//
// With a size in MB, it plays that much into the window at once and then a trickle, and measures what the trickle costs
// the window and the relay.
//
// Usage: bench-live CAPTURE [MB]

#include "app/relay/sockets.h"
#include "decoder/framing.h"
#include "model/live/relayprotocol.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QProcess>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;
using namespace nnscope;

namespace {

constexpr int Rounds = 5;

void require(bool condition, const char* failure)
{
    if (!condition)
        throw std::runtime_error(failure);
}

template <typename Condition>
void waitUntil(Condition condition, const char* failure)
{
    const auto deadline = relay::Clock::now() + 60s;
    while (!condition()) {
        require(relay::Clock::now() < deadline, failure);
        std::this_thread::sleep_for(500us);
    }
}

QString findRecording(const QString& folder)
{
    QDirIterator files(folder, {u"*.bin"_s}, QDir::Files, QDirIterator::Subdirectories);
    return files.hasNext() ? files.next() : QString();
}

/// A runtime that sends a capture, to a listener whose recording appears in `folder`.
class Player {
public:
    Player(std::string_view capture, const QString& folder)
        : m_capture(capture)
    {
        waitUntil([&] { return bool(m_socket = relay::connectTo(relay::RuntimeSocketName)); }, "Nothing listens");
        sendUpTo(1);
        waitUntil([&] { return !findRecording(folder).isEmpty(); }, "No recording appeared");
        m_recording.setFileName(findRecording(folder));
    }

    /// Returns once it is all in the file.
    void playUpTo(std::size_t size)
    {
        // The relay drops rather than make a runtime wait. To find the rate that it sustains, stay within its spool.
        constexpr std::size_t Lead = relay::DefaultSpoolBytes / 4;
        while (m_sent < size) {
            waitUntil([&] { return m_sent - std::size_t(m_recording.size()) < Lead; }, "Data was lost");
            sendUpTo(std::min(m_sent + Lead / 4, size));
        }
        waitUntil([&] { return std::size_t(m_recording.size()) == m_sent; }, "Data was lost");
    }

    void checkRecording()
    {
        require(m_recording.open(QIODevice::ReadOnly), "Cannot read the recording");
        const auto* recorded = reinterpret_cast<const char*>(m_recording.map(0, m_recording.size()));
        require(recorded && std::string_view(recorded, m_sent) == m_capture.substr(0, m_sent),
                "The recording differs from the capture");
    }

private:
    void sendUpTo(std::size_t size)
    {
        while (m_sent < size) {
            const std::string_view packet = decoder::firstPacket(m_capture.substr(m_sent), decoder::ByteOrder::Little);
            require(!packet.empty() && send(m_socket.number(), packet.data(), packet.size(), MSG_NOSIGNAL) > 0,
                    "The capture ends too early, or the listener has gone");
            m_sent += packet.size();
        }
    }

    std::string_view m_capture;
    relay::Descriptor m_socket;
    QFile m_recording;
    std::size_t m_sent = 0;
};

/// Returns megabytes a second, until the last byte is in the file that appears in `folder`.
double play(std::string_view capture, const QString& folder)
{
    Player player(capture, folder);
    const auto start = relay::Clock::now();
    player.playUpTo(capture.size());
    const std::chrono::duration<double> time = relay::Clock::now() - start;
    player.checkRecording();
    return double(capture.size()) / 1e6 / time.count();
}

double bareCopy(std::string_view capture)
{
    const QTemporaryDir folder;
    relay::Descriptor listener;
    waitUntil([&] { return bool(listener = relay::listenOn(relay::RuntimeSocketName)); }, "The socket is held");
    const std::jthread copier([&] {
        fcntl(listener.number(), F_SETFL, 0);
        const relay::Descriptor socket(accept(listener.number(), nullptr, nullptr));
        const relay::Descriptor file(creat(qPrintable(folder.filePath(u"bare.bin"_s)), 0600));
        std::vector<char> buffer(std::size_t(1) << 20);
        ssize_t size = 0;
        do {
            size = read(socket.number(), buffer.data(), buffer.size());
        } while (size > 0 && write(file.number(), buffer.data(), std::size_t(size)) == size);
    });
    return play(capture, folder.path());
}

/// Runs for as long as it lives, with its files in a folder of its own.
struct Nnscope {
    explicit Nnscope(bool withWindow)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString& variable : {u"XDG_DATA_HOME"_s, u"XDG_CONFIG_HOME"_s})
            environment.insert(variable, folder.path());
        environment.insert(u"QT_QPA_PLATFORM"_s, u"offscreen"_s);
        process.setProcessEnvironment(environment);
        // A capture's timestamps are not this machine's, so the samples are taken and stored, but not drawn.
        process.start(QCoreApplication::applicationDirPath() + u"/nnscope"_s,
                      withWindow ? QStringList{u"--listen"_s}
                                 : QStringList{u"record"_s, u"-o"_s, folder.filePath(u"run.bin"_s)});
    }

    ~Nnscope()
    {
        process.kill();
        process.waitForFinished();
        while (relay::connectTo(relay::controlSocketName()))
            std::this_thread::sleep_for(10ms);
    }

    QTemporaryDir folder;
    QProcess process;
};

double throughNnscope(std::string_view capture, bool withWindow)
{
    const Nnscope nnscope(withWindow);
    return play(capture, nnscope.folder.path());
}

/// Finds the daemon, which is the relay that has let go of its standard input.
pid_t relayProcess()
{
    for (const QString& id : QDir(u"/proc"_s).entryList({u"[0-9]*"_s}, QDir::Dirs)) {
        if (QFile::symLinkTarget(u"/proc/%1/exe"_s.arg(id))
                == QCoreApplication::applicationDirPath() + u"/nnscope-relay"_s
            && QFile::symLinkTarget(u"/proc/%1/fd/0"_s.arg(id)) == u"/dev/null")
            return id.toInt();
    }
    throw std::runtime_error("There is no relay");
}

/// What the process takes while `work` runs.
double percentOfACore(pid_t process, const std::function<void()>& work)
{
    const auto cpuSeconds = [process] {
        clockid_t clock{};
        timespec time{};
        require(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0, "A process has gone");
        return double(time.tv_sec) + double(time.tv_nsec) / 1e9;
    };
    const double before = cpuSeconds();
    const auto start = relay::Clock::now();
    work();
    const std::chrono::duration<double> time = relay::Clock::now() - start;
    return 100 * (cpuSeconds() - before) / time.count();
}

void measureTrickle(std::string_view capture, std::size_t megabytes)
{
    const Nnscope nnscope(true);
    Player player(capture, nnscope.folder.path());
    std::size_t size = megabytes * 1'000'000;
    player.playUpTo(size);
    const auto trickle = [&](std::chrono::seconds length) {
        for (const auto end = relay::Clock::now() + length; relay::Clock::now() < end;) {
            std::this_thread::sleep_for(50ms);
            player.playUpTo(size += 10'000);
        }
    };
    trickle(15s); // The window catches up.
    const double window = percentOfACore(pid_t(nnscope.process.processId()), [&] { trickle(40s); });
    const double sampling = percentOfACore(relayProcess(), [] { std::this_thread::sleep_for(5s); });
    player.checkRecording();
    std::printf("200 KB/s after %4zu MB: the window takes %.1f%% of a core; sampling alone takes the relay %.2f%%\n",
                megabytes, window, sampling);
}

double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        QFile file(QCoreApplication::arguments().value(1));
        const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
        require(argc <= 3 && bytes, "Usage: bench-live CAPTURE [MB]");
        const std::string_view capture(reinterpret_cast<const char*>(bytes), std::size_t(file.size()));
        if (argc == 3) {
            measureTrickle(capture, std::stoul(argv[2]));
            return 0;
        }

        std::vector<double> bare;
        std::vector<double> record;
        std::vector<double> window;
        for (int round = 0; round < Rounds; ++round) {
            bare.push_back(bareCopy(capture));
            record.push_back(throughNnscope(capture, false));
            window.push_back(throughNnscope(capture, true));
        }
        std::printf("%.0f MB, median of %d rounds, each recording identical to the capture\n",
                    double(capture.size()) / 1e6, Rounds);
        for (const auto& [name, rates] : {std::pair{"bare socket-to-file copy", bare},
                                          std::pair{"nnscope record", record}, std::pair{"nnscope --listen", window}})
            std::printf("%-26s %6.0f MB/s  %.2f of the bare copy\n", name, median(rates), median(rates) / median(bare));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
