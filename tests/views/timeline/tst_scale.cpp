// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"
#include "model/report/layertable.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/charts/changecharts.h"
#include "views/charts/changestyle.h"
#include "views/charts/chartframe.h"
#include "views/charts/durationplot.h"
#include "views/charts/histogram.h"
#include "views/export/charttable.h"
#include "views/panels/layerspanel.h"
#include "views/timeline/inferencestrip.h"

#include <QImage>
#include <QTest>
#include <QTreeView>

#include <algorithm>
#include <cmath>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Holds the pixels of each chart against its numbers. A node of the graph has no size that stands for a figure.
class TestScale : public QObject {
    Q_OBJECT

    static TracePtr convTaking(const QList<Nanos>& microseconds)
    {
        TinyRun run;
        for (const Nanos time : microseconds)
            run.infer(time * 1000);
        return run.trace();
    }

    static StatisticsPtr figuresOf(const QList<Nanos>& microseconds)
    {
        return computeStatistics(convTaking(microseconds), {.warmUp = 0});
    }

    static Chart chartOf(const QString& id, const StatisticsPtr& statistics, const ChartOptions& options = {})
    {
        return makerOf({id})({statistics}, options, {});
    }

    static QImage bodyOf(const Chart& chart)
    {
        QImage image(chart.bodySize, QImage::Format_RGB32);
        image.fill(Theme::light().background);
        QCPPainter painter(&image);
        paintChartBody(painter, chart, chart.bodySize, Theme::light(), false);
        painter.end();
        return image;
    }

    /// The bounds of each patch of these colours, from left to right and then downwards, without those inside another.
    static QList<QRect> shapesIn(QImage image, const QList<QColor>& colors)
    {
        QList<QRect> shapes;
        for (int x = 0; x < image.width(); ++x) {
            for (int y = 0; y < image.height(); ++y) {
                const QColor color = image.pixelColor(x, y);
                if (!colors.contains(color))
                    continue;
                QRect bounds;
                for (QList<QPoint> open{{x, y}}; !open.isEmpty();) {
                    const QPoint at = open.takeLast();
                    if (!image.valid(at) || image.pixel(at) != color.rgb())
                        continue;
                    image.setPixel(at, qRgb(1, 2, 3));
                    bounds |= QRect(at, at);
                    open << at + QPoint(1, 0) << at - QPoint(1, 0) << at + QPoint(0, 1) << at - QPoint(0, 1);
                }
                if (std::ranges::none_of(shapes, [&](const QRect& shape) { return shape.contains(bounds); }))
                    shapes << bounds;
            }
        }
        return shapes;
    }

    /// Empty if each shape is as long as its figure, to two pixels, on the scale of the largest.
    static QString misfit(const QList<QRect>& shapes, Qt::Orientation direction, const QList<double>& figures)
    {
        QList<int> lengths;
        QString text = u"pixels:"_s;
        for (const QRect& shape : shapes) {
            lengths << (direction == Qt::Vertical ? shape.height() : shape.width());
            text += u' ' + QString::number(lengths.last());
        }
        if (lengths.size() != figures.size() || std::ranges::max(lengths) < 20)
            return text;
        const double scale = std::ranges::max(lengths) / std::ranges::max(figures);
        for (qsizetype shape = 0; shape < lengths.size(); ++shape) {
            if (std::abs(lengths[shape] - figures[shape] * scale) > 2)
                return text;
        }
        return {};
    }

    static QList<QColor> layerColorsOf(const Statistics& statistics)
    {
        const LayerColors colors(statistics, ColorMode::Time, Theme::light());
        return {colors.of(TinyRun::Weights), colors.of(TinyRun::Conv), colors.of(TinyRun::Relu)};
    }

private slots:
    void rareBinsHaveTheirTrueHeightAndAMarker()
    {
        LayerDurations durations;
        for (const std::int64_t count : {1'000'000, 250'000, 1, 10'000}) {
            const auto from = 1000.0 * static_cast<double>(durations.bins.size() + 1);
            durations.bins.push_back({from, from + 1000, count, 0});
        }
        DurationPlot plot(DurationPlot::Histogram, DurationPlot::Full);
        plot.showDurations(durations, {}, Theme::light());
        const QImage image = plot.toPixmap(600, 1200).toImage();
        const QColor color = Theme::light().inference;
        const auto heightAt = [&](double microseconds) {
            const QRect column(qRound(plot.xAxis->coordToPixel(microseconds)), 0, 1, image.height());
            return shapesIn(image.copy(column), {color}).value(0).height();
        };
        const double pixelsPerRun = (plot.yAxis->coordToPixel(0) - plot.yAxis->coordToPixel(1e6)) / 1e6;
        for (const LayerDurations::Bin& bin : durations.bins) {
            const int height = heightAt((bin.from + 200) / 1000);
            QVERIFY2(std::abs(height - static_cast<double>(bin.count) * pixelsPerRun) <= 1.5,
                     qPrintable(QString::number(height)));
        }
        QVERIFY(heightAt(3.5) >= 4);
        QVERIFY(!histogramMarkerNote(durations).isEmpty());
        durations.bins.resize(2);
        QVERIFY(histogramMarkerNote(durations).isEmpty());
    }

    void histogram()
    {
        const Chart chart = chartOf(u"histogram"_s, figuresOf({300, 300, 300, 300, 330, 380, 380}));
        QCOMPARE(misfit(shapesIn(bodyOf(chart), {Theme::light().inference}), Qt::Vertical, {4, 1, 2}), QString());
    }

    void durationsOverTheInferences()
    {
        const QList<Nanos> times{300, 100, 700, 400};
        DurationPlot plot(DurationPlot::OverInferences, DurationPlot::Compact);
        plot.showDurations(layerDurations(*figuresOf(times), TinyRun::Conv), {}, Theme::light());
        const QImage image = plot.toPixmap(400, 300).toImage();
        QCOMPARE(plot.yAxis->label(), u"µs"_s);
        QCOMPARE(plot.yAxis->range().lower, 0);
        double number = 0;
        for (const Nanos time : times) {
            const QPointF place(plot.xAxis->coordToPixel(++number),
                                plot.yAxis->coordToPixel(static_cast<double>(time)));
            QCOMPARE(image.pixelColor(place.toPoint()), Theme::light().inference);
        }
    }

    void layers()
    {
        const StatisticsPtr statistics = figuresOf({200, 600});
        const auto bars = [&](Maybe<InferenceId> inference) {
            return shapesIn(
                bodyOf(chartOf(u"layers"_s, statistics, {.colorMode = ColorMode::Backend, .inference = inference})),
                {Theme::light().backend(statistics->trace->backendOf(TinyRun::Conv))});
        };
        QCOMPARE(misfit(bars(std::nullopt), Qt::Horizontal, {400, 100, 20}), QString());
        QCOMPARE(misfit(bars(InferenceId(1)), Qt::Horizontal, {600, 100, 20}), QString());
    }

    void shareBars()
    {
        Document document;
        document.selection().setColorMode(ColorMode::Backend);
        LayersPanel panel(document);
        panel.resize(1600, 200);
        panel.show();
        showTrace(document, convTaking({200}));
        QTreeView& view = *panel.findChild<QTreeView*>();
        QTRY_COMPARE_WITH_TIMEOUT(view.model()->rowCount(), 3, 120'000);
        view.setColumnWidth(0, 100);
        view.setColumnWidth(layerTable({}).columnOf("typical_share"), 400);
        const QColor color = Theme::current().backend(document.trace().backendOf(TinyRun::Conv));
        QCOMPARE(misfit(shapesIn(view.viewport()->grab().toImage(), {color}), Qt::Horizontal, {200, 100, 20}),
                 QString());
    }

    void inferences()
    {
        const Chart chart = chartOf(u"inferences"_s, figuresOf({80, 680, 280, 480}));
        QCOMPARE(misfit(shapesIn(bodyOf(chart), {Theme::light().inference}), Qt::Vertical, {200, 800, 400, 600}),
                 QString());
    }

    void theStrip()
    {
        // So many that the bars have no room for figures.
        QList<Nanos> times;
        QList<double> lengths;
        for (Nanos number = 0; number < 40; ++number) {
            times << 30 + number * 20;
            lengths << static_cast<double>(times.last() + 120);
        }
        TimelineRig rig(convTaking(times));
        auto* strip = rig.view.findChild<InferenceStrip*>();
        const Theme& theme = Theme::current();
        const QImage image = strip->grab().toImage();
        const QRectF area = strip->barArea();
        QList<QRect> bars;
        for (int number = 0; number < 40; ++number) {
            const QRectF middle(area.left() + area.width() * (number + 0.5) / 40, area.top(), 1, area.height());
            QRect bar;
            for (const QRect& part : shapesIn(image.copy(middle.toRect()), {theme.inference, theme.neutral}))
                bar |= part;
            bars << bar;
        }
        QCOMPARE(misfit(bars, Qt::Vertical, lengths), QString());
    }

    void timeline()
    {
        const StatisticsPtr statistics = figuresOf({300, 600});
        const Chart chart =
            chartOf(u"timeline"_s, statistics, {.arrangement = Arrangement::ByLayer, .inference = InferenceId(1)});
        const QList<QColor> colors = layerColorsOf(*statistics);
        const QImage image = bodyOf(chart);
        QList<QRect> spans;
        for (const QColor& color : {colors[TinyRun::Conv], colors[TinyRun::Relu]}) {
            const QList<QRect> shapes = shapesIn(image, {color});
            QVERIFY(!shapes.isEmpty());
            spans << std::ranges::max(shapes, {}, &QRect::width);
        }
        QCOMPARE(misfit(spans, Qt::Horizontal, {600, 100}), QString());
        QVERIFY(std::abs(spans[1].left() - spans[0].right()) <= 3);
    }

    void counters()
    {
        TinyRun run;
        run.addCounter({.name = u"Load"_s, .isDelta = false, .isMean = true, .isStep = true});
        Nanos time = TinyRun::Origin;
        for (const std::uint32_t value : {100, 100, 25, 60})
            run.writer.addSample(0, std::exchange(time, time + TinyRun::Period), value);
        const QImage image = bodyOf(chartOf(u"counters"_s, computeStatistics(run.trace())));
        const QColor fill = Theme::blend(Theme::light().background, Theme::light().accent, 0.22);
        const auto boundsIn = [&](const QImage& part) {
            QRect bounds;
            for (const QRect& shape : shapesIn(part, {fill}))
                bounds |= shape;
            return bounds;
        };
        const QRect track = boundsIn(image);
        QList<QRect> steps;
        for (const int tenths : {2, 4, 8})
            steps << boundsIn(image.copy(track.left() + track.width() * tenths / 10, 0, 3, image.height()));
        QCOMPARE(misfit(steps, Qt::Vertical, {100, 25, 60}), QString());
    }

    void comparisons()
    {
        const auto figures = [](Nanos conv, Nanos relu) {
            TinyRun run;
            for (Index number = 0; number < 12; ++number) {
                const InferenceId inference = run.writer.addInference(100 + number);
                const Nanos start = TinyRun::Origin + number * TinyRun::Period;
                run.writer.assignInference(inference, NetworkId(0));
                run.writer.startInference(inference, start, 0);
                run.writer.addExecution({start, start + conv}, 0, TinyRun::workloadOf(TinyRun::Conv), inference);
                run.writer.addExecution({start + conv, start + conv + relu}, 0, TinyRun::workloadOf(TinyRun::Relu),
                                        inference);
                run.writer.finishInference(inference, start + conv + relu);
            }
            return Side{run.trace(), {}};
        };
        const ComparedPairPtr pair = pairToShow(
            compareSides(pairSides(figures(200'000, 300'000), figures(600'000, 150'000), {}))->networks.front());
        const auto bars = [](const Chart& chart) {
            QList<QRect> shapes = shapesIn(
                bodyOf(chart),
                {colorOf(ChangeStatus::Slower, Theme::light()), colorOf(ChangeStatus::Faster, Theme::light())});
            std::ranges::stable_sort(shapes, {}, &QRect::top);
            return shapes;
        };
        const QList<QRect> changes = bars(largestChangesChart(pair, {}));
        QCOMPARE(misfit(changes, Qt::Horizontal, {400, 150}), QString());
        QVERIFY(std::abs(changes[0].left() - changes[1].right()) <= 2);
        QCOMPARE(misfit(bars(medianInferencesChart(pair, {})), Qt::Horizontal, {200, 300, 600, 150}), QString());
    }
};

NNSCOPE_SUITE(TestScale)
#include "tst_scale.moc"
