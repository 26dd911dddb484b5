// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope::test;

namespace {

QJsonObject summaryOf(const char* name, const QStringList& options = {})
{
    return QJsonDocument::fromJson(runNnscope(QStringList{u"summary"_s, dataPath(name), u"--json"_s} + options).output)
        .object();
}

QStringList valuesOf(const QJsonValue& list, const QString& key)
{
    QStringList values;
    for (const auto& item : list.toArray())
        values << item.toObject()[key].toString();
    return values;
}

/// Where `actual` departs from `expected`, whose keys it must have at least.
QStringList departures(const QJsonValue& actual, const QJsonValue& expected, const QString& path)
{
    QStringList found;
    if (expected.isObject()) {
        for (const QString& key : expected.toObject().keys()) {
            if (key != u"event")
                found += departures(actual[key], expected[key], path + u'.' + key);
        }
    } else if (expected.isArray() && actual.isArray() && actual.toArray().size() == expected.toArray().size()) {
        for (qsizetype position = 0; position < expected.toArray().size(); ++position)
            found += departures(actual[position], expected[position], path + u"[%1]"_s.arg(position));
    } else if (actual != expected) {
        found << u"%1 is %2, not %3"_s.arg(path, actual.toVariant().toString(), expected.toVariant().toString());
    }
    return found;
}

} // namespace

class TestSummary : public QObject {
    Q_OBJECT

private slots:
    void givesTheExpectedFigures_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& file : QDir(dataPath("expected")).entryList(QDir::Files))
            QTest::newRow(qPrintable(file)) << file.chopped(5);
    }

    void givesTheExpectedFigures()
    {
        QFETCH(QString, name);
        const CommandResult result = runNnscope({u"summary"_s, dataPath(name), u"--json"_s});
        QVERIFY2(result.status == 0, result.messages);
        const QJsonObject expected =
            QJsonDocument::fromJson(readFile(dataPath(u"expected/%1.json"_s.arg(name)))).object();
        QVERIFY(expected.contains(u"networks"));
        const QStringList found = departures(QJsonDocument::fromJson(result.output).object(), expected, {});
        QVERIFY2(found.isEmpty(), qPrintable(found.mid(0, 5).join(u'\n')));
    }

    void namesBackends()
    {
        const QJsonValue layers = QJsonValue(summaryOf("neon-fallback.23.08-aarch64.bin"))[u"networks"][0][u"layers"];
        const QStringList names = valuesOf(layers, u"name"_s);
        const QStringList backends = valuesOf(layers, u"backend"_s);
        QCOMPARE(backends.value(names.indexOf(u"block1/ceil"_s)), u"CpuRef"_s);
        QCOMPARE(backends.value(names.indexOf(u"block0/conv_b"_s)), u"CpuAcc"_s);
    }

    void namesCounters()
    {
        const QStringList names = valuesOf(summaryOf("live-counters.23.08.bin")[u"counters"], u"name"_s);
        QCOMPARE(names.size(), 5);
        QCOMPARE(names.last(), u"Inferences run"_s);
    }

    void listsProblemsAndWarnsOfThem()
    {
        QCOMPARE(summaryOf("residual.23.08.bin")[u"problems"].toArray().size(), 0);
        for (const char* name : {"lost-packets.23.08.bin", "timeline-off.23.08.bin", "late-activation.23.08.bin"}) {
            const CommandResult result = runNnscope({u"summary"_s, dataPath(name), u"--json"_s});
            const QJsonValue problem = QJsonDocument::fromJson(result.output)[u"problems"][0];
            QVERIFY2(!problem[u"kind"].toString().isEmpty(), name);
            QVERIFY(problem[u"count"].toInteger() > 0);
            QVERIFY(result.messages.contains(problem[u"message"].toString().toUtf8()));
        }
    }

    void warmUpChangesOnlyTheCoveredFigures()
    {
        const char* name = "neon-fallback.23.08-aarch64.bin";
        const QJsonValue usual = QJsonValue(summaryOf(name))[u"networks"][0];
        const QJsonValue three = QJsonValue(summaryOf(name, {u"--warm-up"_s, u"3"_s}))[u"networks"][0];
        QCOMPARE(usual[u"inferences"], three[u"inferences"]);
        QCOMPARE(usual[u"covered"][u"count"].toInt(), 9);
        QCOMPARE(three[u"covered"][u"count"].toInt(), 7);
        QVERIFY(usual[u"covered"][u"max_ns"].toInteger() * 5 < usual[u"inferences"][u"max_ns"].toInteger());
    }

    void aReportHasKindsAndNoGuids()
    {
        const QJsonValue network = QJsonValue(summaryOf("residual.20.08.json"))[u"networks"][0];
        QVERIFY(network[u"guid"].isUndefined());
        QCOMPARE(valuesOf(network[u"layers"], u"kind"_s).count(u"Convolution2d"_s), 6);
        QStringList names = valuesOf(network[u"layers"], u"display_name"_s);
        QCOMPARE(names.removeDuplicates(), 0);
    }

    void textLeadsWithTheCostliestLayerAndEndsWithFindings()
    {
        const CommandResult result = runNnscope({u"summary"_s, dataPath("residual-slower.23.08.bin"), u"--top=2"_s});
        QCOMPARE(result.status, 0);
        const QString text = QString::fromUtf8(result.output);
        const QStringList rows = text.section(u"Layer\n"_s, 1).split(u'\n');
        QVERIFY2(rows.value(0).endsWith(u"block1/conv_a"), result.output);
        QVERIFY(rows.value(2).contains(u"more layers"));
        QVERIFY(text.contains(u"warm-up left out"));
        QVERIFY(text.section(u"\nFindings\n"_s, 1).contains(u"reference-backend"));
    }

    void textLabelsEstimates()
    {
        QVERIFY(runNnscope({u"summary"_s, dataPath("async.23.08.bin")}).output.contains("estimated"));
        QVERIFY(!runNnscope({u"summary"_s, dataPath("residual.23.08.bin")}).output.contains("estimated"));
    }

    void gpuTimeGoesToTheKernels()
    {
        const QByteArray report = R"({
"ArmNN": {
"inference_measurements_#1": { "type": "Event",
  "Wall clock time_#1": { "type": "Measurement", "raw": [ 61000.0 ], "unit": "us" },
  "Execute_#2": { "type": "Event",
    "Wall clock time_#2": { "type": "Measurement", "raw": [ 60900.0 ], "unit": "us" },
    "ClConvolution2dWorkload_Execute_#3": { "type": "Event",
      "OpenClKernelTimer/0: gemm GWS[1,2,3]_#3": { "type": "Measurement", "raw": [ 59500.0 ], "unit": "us" },
      "Wall clock time_#3": { "type": "Measurement", "raw": [ 250.0 ], "unit": "us" } },
    "CopyMemGeneric_Execute_#4": { "type": "Event",
      "Wall clock time_#4": { "type": "Measurement", "raw": [ 60100.0 ], "unit": "us" },
      "Synchronize buffers_#5": { "type": "Event",
        "Wall clock time_#5": { "type": "Measurement", "raw": [ 60000.0 ], "unit": "us" } } } } } }
}
)";
        const QString text = QString::fromUtf8(runNnscope({u"summary"_s, u"-"_s}, report).output);
        const QString top = text.section(u"Layer\n"_s, 1).section(u'\n', 0, 0);
        QVERIFY2(top.contains(u"59.5 ms") && top.contains(u"Convolution2d"), qPrintable(text));
        QVERIFY(text.section(u"Waiting for the GPU"_s, 1).trimmed().startsWith(u"60.0 ms"));
        QVERIFY(!text.contains(u"Moving data"));
    }

    void refusesWrongUse()
    {
        QCOMPARE(runNnscope({u"summary"_s}).status, 2);
        QCOMPARE(runNnscope({u"summary"_s, dataPath("residual.23.08.bin"), u"--top=x"_s}).status, 2);
        const CommandResult missing = runNnscope({u"summary"_s, dataPath("absent.bin")});
        QCOMPARE(missing.status, 1);
        QVERIFY(missing.output.isEmpty());
        QVERIFY(missing.messages.contains("absent.bin"));
    }
};

NNSCOPE_SUITE(TestSummary)
#include "tst_summary.moc"
