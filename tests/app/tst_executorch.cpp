// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "model/formats/clockrate.h"
#include "tests/app/windowtest.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QtWidgets>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestExecuTorch : public WindowTest {
    Q_OBJECT

    const QStringList m_files = executorchFiles(u"mobile.xnnpack-int8"_s);

    static QString folderOfRuns(const QTemporaryDir& parent, const QString& name, Nanos convolution)
    {
        const QDir folder(parent.filePath(name));
        folder.mkpath(u"."_s);
        for (int run = 0; run < 6; ++run) {
            writeFile(
                folder.filePath(u"run-%1.etdp"_s.arg(run)), DumpWriter::of([&](DumpWriter& dump) {
                    dump.call({{"Convolution (NHWC, F32) GEMM #1", convolution + 1000 * run}}, convolution + 20'000);
                    dump.kernel("mean", 100'000 + 100 * run);
                }));
        }
        return folder.path();
    }

private slots:
    void summaryHasModulesAndBlocks()
    {
        const CommandResult result = runNnscope(QStringList{u"summary"_s, u"--json"_s} + m_files);
        QCOMPARE(result.messages, "");
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QCOMPARE(json[u"runtime"], u"executorch"_s);
        const QJsonValue layer = json[u"networks"][0][u"layers"][3];
        QCOMPARE(layer[u"module"], u"f.0.0"_s);
        QCOMPARE(layer[u"block"], u"f.0"_s);
        QCOMPARE(layer[u"operators"], QJsonArray({2, 3}));
        QCOMPARE(layer[u"operators_inferred"], true);
    }

    void exportsMarkOnlyTheStepsAsEstimates()
    {
        const auto exported = [&](const QString& data) {
            return runNnscope({u"export"_s, u"--data"_s, data, u"-o"_s, u"-"_s, m_files[0]}).output;
        };
        constexpr int Steps = 12 * 30;
        QCOMPARE(exported(u"trace"_s).count("\"estimated\":true"), Steps);
        const QStringList rows = QString::fromUtf8(exported(u"executions"_s)).split(u"\r\n"_s);
        QCOMPARE(rows.filter(QRegularExpression(u",1,[01]$"_s)).size(), Steps);
    }

    void aChartSaysWhatIsAssumed()
    {
        const CommandResult chart =
            runNnscope({u"export"_s, u"--chart=blocks"_s, u"--format=svg"_s, u"-o"_s, u"-"_s, m_files[0]});
        QVERIFY2(chart.output.contains("nanoseconds assumed"), chart.messages);
    }

    void theGateAndTheTrendWork()
    {
        const QTemporaryDir parent;
        const QString before = folderOfRuns(parent, u"before"_s, 1'000'000);
        const auto gate = [&](const QString& after) {
            return runNnscope({u"compare"_s, u"--fail-over=10"_s, u"--fail-layer-over=20"_s, before, after});
        };
        QCOMPARE(gate(folderOfRuns(parent, u"same"_s, 1'001'000)).status, 0);
        const QString slower = folderOfRuns(parent, u"slower"_s, 1'500'000);
        QCOMPARE(gate(slower).status, 3);
        const CommandResult trend = runNnscope({u"trend"_s, before, slower});
        QVERIFY2(trend.output.contains("Convolution GEMM #1"), trend.output);
    }

    void aFolderOfUnlikeRunsSaysWhichIsShown()
    {
        const QByteArray messages = runNnscope({u"summary"_s, QFileInfo(m_files[0]).path()}).messages;
        QVERIFY2(messages.contains("This is mobile.portable.etdp. The folder also has 2 runs unlike it."), messages);
    }

    void theClockRateIsAnOption()
    {
        const auto typicalAt = [&](const QString& rate) {
            const QByteArray json =
                runNnscope({u"summary"_s, u"--json"_s, u"--clock-rate"_s, rate, u"-"_s}, readFile(m_files[0])).output;
            return QJsonDocument::fromJson(json)[u"networks"][0][u"typical_ns"].toDouble();
        };
        QVERIFY(std::abs(typicalAt(u"100MHz"_s) / typicalAt(u"1GHz"_s) - 10) < 1e-6);
        QCOMPARE(runNnscope({u"summary"_s, u"--clock-rate=400"_s, m_files[0]}).status, 2);
        QVERIFY(runNnscope({u"summary"_s, u"--clock-rate=1GHz"_s, dataPath(SsdSample)})
                    .messages.contains("does not apply"));
    }

    void theClockRateCanBeGivenInTheWindow()
    {
        const auto forget = qScopeGuard([] { giveClockRate(0); });
        m_window->openFiles(m_files);
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"nanoseconds assumed") && showsText(u"193 ms"), Patience);
        actionNamed(u"Clock Rate…")->trigger();
        auto* field = m_window->findChild<QDialog*>()->findChild<QLineEdit*>();
        QTest::keyClicks(field, u"500"_s);
        QTest::keyClick(field, Qt::Key_Return);
        QVERIFY(showsText(u"such as 400MHz"));
        QTest::keyClicks(field, u" MHz"_s);
        QTest::keyClick(field, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"cycles at 500 MHz") && showsText(u"386 ms"), Patience);
        QVERIFY(!showsText(u"Reloaded"));
        QCOMPARE(trace().layers[3].module, u"f.0.0"_s);
    }
};

NNSCOPE_SUITE(TestExecuTorch)
#include "tst_executorch.moc"
