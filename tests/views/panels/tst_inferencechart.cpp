// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/againsttypical.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/views/panels/smallrun.h"
#include "views/charts/inferencechart.h"
#include "views/export/chartwriter.h"

#include <QTemporaryDir>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestInferenceChart : public QObject {
    Q_OBJECT

    /// The fifth inference stalls for 800 µs in the convolution.
    static StatisticsPtr runWithAStall()
    {
        SmallRun run;
        for (const Nanos conv : {500, 200, 200, 200, 1000, 200})
            run.addInference(conv, 40, 60);
        return computeStatistics(run.writer.snapshot());
    }

    static QStringList textsAt(const Chart& chart, QSize size)
    {
        const QTemporaryDir folder;
        writeChart(chart, {.size = size}, folder.filePath(u"a.svg"_s));
        return textsOfSvg(readFile(folder.filePath(u"a.svg"_s)));
    }

private slots:
    void theTypicalSideIsMeansEndToEnd()
    {
        const AgainstTypical pair = againstTypical(*runWithAStall(), InferenceId(4));
        QList<Nanos> ends;
        for (const InferenceSpans::Span& span : pair.typical.spans)
            ends << span.time.end;
        QCOMPARE(ends, (QList<Nanos>{1000, 201'000, 241'000, 301'000}));
        QVERIFY(!pair.isEndToEnd);
        QCOMPARE(pair.own.spans.front().time.begin, 100'000);
        QCOMPARE(pair.difference.rows.front().layer, SmallRun::Conv);
        QVERIFY(pair.statuses.front() == ChangeStatus::Slower);
        QCOMPARE(std::ranges::count(pair.statuses, ChangeStatus::Same), 3);
    }

    void itShowsTheSlowestUnlessToldOtherwise()
    {
        const StatisticsPtr statistics = runWithAStall();
        const QString slowest = textsAt(inferenceChart(statistics, {}), {1200, 400}).join(u'|');
        QVERIFY2(
            slowest.contains(u"Inference 5 took 1.20 ms against the typical 401 µs, with 800 µs more in body/a/conv"),
            qPrintable(slowest));
        QVERIFY(textsAt(inferenceChart(statistics, {.inference = InferenceId(1)}), {1200, 400})
                    .contains(u"Inference 2 took 401 µs against the typical 401 µs"));
    }

    void whenNarrowItStillSaysWhatTheSidesAre()
    {
        const QStringList texts = textsAt(inferenceChart(runWithAStall(), {}), {320, 360});
        QVERIFY2(!texts.filter(u"Typical: 401 µs"_s).filter(u"means"_s).isEmpty(), qPrintable(texts.join(u'|')));
        QVERIFY(texts.contains(u"Inference 5: 1.20 ms") && !texts.filter(u"conv"_s).isEmpty());
    }

    void itRefusesWhatCannotBeCompared()
    {
        SmallRun run;
        run.addInference(1, 1, 1);
        QVERIFY(refusalOf([&] { inferenceChart(computeStatistics(run.writer.snapshot()), {}); }).contains(u"only one"));
        QVERIFY(refusalOf([] {
                    inferenceChart(computeStatistics(loadTrace("async.23.08.bin")), {});
                }).contains(u"no typical inference"));
    }
};

NNSCOPE_SUITE(TestInferenceChart)
#include "tst_inferencechart.moc"
