// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/model/runtimes/literttext.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestFailedRuns : public QObject {
    Q_OBJECT

private slots:
    void theRuntimeSaysWhy_data()
    {
        QTest::addColumn<QByteArray>("log");
        QTest::addColumn<QString>("cause");
        QTest::newRow("parser") << readFile(dataPath("cases/parser-refused-operator.log")) << u"CUMSUM"_s;
        QTest::newRow("no such backend") << QByteArray(
            "Info: ArmNN v33.0.0\nFatal: The list of preferred devices contains invalid backend IDs: Npu\n")
                                         << u"invalid backend IDs: Npu"_s;
        QTest::newRow("crash") << QByteArray("Info: ArmNN v33.0.0\nInfo: Initialization time: 3.61 ms.\n"
                                             "Illegal instruction (core dumped)\n")
                               << u"Illegal instruction"_s;
        QTest::newRow("LiteRT") << QByteArray("INFO: STARTING!\nERROR: Encountered unresolved custom op: Mine.\n"
                                              "ERROR: Node number 2 (Mine) failed to prepare.\n"
                                              "ERROR: Benchmarking failed.\n")
                                << u"unresolved custom op: Mine"_s;
        QTest::newRow("ONNX Runtime") << QByteArray(
            "Fail: [ONNXRuntimeError] : 9 : NOT_IMPLEMENTED : Could not find an implementation for Erf\n")
                                      << u"implementation for Erf"_s;
    }

    void theRuntimeSaysWhy()
    {
        QFETCH(const QByteArray, log);
        QFETCH(const QString, cause);
        const QString refusal = refusalOf([&] { readContents({log}); });
        QVERIFY2(refusal.contains(u"a run that failed") && refusal.contains(cause), qPrintable(refusal));
        QVERIFY2(!refusal.contains(u"IDs: CpuRef"), qPrintable(refusal));
    }

    void whatRanBeforeAFailureIsKept()
    {
        const QByteArray good = readFile(dataPath("cases/log-only-times.log"));
        const TracePtr trace = readContents({good + "Fatal: An error occurred attempting to execute a workload\n"});
        QVERIFY(problemKinds(*trace).contains(u"run-failed"));
        QCOMPARE(trace->networks[0].tally, readContents({good})->networks[0].tally);
    }

    void goodRunsAreNotCalledFailed()
    {
        const QByteArray harmless = "Fatal: The list of preferred devices contains invalid backend IDs: CpuRef\n"
                                    "ERROR: Following operations are not supported by GPU delegate:\n";
        for (const char* name : {"cases/log-only-times.log", "cases/log-only-connection-refused.log",
                                 "cases/fallback-gpu-to-cpuacc.log", "litert/partitions-delegate.23.08.log"})
            QVERIFY2(!problemKinds(*readContents({harmless + readFile(dataPath(name))})).contains(u"run-failed"), name);
    }
};

NNSCOPE_SUITE(TestFailedRuns)
#include "tst_failedruns.moc"
