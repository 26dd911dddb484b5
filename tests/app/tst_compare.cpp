// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/report.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <QTextDocument>

using namespace Qt::StringLiterals;
using namespace nnscope::test;

namespace {

constexpr const char* FastRun = "residual.23.08.bin";
constexpr const char* SlowRun = "residual-slower.23.08.bin";

CommandResult runCompareOn(const char* before, const char* after, const QStringList& options = {})
{
    return runNnscope(QStringList{u"compare"_s, dataPath(before), dataPath(after)} + options);
}

QJsonDocument comparisonOf(const char* before, const char* after, const QStringList& options = {})
{
    return QJsonDocument::fromJson(runCompareOn(before, after, options + QStringList{u"--json"_s}).output);
}

} // namespace

class TestCompare : public QObject {
    Q_OBJECT

private slots:
    void jsonHasTheLargestChangeFirst()
    {
        const QJsonArray layers = comparisonOf(FastRun, SlowRun)[u"layers"].toArray();
        QCOMPARE(layers.size(), 20);
        QCOMPARE(layers[0][u"name"].toString(), u"block1/conv_a"_s);
        QCOMPARE(layers[0][u"status"].toString(), u"slower"_s);
        QVERIFY(layers[0][u"after_ns"].toInteger() > 3 * layers[0][u"before_ns"].toInteger());
        QList<qint64> sizes;
        for (const QJsonValue layer : layers)
            sizes << std::abs(layer[u"after_ns"].toInteger() - layer[u"before_ns"].toInteger());
        QVERIFY(std::ranges::is_sorted(sizes, std::greater()));
    }

    void theSideThatLacksALayerIsNull()
    {
        int added = 0;
        const QJsonArray layers = comparisonOf("residual.20.08.bin", FastRun)[u"layers"].toArray();
        for (const QJsonValue layer : layers) {
            const bool isAdded = layer[u"status"].toString() == u"added";
            added += isAdded ? 1 : 0;
            QCOMPARE(layer[u"before_ns"].isNull(), isAdded);
            QVERIFY(layer[u"after_ns"].isDouble());
        }
        QCOMPARE(added, 6);
    }

    void textHasAHeadlineAndATable()
    {
        const CommandResult result = runCompareOn(FastRun, SlowRun);
        QCOMPARE(result.status, 0);
        QVERIFY(result.output.contains("Typical inference"));
        const QString top = QString::fromUtf8(result.output).section(u"Layer\n"_s, 1).section(u'\n', 0, 0);
        QVERIFY2(top.simplified().endsWith(u"slower block1/conv_a"), result.output);
    }

    void markdownKeepsNamesAsText()
    {
        const char* name = "odd-names.23.08.bin";
        QTextDocument document;
        document.setMarkdown(QString::fromUtf8(runCompareOn(name, name, {u"--markdown"_s, u"--all"_s}).output));
        QVERIFY(document.toHtml().contains(u"<table"));
        for (const QString& layer : {u"<b>bold</b> & \"quoted\""_s, u"a,b;c\\d"_s, u"100% {0} %s %1"_s})
            QVERIFY2(document.toPlainText().contains(layer), qPrintable(layer));
        QCOMPARE(nnscope::reportMarkdown({u"a|b *c*"_s}).mid(3).trimmed(), uR"(a\|b \*c\*)"_s);
    }

    void failOverGuardsTheMedianInference()
    {
        const double percent = comparisonOf(FastRun, SlowRun)[u"networks"][0][u"change_percent"].toDouble();
        const auto limit = [](double value) { return QStringList{u"--fail-over"_s, QString::number(value)}; };
        const CommandResult failed = runCompareOn(FastRun, SlowRun, limit(percent - 1));
        QCOMPARE(failed.status, 3);
        QVERIFY(failed.output.contains("block1/conv_a") && failed.messages.contains("over the limit"));
        QCOMPARE(runCompareOn(FastRun, SlowRun, limit(percent + 1)).status, 0);
        QCOMPARE(runCompareOn(SlowRun, FastRun, limit(0)).status, 0);
        QCOMPARE(runCompareOn(FastRun, FastRun, limit(0)).status, 0);
    }

    void aSingleInferenceIsJudgedWithAWarning()
    {
        const QJsonValue network = comparisonOf(FastRun, SlowRun)[u"networks"][0];
        const QString allButOne = QString::number(network[u"before_inferences"].toInt());
        const CommandResult result = runCompareOn(FastRun, SlowRun, {u"--warm-up"_s, allButOne, u"--fail-over=5"_s});
        QCOMPARE(result.status, 3);
        QVERIFY(result.messages.contains("noise cannot be judged"));
    }

    void networksCanBeChosen()
    {
        const char* name = "three-threads.23.08.bin";
        QCOMPARE(comparisonOf(name, name)[u"networks"].toArray().size(), 3);
        const auto chosen = [](const QJsonDocument& json) {
            const QJsonValue network = json[u"networks"][0];
            return QList<qint64>{json[u"networks"].toArray().size(), network[u"before_network"].toInteger(),
                                 network[u"after_network"].toInteger()};
        };
        QCOMPARE(chosen(comparisonOf(name, name, {u"--before-network=1"_s, u"--after-network=3"_s})),
                 (QList<qint64>{1, 1, 3}));
        QCOMPARE(chosen(comparisonOf(name, name, {u"--after-network=2"_s})), (QList<qint64>{1, 2, 2}));
        QCOMPARE(chosen(comparisonOf(FastRun, name, {u"--after-network=3"_s})), (QList<qint64>{1, 1, 3}));
        QCOMPARE(runCompareOn(name, name, {u"--after-network=4"_s}).status, 2);
    }

    void reportsJoinEitherSide()
    {
        const QJsonDocument json = comparisonOf("residual.20.08.bin", FastRun,
                                                {u"--before-report"_s, dataPath("residual.20.08.json"),
                                                 u"--after-report"_s, dataPath("residual.23.08.json")});
        QCOMPARE(json[u"layers"].toArray().size(), 20);
        QCOMPARE(runCompareOn(FastRun, FastRun, {u"--after-report"_s, dataPath("blazeface.23.08.json")}).status, 1);
    }

    void aModelMatchesByOperator()
    {
        const QStringList model{u"--model"_s, dataPath("small-int8.tflite")};
        const QJsonDocument json = comparisonOf("small-int8.23.08.bin", "small-int8.23.08.json", model);
        QCOMPARE(json[u"networks"][0][u"compared_by"].toString(), u"operator"_s);
        QList<int> operators;
        for (const QJsonValue row : json[u"layers"].toArray()) {
            for (const QJsonValue each : row[u"operators"].toArray())
                operators << each.toInt();
        }
        std::ranges::sort(operators);
        QCOMPARE(operators, (QList<int>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QVERIFY(json[u"networks"][0][u"unmatched_before_ns"].toInteger() > 0);

        const CommandResult wrong = runCompareOn("small-int8.23.08.bin", "blazeface.23.08.bin", model);
        QCOMPARE(wrong.status, 1);
        QVERIFY(wrong.messages.contains("blazeface.23.08.bin: small-int8.tflite is not the model that ran"));
        QVERIFY(runCompareOn(FastRun, SlowRun, {u"--model"_s, dataPath(FastRun)}).messages.contains("is not a model"));
    }

    void chartsAreWritten()
    {
        const auto chart = [](const QString& name) {
            return QStringList{u"--chart"_s, name, u"-o-"_s, u"--format=svg"_s};
        };
        for (const QString& name : {u"changes"_s, u"median-inferences"_s, u"graph"_s}) {
            const QByteArray svg = runCompareOn(FastRun, SlowRun, chart(name)).output;
            QVERIFY2(svg.contains("conv_a") && svg.trimmed().endsWith("</svg>"), qPrintable(name));
        }
        const QByteArray difference =
            runCompareOn("small-int8.23.08.bin", "small-int8.23.08.json",
                         chart(u"difference"_s) << u"--model"_s << dataPath("small-int8.tflite"))
                .output;
        QVERIFY(difference.contains("What makes the difference") && difference.contains("PAD + CONV_2D"));
        QVERIFY(runCompareOn(FastRun, SlowRun, chart(u"difference"_s)).messages.contains("needs the model"));
        QCOMPARE(runCompareOn(FastRun, SlowRun, chart(u"timeline"_s)).status, 2);
        QCOMPARE(runCompareOn(FastRun, SlowRun, {u"-o"_s, u"x.svg"_s}).status, 2);
    }

    void refusesWhatItCannotJudge()
    {
        QCOMPARE(runNnscope({u"compare"_s, dataPath(FastRun)}).status, 2);
        QCOMPARE(runCompareOn(FastRun, SlowRun, {u"--fail-over=x"_s}).status, 2);
        QCOMPARE(runCompareOn(FastRun, SlowRun, {u"--json"_s, u"--markdown"_s}).status, 2);
        const CommandResult empty = runCompareOn(FastRun, "timeline-off.23.08.bin", {u"--fail-over=5"_s});
        QCOMPARE(empty.status, 1);
        QVERIFY(empty.messages.contains("no complete inference"));
    }
};

NNSCOPE_SUITE(TestCompare)
#include "tst_compare.moc"
