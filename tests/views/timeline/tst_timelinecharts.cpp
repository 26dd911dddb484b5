// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
#include "model/text/format.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/export/charttable.h"
#include "views/timeline/timelinecharts.h"

#include <QSvgGenerator>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestTimelineCharts : public QObject {
    Q_OBJECT

    struct Drawing {
        QStringList texts;
        int images = 0;
        int elements = 0;
    };

    static Drawing drawnAsSvg(const Chart& chart)
    {
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        QCPPainter painter(&generator);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
        chart.paintBody(painter, chart.bodySize, true);
        painter.end();

        Drawing drawing;
        for (QXmlStreamReader reader(buffer.data()); !reader.atEnd();) {
            if (reader.readNext() != QXmlStreamReader::StartElement)
                continue;
            ++drawing.elements;
            drawing.images += reader.name() == u"image" ? 1 : 0;
            if (reader.name() == u"text")
                drawing.texts << reader.readElementText();
        }
        return drawing;
    }

private slots:
    void timelineIsShapesAndText()
    {
        const StatisticsPtr statistics = computeStatistics(TinyRun(20'000).trace());
        for (const Arrangement arrangement : {Arrangement::ByThread, Arrangement::ByLayer}) {
            const Drawing whole = drawnAsSvg(timelineChart(statistics, {.arrangement = arrangement}));
            QCOMPARE(whole.images, 0);
            QVERIFY2(whole.elements < 5000, qPrintable(QString::number(whole.elements)));
            const Drawing one =
                drawnAsSvg(timelineChart(statistics, {.arrangement = arrangement, .inference = InferenceId(41)}));
            for (const QString& text : {u"<b>conv</b> %1"_s, u"300 µs"_s, u"Inference 42"_s})
                QVERIFY2(one.texts.contains(text), qPrintable(text));
            QVERIFY(!one.texts.contains(u"Inference 43"_s));
        }
    }

    void aNetworkKeepsOnlyItsThreads()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("three-threads.23.08.bin"));
        QCOMPARE(drawnAsSvg(timelineChart(statistics, {})).texts.count(u"Executions"_s), 3);
        QCOMPARE(drawnAsSvg(timelineChart(statistics, {.network = NetworkId(1)})).texts.count(u"Executions"_s), 1);
    }

    void inferencesHaveAxesAndTheTypicalOne()
    {
        TinyRun run(4);
        run.infer(600'000);
        const Chart chart = inferencesChart(computeStatistics(run.trace()), {});
        QVERIFY2(chart.subtitle.contains(u"typical inference, 420 µs"), qPrintable(chart.subtitle));
        const QStringList texts = drawnAsSvg(chart).texts;
        QCOMPARE(texts.count(u"420 µs"_s), 4);
        QVERIFY(texts.contains(u"720 µs"_s) && texts.contains(u"Duration"_s) && texts.contains(u"5"_s));
        QCOMPARE(chart.legend.back().label, u"Warm-up"_s);

        const TimeRange last{TinyRun::Origin + 3 * TinyRun::Period, run.next};
        QCOMPARE(drawnAsSvg(inferencesChart(computeStatistics(run.trace()), {.range = last})).texts.count(u"420 µs"_s),
                 1);
    }

    void countersAreNamed()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("live-counters.23.08.bin"));
        const QStringList texts = drawnAsSvg(countersChart(statistics, {})).texts;
        QVERIFY(texts.contains(u"Inferences run"_s));
        QVERIFY(!texts.contains(u"Executions"_s));
    }

    void nothingToDrawIsAnError()
    {
        const StatisticsPtr empty = computeStatistics(TinyRun().trace());
        QVERIFY_THROWS_EXCEPTION(Error, timelineChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error, inferencesChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error, countersChart(empty, {}));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 timelineChart(computeStatistics(TinyRun(1).trace()), {.range = TimeRange{0, 5}}));
    }

    void theViewOffersWhatIsOnScreen()
    {
        TimelineRig rig(TinyRun(5).trace());
        const TimeRange range{TinyRun::Origin + 1000, TinyRun::Origin + 9000};
        rig.view.setVisibleRange(range);
        rig.view.setArrangement(Arrangement::ByLayer);
        const ChartOffer offer = rig.view.charts().front();
        QCOMPARE(offer.currentOptions().range, range);
        QCOMPARE(offer.currentOptions().arrangement, Arrangement::ByLayer);
        QCOMPARE(makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {}).title, u"Timeline"_s);
    }
};

NNSCOPE_SUITE(TestTimelineCharts)
#include "tst_timelinecharts.moc"
