// SPDX-License-Identifier: GPL-3.0-or-later
// Plays a capture into the runtime's socket, a packet to a write as Arm NN does, and times its way to disk: through a
// bare socket-to-file copy, through `nnscope record`, and through the window while it decodes and draws.
//
// Usage: bench-live CAPTURE

#include "app/relay/sockets.h"
#include "decoder/framing.h"
#include "decoder/relayprotocol.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QProcess>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdio>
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

/// Returns megabytes a second, until the last byte is in the file that appears in `folder`.
double play(std::string_view capture, const QString& folder)
{
    relay::Descriptor socket;
    waitUntil([&] { return bool(socket = relay::connectTo(relay::RuntimeSocketName)); }, "Nothing listens");
    std::size_t sent = 0;
    const auto sendPacket = [&] {
        const std::string_view packet = decoder::firstPacket(capture.substr(sent), decoder::ByteOrder::Little);
        require(!packet.empty() && send(socket.number(), packet.data(), packet.size(), MSG_NOSIGNAL) > 0,
                "The capture ends inside a packet, or the listener has gone");
        sent += packet.size();
    };
    sendPacket();
    waitUntil([&] { return !findRecording(folder).isEmpty(); }, "No recording appeared");
    QFile recording(findRecording(folder));

    // The relay drops rather than make a runtime wait. To find the rate that it sustains, stay within its spool.
    const auto start = relay::Clock::now();
    constexpr std::size_t Lead = relay::DefaultSpoolBytes / 4;
    while (sent < capture.size()) {
        waitUntil([&] { return sent - std::size_t(recording.size()) < Lead; }, "Data was lost");
        const std::size_t goal = std::min(sent + Lead / 4, capture.size());
        while (sent < goal)
            sendPacket();
    }
    waitUntil([&] { return std::size_t(recording.size()) == sent; }, "Data was lost");
    const std::chrono::duration<double> time = relay::Clock::now() - start;

    require(recording.open(QIODevice::ReadOnly), "Cannot read the recording");
    const auto* recorded = reinterpret_cast<const char*>(recording.map(0, recording.size()));
    require(recorded && std::string_view(recorded, sent) == capture, "The recording differs from the capture");
    return double(sent) / 1e6 / time.count();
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

double throughNnscope(std::string_view capture, bool withWindow)
{
    const QTemporaryDir folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& variable : {u"XDG_DATA_HOME"_s, u"XDG_CONFIG_HOME"_s})
        environment.insert(variable, folder.path());
    environment.insert(u"QT_QPA_PLATFORM"_s, u"offscreen"_s);
    QProcess nnscope;
    nnscope.setProcessEnvironment(environment);
    nnscope.start(QCoreApplication::applicationDirPath() + u"/nnscope"_s,
                  withWindow ? QStringList{u"--listen"_s}
                             : QStringList{u"record"_s, u"-o"_s, folder.filePath(u"run.bin"_s)});
    const double rate = play(capture, folder.path());
    nnscope.kill();
    nnscope.waitForFinished();
    waitUntil([] { return !relay::connectTo(relay::controlSocketName()); }, "The relay does not exit");
    return rate;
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
        require(argc == 2 && file.open(QIODevice::ReadOnly), "Usage: bench-live CAPTURE");
        const QByteArray bytes = file.readAll();
        const std::string_view capture(bytes.constData(), std::size_t(bytes.size()));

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
