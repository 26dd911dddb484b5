// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/statistics.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// A report as loggers frame it, and as people cut it out.
class TestPastes : public QObject {
    Q_OBJECT

    static QByteArray fileNamed(const char* name) { return readFile(dataPath(name)); }

    static QStringList contentOf(const QByteArray& text)
    {
        const TracePtr trace = readText(text);
        QStringList content = problemKinds(*trace) << trace->run.version;
        for (const Network& network : trace->networks)
            content << u"%1 in %2, load %3"_s.arg(network.tally.count)
                           .arg(network.tally.total)
                           .arg(network.loadTime.value_or(0));
        for (const LayerId layer : trace->layers.ids())
            content << trace->layers[layer].name + u' ' + trace->layers[layer].backend
                    + QString::number(trace->tallyOf(layer).total);
        for (const FallbackNote& note : trace->run.fallbacks)
            content << note.layerType + note.reason;
        return content;
    }

    /// `@` in the frame is the line, `#` its number, and `^` a month that changes on the way.
    static QByteArray framed(const QByteArray& text, const QByteArray& frame)
    {
        QByteArray result;
        int number = 990;
        for (const QByteArray& line : text.chopped(1).split('\n')) {
            ++number;
            result += QByteArray(frame)
                          .replace('#', QByteArray::number(number).rightJustified(frame.contains(" #") ? 4 : 0))
                          .replace('^', number < 1000 ? "Mar" : "Apr")
                          .replace('@', line)
                + '\n';
        }
        return result;
    }

private slots:
    void aFrameChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("frame");
        QTest::newRow("logcat threadtime") << QByteArray("03-14 09:26:53.#  4101  4101 D armnn   : @");
        QTest::newRow("logcat brief") << QByteArray("D/armnn   ( 4101): @");
        QTest::newRow("logcat process") << QByteArray("D( 4101) @  (armnn)");
        QTest::newRow("logcat long") << QByteArray("[ 03-14 09:26:53.#  4101: 4101 D/armnn ]\n@\n");
        QTest::newRow("Android Studio") << QByteArray(
            "2025-03-14 09:26:53.# 4101-4101  armnn      com.example.app    D  @");
        QTest::newRow("CI") << QByteArray("2025-03-14T09:26:53.#Z @");
        QTest::newRow("journal") << QByteArray("^ 14 09:26:53 board app[41]: @");
        QTest::newRow("dmesg") << QByteArray("[ #.123456] @");
        QTest::newRow("docker compose") << QByteArray("worker-1  | @");
        QTest::newRow("CTest") << QByteArray("7: @");
        QTest::newRow("numbered") << QByteArray(" #\t@");
        QTest::newRow("two at once") << QByteArray("> [09:26:#] 7: @");
    }

    void aFrameChangesNothing()
    {
        QFETCH(const QByteArray, frame);
        for (const char* name :
             {"neon-fallback.23.08-aarch64.log", "residual-tables.23.08.txt", "cases/stats-table-only.txt",
              "cases/delegate-partitions.log", "cases/log-only-times.log"})
            QCOMPARE(contentOf(framed(fileNamed(name), frame)), contentOf(fileNamed(name)));
    }

    void theSameRunInEveryWrapping_data()
    {
        QTest::addColumn<QStringList>("problems");
        for (const char* name :
             {"prefix-ci-json.log", "prefix-logcat-json.log", "prefix-logcat-table.log", "fenced-table.md"})
            QTest::newRow(name) << QStringList();
        QTest::newRow("excerpt-no-root-key.txt") << QStringList{u"report-excerpt"_s};
    }

    void theSameRunInEveryWrapping()
    {
        const StatisticsPtr figures =
            computeStatistics(loadTrace(QByteArray("cases/").append(QTest::currentDataTag()).constData()));
        QTEST(problemKinds(*figures->trace), "problems");
        QCOMPARE(figures->trace->layers.size(), 3U);
        QCOMPARE(figures->networks[0].time.count, 2);
        QCOMPARE(figures->networks[0].time.median, 1'006'000);
        QCOMPARE(figures->layers[layerNamed(*figures->trace, "stem")].time.median, 600'000);
    }

    void anotherProcesssLinesAreNoRows()
    {
        QByteArray text = fileNamed("cases/prefix-logcat-table.log");
        const QStringList clean = contentOf(text);
        text.insert(text.indexOf("03-14 09:26:53.005"),
                    "03-14 09:26:53.005 9 9 D other : x_Execute 1.000000 5000902.000000 5000903.000000 CpuAcc\n");
        QCOMPARE(contentOf(text), QStringList{u"report-interleaved-text"_s} + clean);
    }

    void aFrameOnTheFirstLineAloneIsNone()
    {
        const QByteArray table = fileNamed("residual-tables.23.08.txt");
        QCOMPARE(contentOf("I0314 09:26:53.1 main.cc:41] " + table), contentOf(table));
    }

    void layersAloneGetNoInferenceTimes()
    {
        const QByteArray text = fileNamed("cases/excerpt-layers-only.txt");
        const StatisticsPtr figures = computeStatistics(readText(text));
        QCOMPARE(problemKinds(*figures->trace), QStringList{u"report-excerpt"_s});
        QCOMPARE(figures->networks[0].time.count, 0);
        QCOMPARE(figures->layers[layerNamed(*figures->trace, "stem")].time.total, 1'200'000);
        QCOMPARE(figures->layers[layerNamed(*figures->trace, "squash")].time.total, 200'000);
        QCOMPARE(contentOf(framed(text, "7: @")), contentOf(text));
    }

    void anExcerptFromAnyLineHasOnlyTrueFigures_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("json") << fileNamed("cases/prefix-ci-json.log");
        QTest::newRow("table") << fileNamed("cases/prefix-logcat-table.log");
        QTest::newRow("fenced") << fileNamed("cases/fenced-table.md");
    }

    void anExcerptFromAnyLineHasOnlyTrueFigures()
    {
        QFETCH(const QByteArray, text);
        const QMap<QString, Nanos> fastest{{u"stem"_s, 600'000}, {u"squash"_s, 100'000}, {u"head"_s, 300'000}};
        const qsizetype last = text.lastIndexOf('\n', text.lastIndexOf("_Execute"));
        for (qsizetype from = 0; (from = text.indexOf('\n', from) + 1) <= last + 1;) {
            const TracePtr trace = readText(text.sliced(from));
            QVERIFY2(trace && trace->networks.size() == 1 && !trace->layers.empty(), text.sliced(from).left(200));
            QVERIFY(trace->layers.size() == 3 || problemKinds(*trace).contains(u"report-excerpt"));
            for (const LayerId layer : trace->layers.ids())
                QCOMPARE(trace->tallyOf(layer).min, fastest.value(trace->layers[layer].name));
            QVERIFY(trace->networks[0].tally.count == 0 || trace->networks[0].tally.min >= 1'004'000);
        }
    }

    void theEndOfAnEarlierPrintAddsNothing()
    {
        const QByteArray text = fileNamed("cases/two-iterations.json");
        QCOMPARE(contentOf(text.sliced(text.indexOf("\"squash")) + text), contentOf(text));
    }
};

NNSCOPE_SUITE(TestPastes)
#include "tst_pastes.moc"
