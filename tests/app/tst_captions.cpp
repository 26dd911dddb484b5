// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// A chart must stand alone in a report.
class TestCaptions : public QObject {
    Q_OBJECT

    static QString wordsOf(const QStringList& arguments)
    {
        const CommandResult result =
            runNnscope(QStringList{u"export"_s, u"--format=svg"_s, u"-o"_s, u"-"_s} + arguments);
        const QStringList texts = QStringList{QString::fromUtf8(result.messages)} + textsOfSvg(result.output);
        return texts.join(u' ').simplified();
    }

private slots:
    void eachNamesItsFileNetworkAndCoverage()
    {
        for (const char* chart : {"timeline", "graph", "layers", "latency", "inferences", "histogram"}) {
            const QString words = wordsOf(
                {dataPath("three-threads.23.08.bin"), u"--network=2"_s, u"--chart"_s, QString::fromLatin1(chart)});
            QVERIFY2(words.contains(u"three-threads.23.08.bin · Arm NN 23.08 · Network 2 (20 layers)")
                         && !words.contains(u"Network 1") && words.contains(u"1 warm-up left out"),
                     qPrintable(words));
        }
    }

    void kindsKernelsAndLatencyHoldTheirFigures()
    {
        const auto chart = [](const QString& name) {
            return wordsOf({dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json"),
                            u"--chart"_s, name});
        };
        const QString kinds = chart(u"kinds"_s);
        QVERIFY2(kinds.contains(u"244 ms · 74.3% · 21 layers") && kinds.contains(u"aarch64.bin + blazeface"),
                 qPrintable(kinds));
        QVERIFY(chart(u"kernels"_s).contains(u"Outside kernels"));
        const QString latency = chart(u"latency"_s);
        QVERIFY2(latency.contains(u"p99 335 ms p95 335 ms Median 333 ms"), qPrintable(latency));
        QVERIFY(wordsOf({dataPath("cases/stats-table-only.txt"), u"--chart=kinds"_s}).contains(u"as totals"));
    }

    void titlesStateTheFinding()
    {
        const std::pair<QString, QString> titles[]{{u"layers"_s, u"Conv2D 2 + ReLU takes 17.7% of the layers' time"_s},
                                                   {u"kinds"_s, u"Convolution2d takes 74.3% of the layers' time"_s},
                                                   {u"efficiency"_s, u"Conv2D 17 could save an estimated"_s}};
        for (const auto& [chart, title] : titles) {
            const QString words = wordsOf({dataPath("blazeface-neon.23.08-aarch64.bin"),
                                           dataPath("blazeface-neon.23.08-aarch64.json"), u"--chart"_s, chart});
            QVERIFY2(words.contains(title), qPrintable(words));
        }
        // None of its inferences is complete.
        const QString words = wordsOf({dataPath("async.23.08.bin"), u"--chart=layers"_s});
        QVERIFY2(words.contains(u"Time by layer") && !words.contains(u" takes "), qPrintable(words));
    }

    void aLayerCanBeGivenByEitherName()
    {
        for (const char* name : {"Conv2D 2 + ReLU", "fused-Activation:RELU:0:3-into-Conv2D:0:2"}) {
            const QString words = wordsOf({dataPath("blazeface-neon.23.08-aarch64.bin"), u"--chart=histogram"_s,
                                           u"--layer"_s, QString::fromLatin1(name)});
            QVERIFY2(words.contains(u"Durations of Conv2D 2 + ReLU"), qPrintable(words));
        }
        QVERIFY(wordsOf({dataPath("three-threads.23.08.bin"), u"--chart=histogram"_s, u"--layer=scores"_s})
                    .contains(u"3 layers are named"));
    }
};

NNSCOPE_SUITE(TestCaptions)
#include "tst_captions.moc"
