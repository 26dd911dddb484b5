// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"
#include "app/window/tracetab.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"

#include <QtTest>
#include <QtWidgets>

#include <sys/resource.h>

namespace nnscope::bench {
namespace {

rusage usage()
{
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    return used;
}

// Runs the event loop until `isDone`, and half a second more. Returns its longest turn in milliseconds.
qint64 longestHold(const std::function<void()>& action, const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QTimer pulse;
    QElapsedTimer sincePulse;
    QDeadlineTimer end(500);
    qint64 longest = 0;
    QObject::connect(&pulse, &QTimer::timeout, &loop, [&] {
        longest = std::max(longest, sincePulse.restart());
        if (!isDone())
            end.setRemainingTime(500);
        if (end.hasExpired())
            loop.quit();
    });
    sincePulse.start();
    action();
    pulse.start(1);
    loop.exec();
    return longest;
}

} // namespace

void measureWindow(const QString& path)
{
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    window.openFiles({test::dataPath(test::SsdSample)});
    QTest::qWait(2000);
    const long baseline = usage().ru_maxrss;

    TraceTab* tab = window.addTraceTab();
    Document& document = tab->document();
    std::size_t firstExecutions = 0;
    qint64 firstTime = 0;
    qint64 lastTime = 0;
    QElapsedTimer clock;
    QObject::connect(&document, &Document::changed, &window, [&] {
        lastTime = clock.elapsed();
        if (firstExecutions == 0) {
            firstExecutions = document.trace().executions.size();
            firstTime = lastTime;
        }
    });
    const auto isSettled = [&] { return !tab->loader().isLoading() && !document.isBusy(); };
    clock.start();
    const qint64 loading = longestHold([&] { tab->open({path}); }, isSettled);
    const auto executions = static_cast<double>(document.trace().executions.size());
    std::printf("%s: first data after %lld ms (%.1f%% of the executions), all after %lld ms\n", qPrintable(path),
                firstTime, 100 * static_cast<double>(firstExecutions) / executions, lastTime);

    const TimeRange extent = document.trace().extent;
    const qint64 sorting = longestHold(
        [&] {
            for (QTreeView* table : tab->findChildren<QTreeView*>()) {
                if (table->isSortingEnabled())
                    table->sortByColumn(0, Qt::AscendingOrder);
            }
        },
        isSettled);
    const qint64 selecting = longestHold(
        [&] {
            document.selection().select(
                Selected::ofExecution(document.trace(), static_cast<Index>(executions * 0.9) + 1));
        },
        isSettled);
    const qint64 filtering = longestHold(
        [&] {
            document.setCoverage({.range = TimeRange{extent.begin, extent.begin + extent.length() / 2}});
        },
        isSettled);
    std::printf("  longest hold in ms: loading %lld, sorting %lld, selecting %lld, filtering %lld\n", loading, sorting,
                selecting, filtering);

    QTest::qWait(1000);
    const std::clock_t idleStart = std::clock();
    QEventLoop idle;
    QTimer::singleShot(2000, &idle, &QEventLoop::quit);
    idle.exec();
    std::printf("  %.1f bytes per execution; %.1f ms of CPU in 2 idle seconds\n",
                static_cast<double>(usage().ru_maxrss - baseline) * 1024 / executions,
                static_cast<double>(std::clock() - idleStart) * 1000 / CLOCKS_PER_SEC);
}

} // namespace nnscope::bench
