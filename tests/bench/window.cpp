// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/mainwindow.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"
#include "views/export/exportdialog.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphview.h"
#include "views/page/page.h"
#include "views/panels/chartspanel.h"
#include "views/panels/searchbar.h"
#include "views/timeline/timelineview.h"

#include <QtTest>
#include <QtWidgets>

#include <sys/resource.h>

using namespace Qt::StringLiterals;

namespace nnscope::bench {
namespace {

long peakKibibytes()
{
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    return used.ru_maxrss;
}

double millisecondsOn(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

// Runs the event loop until `isDone`, and a moment more, and prints its longest turn. On a busy machine, the time that
// the GUI thread spent on a processor says more.
void printHold(const QString& what, const std::function<void()>& action, const std::function<bool()>& isDone)
{
    constexpr int Moment = 400;
    struct Longest {
        clockid_t clock;
        double latest = millisecondsOn(clock);
        double length = 0;

        void tick()
        {
            const double before = std::exchange(latest, millisecondsOn(clock));
            length = std::max(length, latest - before);
        }
    };
    QEventLoop loop;
    QTimer pulse;
    QDeadlineTimer end;
    Longest wall{CLOCK_MONOTONIC};
    Longest processor{CLOCK_THREAD_CPUTIME_ID};
    QObject::connect(&pulse, &QTimer::timeout, &loop, [&] {
        wall.tick();
        processor.tick();
        if (!isDone())
            end.setRemainingTime(Moment);
        if (end.hasExpired())
            loop.quit();
    });
    action();
    end.setRemainingTime(Moment);
    pulse.start(1);
    loop.exec();
    std::printf("  %-40s holds %5.1f ms, %5.1f on a processor\n", qPrintable(what), wall.length, processor.length);
    std::fflush(stdout);
}

/// The real window, with a tab for the capture to be measured.
struct BenchWindow {
    BenchWindow()
    {
        window.resize(1920, 1080);
        window.show();
        window.openFiles({test::dataPath(test::SsdSample)});
        QTest::qWait(2000);
        tab = window.addTraceTab();
    }

    bool isSettled() const
    {
        return !tab->loader().isLoading() && !tab->document().isBusy()
            && std::ranges::none_of(tab->findChildren<GraphView*>(), &GraphView::isLayingOut);
    }

    void hold(const QString& what, const std::function<void()>& action) const
    {
        printHold(what, action, [this] { return isSettled(); });
    }

    void showLevel(Qt::Key key) const { QTest::keyClick(tab->findChild<GraphCanvas*>(), key); }

    MainWindow window;
    TraceTab* tab = nullptr;
};

void useViews(const BenchWindow& bench)
{
    TraceTab* tab = bench.tab;
    Document& document = tab->document();
    Workspace& workspace = tab->workspace();
    bench.hold(u"sorting"_s, [&] {
        for (QTreeView* table : tab->findChildren<QTreeView*>()) {
            if (table->isSortingEnabled())
                table->sortByColumn(0, Qt::AscendingOrder);
        }
    });
    bench.hold(u"selecting"_s, [&] {
        const auto late = ExecutionId(document.trace().executions.size() / 10 * 9 + 1);
        document.selection().select(Selected::ofExecution(document.trace(), late));
    });
    bench.hold(u"searching"_s, [&] { QTest::keyClick(workspace.searchBar().findChild<QLineEdit*>(), 'v'); });
    bench.hold(u"colouring by kind"_s, [&] { document.selection().setColorMode(ColorMode::Kind); });
    bench.hold(u"the timeline by layer"_s, [&] { workspace.timeline().setArrangement(Arrangement::ByLayer); });
    bench.hold(u"unfolding the graph"_s, [&] { bench.showLevel(Qt::Key_3); });
    bench.hold(u"the graph of networks"_s, [&] { bench.showLevel(Qt::Key_1); });
    bench.hold(u"the graph of workloads"_s, [&] { bench.showLevel(Qt::Key_4); });
    bench.hold(u"the graph of blocks"_s, [&] { bench.showLevel(Qt::Key_2); });
    bench.hold(u"the Structure tab"_s, [&] { workspace.activate(Workspace::StructureTab); });
    bench.hold(u"the Findings tab"_s, [&] { workspace.activate(Workspace::FindingsTab); });
    bench.hold(u"the Charts tab"_s, [&] { workspace.activate(Workspace::ChartsTab); });
    auto* charts = tab->findChild<ChartsPanel*>()->findChild<QListWidget*>();
    for (int row = 1; row < charts->count(); ++row)
        bench.hold(u"the chart "_s + charts->item(row)->text(), [&] { charts->setCurrentRow(row); });
    workspace.activate(Workspace::LayersTab);
    bench.hold(u"filtering a range"_s, [&] {
        const TimeRange extent = document.trace().extent;
        document.setCoverage({.range = TimeRange{extent.begin, extent.begin + extent.length() / 2}});
    });
    // The next window would start out as this one is left.
    workspace.timeline().setArrangement(Arrangement::ByThread);
    document.selection().setColorMode(ColorMode::Time);
}

template <typename Control>
Control& controlNamed(const QWidget& dialog, const QString& name)
{
    const QList<Control*> controls = dialog.findChildren<Control*>();
    return **std::ranges::find(controls, name, &QWidget::accessibleName);
}

void exportChart(TraceTab& tab, const ChartOffer& offer)
{
    const QString name = offer.name;
    std::optional<ExportDialog> dialog;
    const auto status = [&] { return controlNamed<QLabel>(*dialog, u"Status"_s).text(); };
    const auto preview = [&] {
        dialog.emplace(tab.document(), std::vector{offer}, &tab);
        dialog->show();
    };
    printHold(name + u": preview"_s, preview, [&] { return !status().isEmpty(); });
    if (controlNamed<QLabel>(*dialog, u"Preview"_s).pixmap().isNull())
        return;

    const auto finish = [&](const QString& what, const std::function<void()>& action) {
        dialog->show();
        printHold(name + u": "_s + what, action, [&] { return dialog->isHidden(); });
    };
    for (const QString& suffix : {u"svg"_s, u"pdf"_s})
        finish(suffix, [&] { dialog->saveAs(u"export."_s + suffix); });
    controlNamed<QComboBox>(*dialog, u"Size"_s).setCurrentText(u"Custom"_s);
    for (const QString& side : {u"Width"_s, u"Height"_s})
        controlNamed<QSpinBox>(*dialog, side).setValue(4000);
    finish(u"png of 8,000 x 8,000"_s, [&] { dialog->saveAs(u"export.png"_s); });
    finish(u"copy of 8,000 x 8,000"_s, [&] { dialog->copy(); });
}

} // namespace

void measureWindow(const QString& path)
{
    const BenchWindow bench;
    const long baseline = peakKibibytes();
    const Document& document = bench.tab->document();
    std::size_t firstExecutions = 0;
    qint64 firstTime = 0;
    qint64 lastTime = 0;
    QElapsedTimer clock;
    const auto watch = QObject::connect(&document, &Document::changed, [&] {
        lastTime = clock.elapsed();
        if (firstExecutions == 0) {
            firstExecutions = document.trace().executions.size();
            firstTime = lastTime;
        }
    });
    std::printf("%s\n", qPrintable(path));
    clock.start();
    bench.hold(u"loading"_s, [&] { bench.tab->open({path}); });
    QObject::disconnect(watch);
    const auto executions = static_cast<double>(document.trace().executions.size());
    useViews(bench);
    std::printf("  first data after %lld ms (%.1f%% of the executions), all after %lld ms\n", firstTime,
                100 * static_cast<double>(firstExecutions) / executions, lastTime);

    QTest::qWait(1000);
    const std::clock_t idleStart = std::clock();
    QEventLoop idle;
    QTimer::singleShot(2000, &idle, &QEventLoop::quit);
    idle.exec();
    std::printf("  %.1f bytes per execution; %.1f ms of CPU in 2 idle seconds\n",
                static_cast<double>(peakKibibytes() - baseline) * 1024 / executions,
                static_cast<double>(std::clock() - idleStart) * 1000 / CLOCKS_PER_SEC);
}

void measureExports(const QString& path)
{
    const BenchWindow bench;
    std::printf("%s\n", qPrintable(path));
    bench.hold(u"loading"_s, [&] { bench.tab->open({path}); });
    bench.hold(u"unfolding the graph"_s, [&] { bench.showLevel(Qt::Key_3); });
    for (const ChartOffer& offer : bench.tab->workspace().charts())
        exportChart(*bench.tab, offer);

    // The window paints one of a page's pictures in each turn.
    Page page({.statistics = bench.tab->document().statistics()});
    printHold(
        u"the HTML page"_s, [] {}, [&] { return !page.paintNext(); });
}

} // namespace nnscope::bench
