// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/bench/bench.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope::bench {
namespace {

constexpr qsizetype ScreenLineBytes = 1920L * 4;

struct StartTimes {
    qint64 first = 0;
    qint64 last = 0;
};

// Every eighth line crosses all text, and is quick enough to read beside the program.
std::size_t hashOfScreen(QByteArrayView screen)
{
    std::size_t hash = 0;
    for (qsizetype line = 0; line + ScreenLineBytes <= screen.size(); line += 8 * ScreenLineBytes)
        hash = qHash(screen.sliced(line, ScreenLineBytes), hash);
    return hash;
}

StartTimes timeChanges(const QStringList& command, QByteArrayView screen)
{
    constexpr qint64 Stillness = 1500;
    // New settings, so that no file reopens where it was left.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings.path()));
    std::size_t shown = hashOfScreen(screen);
    StartTimes times;
    QElapsedTimer clock;
    QProcess program;
    clock.start();
    program.start(command.first(), command.sliced(1));
    while (times.first == 0 || clock.elapsed() < times.last + Stillness) {
        if (program.waitForFinished(4) || program.state() == QProcess::NotRunning)
            qFatal("The program has ended: %s", program.readAllStandardError().constData());
        if (const std::size_t now = hashOfScreen(screen); std::exchange(shown, now) != now) {
            times.last = clock.elapsed();
            times.first = times.first == 0 ? times.last : times.first;
        }
    }
    program.kill();
    program.waitForFinished();
    QThread::msleep(300);
    return times;
}

} // namespace

// It watches the pixels of a real display, so it counts all that a user waits for.
void measureStart(const QStringList& command)
{
    const QTemporaryDir folder;
    QProcess display;
    display.start(u"Xvfb"_s, u"-displayfd 1 -noreset -screen 0 1920x1080x24 -fbdir"_s.split(u' ') << folder.path());
    QFile screen(folder.filePath(u"Xvfb_screen0"_s));
    if (!display.waitForReadyRead() || !screen.open(QIODevice::ReadOnly))
        qFatal("Xvfb did not start");
    qputenv("DISPLAY", ':' + display.readAll().trimmed());
    qputenv("QT_QPA_PLATFORM", "xcb");
    const QByteArrayView pixels(screen.map(0, screen.size()), screen.size());

    std::array<StartTimes, 7> runs;
    std::ranges::generate(runs, [&] { return timeChanges(command, pixels); });
    std::ranges::sort(runs, {}, &StartTimes::last);
    const StartTimes& middle = runs[runs.size() / 2];
    std::printf("%-36s a window after %4lld ms, all of it after %4lld ms (%lld to %lld)\n",
                qPrintable(QFileInfo(command.value(1)).fileName()), middle.first, middle.last, runs.front().last,
                runs.back().last);
    display.terminate();
    display.waitForFinished();
}

} // namespace nnscope::bench
