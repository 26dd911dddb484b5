// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "model/report/layertable.h"
#include "tests/bench/bench.h"
#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/synthetic.h"
#include "views/graph/graphcanvas.h"
#include "views/graph/graphview.h"
#include "views/panels/layerspanel.h"
#include "views/timeline/timelineplot.h"
#include "views/timeline/timelineview.h"

#include <QtTest>
#include <QtWidgets>

#include <random>

using namespace Qt::StringLiterals;

namespace nnscope::bench {
namespace {

struct FrameTimes {
    double median = 0;
    double p99 = 0;
};

template <typename Move>
FrameTimes timeFrames(QWidget& view, int frames, Move&& move)
{
    std::vector<double> milliseconds;
    for (int frame = 0; frame < frames; ++frame) {
        QElapsedTimer timer;
        timer.start();
        move(frame);
        view.repaint();
        milliseconds.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(milliseconds);
    return {milliseconds[frames / 2], milliseconds[frames * 99 / 100]};
}

void showLarge(QWidget& view, Document& document, const TracePtr& trace)
{
    view.resize(1920, 1080);
    view.show();
    test::showTrace(document, trace);
    QTest::qWait(500);
}

// From everything down to a microsecond in even steps of zoom, each at a random place.
FrameTimes timelineFrames(const TracePtr& trace, Arrangement arrangement)
{
    constexpr int Frames = 400;
    Document document;
    TimelineView view(document);
    view.setArrangement(arrangement);
    showLarge(view, document, trace);
    std::mt19937_64 random(1);
    const auto whole = static_cast<double>(trace->extent.length());
    return timeFrames(view, Frames, [&](int frame) {
        const auto length = static_cast<Nanos>(whole * std::pow(1000 / whole, static_cast<double>(frame) / Frames));
        const Nanos begin = trace->extent.begin + static_cast<Nanos>(random() % (trace->extent.length() - length + 1));
        view.setVisibleRange({begin, begin + length});
    });
}

// From 1 to 1,000 inferences in view, where finding the runs of stages and blocks costs most, while another view points
// at one block after another.
FrameTimes blockFrames(const TracePtr& trace)
{
    constexpr int Frames = 400;
    Document document;
    TimelineView view(document);
    showLarge(view, document, trace);
    if (!view.findChild<TimelinePlot*>()->scene().rows.find({RowKind::Blocks, Index(trace->inferences[0].thread)}))
        qFatal("The capture has no blocks.");
    const LayerGroups& groups = document.statistics()->groupsOf(NetworkId(0));
    const auto one = static_cast<double>(view.visibleRange().length());
    std::mt19937_64 random(1);
    return timeFrames(view, Frames, [&](int frame) {
        const auto length = static_cast<Nanos>(one * std::pow(1000, static_cast<double>(frame) / Frames));
        const Nanos begin = trace->extent.begin + static_cast<Nanos>(random() % trace->extent.length());
        view.setVisibleRange({begin, begin + length});
        document.selection().hover(groups.groups[groups.blocks[frame % groups.blocks.size()]].layers);
    });
}

TracePtr counterTrace(int samples)
{
    test::ArmnnWriter writer;
    writer.trace().counters.push_back({.name = u"Cycles"_s});
    std::mt19937 random(1);
    for (Nanos sample = 0; sample < samples; ++sample)
        writer.addSample(0, sample * 10'000'000, static_cast<std::uint32_t>(500 + random() % 300));
    return writer.snapshot();
}

FrameTimes graphFrames(int layers)
{
    const QString path = u"chain-%1.bin"_s.arg(layers);
    test::writeFile(path, test::SyntheticRun{test::SyntheticRun::chain(layers), 3}.bytes());
    Document document;
    GraphView view(document);
    showLarge(view, document, readInputs({path}));
    const auto waitForLayout = [&] {
        while (view.isLayingOut())
            QTest::qWait(50);
    };
    waitForLayout();
    auto* canvas = view.findChild<GraphCanvas*>();
    QTest::keyClick(canvas, Qt::Key_3);
    waitForLayout();
    return timeFrames(view, 300, [&](int frame) {
        QTest::keyClick(canvas, frame < 150 ? Qt::Key_Down : Qt::Key_Up, Qt::ShiftModifier);
    });
}

// Sorted by name and by time in turn. It reads the file of graphFrames().
FrameTimes tableFrames(int layers)
{
    Document document;
    LayersPanel panel(document);
    showLarge(panel, document, readInputs({u"chain-%1.bin"_s.arg(layers)}));
    auto* view = panel.findChild<QTreeView*>();
    return timeFrames(panel, 100, [&](int frame) {
        view->sortByColumn(frame % 2 ? 0 : layerTable({}).columnOf("total"), Qt::DescendingOrder);
    });
}

void report(const char* what, FrameTimes small, FrameTimes large)
{
    std::printf("%-42s median %.1f -> %.1f ms, p99 %.1f -> %.1f ms (%.1fx)\n", what, small.median, large.median,
                small.p99, large.p99, large.p99 / small.p99);
}

} // namespace

void measureFrames(const QString& smallPath, const QString& largePath)
{
    const TracePtr small = readInputs({smallPath});
    const TracePtr large = readInputs({largePath});
    report("timeline by thread", timelineFrames(small, Arrangement::ByThread),
           timelineFrames(large, Arrangement::ByThread));
    report("stages and blocks, 1 to 1,000 inferences", blockFrames(small), blockFrames(large));
    report("timeline by layer", timelineFrames(small, Arrangement::ByLayer),
           timelineFrames(large, Arrangement::ByLayer));
    report("counter, 10 thousand -> 10 million samples", timelineFrames(counterTrace(10'000), Arrangement::ByThread),
           timelineFrames(counterTrace(10'000'000), Arrangement::ByThread));
    report("graph, 500 -> 10,000 layers, unfolded", graphFrames(500), graphFrames(10'000));
    report("table, 500 -> 10,000 layers, sorted", tableFrames(500), tableFrames(10'000));
}

} // namespace nnscope::bench
