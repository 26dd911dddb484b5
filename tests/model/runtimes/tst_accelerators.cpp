// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/comparison.h"
#include "model/analysis/parts.h"
#include "model/analysis/provenance.h"
#include "model/report/figuretext.h"
#include "model/report/summaryjson.h"
#include "model/text/format.h"
#include "tests/model/runtimes/literttext.h"
#include "tests/support/onnxwriter.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// Where a run's time went, and what its log says of the whole inference.
class TestAccelerators : public QObject {
    Q_OBJECT

    static QByteArray text(const QByteArray& name)
    {
        return readFile(dataPath(("cases/accelerators/" + name).constData()));
    }
    static StatisticsPtr figuresOf(const QByteArrayList& contents) { return computeStatistics(readContents(contents)); }

    static QString kindsFound(const QByteArray& content)
    {
        QStringList kinds;
        for (const Finding& finding : findingsOf(*figuresOf({content})))
            kinds << keyOf(finding.kind);
        return kinds.join(u' ');
    }

    static QString messageOf(const QByteArray& content, FindingKind kind)
    {
        return findingOfKind(*figuresOf({content}), kind).value_or(Finding()).message();
    }

    static QString processorsIn(const QByteArray& content)
    {
        QStringList parts;
        for (const TimePart& part : processorsOf(*figuresOf({content}), NetworkId(0)))
            parts << part.name + u' ' + formatDuration(part.time);
        return parts.join(u", ");
    }

    static QString checked(const QByteArray& content)
    {
        return describeChecks(*figuresOf({content})).section(u"Not checked"_s, 0, 0);
    }

    static Verdict::Kind verdictOn(const QByteArray& before, const QByteArray& after)
    {
        return compareSides(pairSides({readContents({before})}, {readContents({after})}, {}))->verdict.kind;
    }

    /// A product of each length, with so many tokens.
    static QByteArray profileOfSteps(const std::vector<std::pair<std::int64_t, std::int64_t>>& steps)
    {
        OnnxProfileWriter writer;
        for (std::int64_t past = 64; const auto& [tokens, length] : steps) {
            writer.addRun({{"mask", "Cast", 1, "CPUExecutionProvider", {{1, ++past}}, {{1, past}}},
                           {"product", "MatMul", length, "CPUExecutionProvider", {{1, tokens, 8}}, {{1, tokens, 8}}}});
        }
        return writer.take() + OnnxProfileWriter::End;
    }

private slots:
    void eachCaseGivesItsAnswer_data()
    {
        QTest::addColumn<QString>("typical");
        QTest::addColumn<QString>("processors");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("says");
        QTest::addColumn<QString>("neverSays");
        const auto row = [](const char* name, const char* typical, const char* processors, const char* kinds,
                            const char* says = "", const char* neverSays = "newer") {
            QTest::newRow(name) << QString::fromUtf8(typical) << QString::fromUtf8(processors)
                                << QString::fromUtf8(kinds) << QString::fromUtf8(says) << QString::fromUtf8(neverSays);
        };
        row("slow-first-inference.log", "20.0 ms", "NPU 20.0 ms", "warm-up",
            "took 9.00 s, 450 times the typical 20.0 ms");
        row("delegate-took-nothing.log", "13.0 ms", "CPU 13.0 ms", "not-delegated",
            "NNAPI delegate was applied and took nothing, so all 13.0 ms ran on the CPU", "Replace");
        row("npu-then-xnnpack.log", "87.0 ms", "CPU 85.0 ms, NPU 2.00 ms", "not-delegated",
            "on the CPU, in XNNPACK: 85.0 ms", "Replace");
        row("tensorrt-to-cuda.json", "1.02 ms", "GPU 1.00 ms", "gpu-times-missing fallback",
            "from TensorrtExecutionProvider to CUDAExecutionProvider. That costs 400 µs", "copy");
        row("gpu-kernel-rows.log", "10.0 ms", "GPU 2.00 ms", "overhead warm-up",
            "(8.00 ms) lies outside the GPU's kernels");
        row("gpu-delegate.litert.txt", "40.0 ms", "GPU 6.00 ms", "overhead hot-spot", "may inflate the wall clock",
            "Switch on");
        row("webgpu.json", "5.61 ms", "GPU 5.10 ms", "");
        row("compiled-provider-load.json", "908 µs", "GPU 900 µs", "slow-load", "trt_engine_cache_enable",
            "optimized_model_filepath");
        row("shapes-change.json", "2.01 ms", "CPU 2.00 ms", "input-size",
            "1×64×256 in inference 1, which took 40.0 ms, and 1×1×256 in 9");
        row("flex-is-no-accelerator.log", "12.5 ms", "CPU 12.5 ms", "");
        row("gpu-refusal-ignored.log", "10.0 ms", "CPU 8.00 ms, GPU 2.00 ms", "not-delegated",
            "200 µs in 1 operator. The other 7.80 ms in 3 operators merely stayed behind", "TANH");
        row("already-at-the-ends.log", "10.0 ms", "NPU 8.00 ms, CPU 2.00 ms", "not-delegated", "already runs last",
            "move");
        row("stall-in-totals.log", "60.0 ms", "NPU 60.0 ms", "jitter", "took 1.04 s. Without it the mean is 40.0 ms");
        row("tight-before.log", "40.0 ms", "CPU 40.0 ms", "");
        row("times-of-another-run.md", "40.0 ms", "CPU 40.0 ms", "");
        row("no-banners.log", "40.0 ms", "CPU 40.0 ms", "");
        row("use-profiler.log", "1.05 ms", "CPU 1.00 ms", "hot-spot warm-up");
        row("litert-log-only.log", "20.0 ms", "", "warm-up", "took 9.00 s");
        row("summary-only.txt", "40.0 ms", "CPU 40.0 ms", "");
    }

    void eachCaseGivesItsAnswer()
    {
        QFETCH(const QString, says);
        QFETCH(const QString, neverSays);
        const QByteArray clean = text(QTest::currentDataTag());
        QByteArrayList forms{clean, "\xef\xbb\xbf" + QByteArray(clean).replace("\n", "\r\n"), clean.trimmed()};
        if (!clean.startsWith('['))
            forms << "> " + QByteArray(clean).replace("\n", "\n> ") << QByteArray(clean).replace('\t', "  ")
                  << "01-02 03:04:05.678  901  902 I tflite  : "
                    + QByteArray(clean).replace("\n", "\n01-02 03:04:05.678  901  902 I tflite  : ");
        for (const QByteArray& content : forms) {
            const StatisticsPtr figures = figuresOf({content});
            QTEST(formatDuration(figures->networks[0].time.typical), "typical");
            QTEST(processorsIn(content), "processors");
            QTEST(kindsFound(content), "kinds");
            QString messages;
            for (const Finding& finding : findingsOf(*figures))
                messages += finding.message();
            QVERIFY2(messages.contains(says) && !messages.contains(neverSays), qPrintable(messages));
        }
    }

    void otherDelegatesAreSetAgainstWhatTheLogAsked()
    {
        const QByteArray log = text("delegate-took-nothing.log");
        const auto asking = [&](const QByteArray& lines) {
            return QByteArray(log).replace(log.indexOf("Use NNAPI"),
                                           log.indexOf("The input model") - log.indexOf("Use NNAPI"), lines);
        };
        QCOMPARE(kindsFound(asking("")), QString());
        // It announced its part, and has no row.
        QVERIFY(messageOf(asking("3 operations will run on the GPU, and the remaining 2 on the CPU.\n"),
                          FindingKind::NotDelegated)
                    .contains(u"took nothing"));
        QVERIFY(messageOf(asking("INFO: Created TensorFlow Lite delegate for GPU.\n"
                                 "ERROR: Following operations are not supported by GPU delegate:\n"
                                 "CUSTOM Mine: Mine\nUNPACK: Operation is not supported.\n"
                                 "No operations will run on the GPU, and all 5 operations will run on the CPU.\n"),
                          FindingKind::NotDelegated)
                    .contains(u"took nothing, so all 13.0 ms ran on the CPU. The log refuses Mine (Mine) and UNPACK"));
        QVERIFY(
            messageOf(asking("External delegate path: [/usr/lib/libethosu_delegate.so]\nEXTERNAL delegate created.\n"
                             "INFO: EthosuDelegate: 0 nodes delegated out of 5 nodes with 0 partitions.\n"),
                      FindingKind::NotDelegated)
                .contains(u"Vela"));
    }

    void aProcessorIsUnknownUnlessSomethingSaysIt()
    {
        const QByteArray table = litertTable({{"TfLiteNnapiDelegate", "[a]:9"}});
        QCOMPARE(processorsIn(table), u"NNAPI 100 µs"_s);
        QCOMPARE(processorsIn("NNAPI accelerator name: [nnapi-reference]\n" + table), u"CPU 100 µs"_s);
        QCOMPARE(processorsIn(litertTable({{"ethos-u", "[a]:0"}})), u"NPU 100 µs"_s);
        const QJsonObject json = summaryJson(*figuresOf({table}), {})[u"networks"][0][u"processors"][0].toObject();
        QVERIFY(json[u"processor"].isNull());
        QCOMPARE(json[u"typical_ns"].toInt(), 100'000);
    }

    void nothingIsSaidToStayBehindWhileARefusedOperatorIsUnseen()
    {
        const QByteArray log = text("gpu-refusal-ignored.log").replace("UNPACK: Op", "CUSTOM Other: no\nUNPACK: Op");
        const QString message = messageOf(log, FindingKind::NotDelegated);
        QVERIFY2(message.contains(u"refuses Other (no) and UNPACK") && !message.contains(u"behind"),
                 qPrintable(message));
    }

    void movingIsAdvisedOnlyForWhatLiesBetweenPartitions()
    {
        const QByteArray table = litertTable({{"Vx Delegate", "[a]:7"}, {"CUMSUM", "[b]:3"}, {"Vx Delegate", "[c]:8"}});
        QVERIFY(messageOf(table, FindingKind::NotDelegated).contains(u"move them"));
    }

    void checkedListsOnlyWhatTheInputCouldHaveShown()
    {
        QCOMPARE(checked(text("summary-only.txt")), u"Checked: jitter. "_s);
        QVERIFY(!checked(text("no-banners.log")).contains(u"fallbacks"));
        QVERIFY(!checked(OnnxProfileWriter::profileOf({{"a", "Relu"}})).contains(u"fallbacks"));
        QCOMPARE(checked(text("tight-before.log")),
                 u"Checked: fallbacks, hot spots, warm-up, jitter, load time, time between workloads. "_s);
    }

    void theRowsOfTheGpuHaveKindsAndJoinTheModel()
    {
        const StatisticsPtr figures = figuresOf({text("gpu-kernel-rows.log")});
        const std::vector<TimePart> kinds = partsOf(*figures, figures->trace->networks[0].layers, GroupBy::Kind);
        QCOMPARE(kinds.size(), 2U);
        QCOMPARE(kinds[0].time, 1'600'000);
        QCOMPARE(figures->outsideLayers(NetworkId(0)), 8'000'000);

        const QByteArray log = text("gpu-delegate.litert.txt");
        QCOMPARE(operatorsIn(*readContents({log, readFile(dataPath("cases/models/addmuladd.tflite"))})),
                 u"0? 1+2+3? 4? 5+6+7? 8?"_s);
        QCOMPARE(operatorsIn(*readContents({log, readFile(dataPath("cases/models/maxmin.tflite"))})), u"- - - - -"_s);
    }

    void theKernelsOfWebGpuGoToTheirNodesByEitherClock()
    {
        const QByteArray aligned = text("webgpu.json");
        QByteArray shifted = aligned;
        for (int run = 0; run < 7; ++run) {
            shifted.replace("\"ts\": " + QByteArray::number(run * 10'000 + 1200) + ',',
                            "\"ts\": " + QByteArray::number(run * 6000) + ',');
            shifted.replace("\"ts\": " + QByteArray::number(run * 10'000 + 6300) + ',',
                            "\"ts\": " + QByteArray::number(run * 6000 + 5000) + ',');
        }
        for (const QByteArray& profile :
             {aligned, shifted, QByteArray(aligned).replace("&Conv&", "_").replace("&Relu&", "_")}) {
            const StatisticsPtr figures = figuresOf({profile});
            QCOMPARE(figures->layers[0].time.min, 5'000'000);
            QCOMPARE(figures->layers[1].time.max, 100'000);
            const AppendList<Activity>& spans = figures->trace->activities;
            QCOMPARE(bool(spans[spans.size() - 1].estimated), profile == shifted);
        }
    }

    void eachFigureBelongsToItsOwnRun()
    {
        const QByteArray thread = text("times-of-another-run.md");
        const QByteArray slower =
            QByteArray(thread).replace("=15000", "=90000").replace("(avg): 15000", "(avg): 90000");
        for (const QByteArray& content : {thread, QByteArray(thread).replace("```", "").replace("## ", ""), slower}) {
            const TracePtr trace = readContents({content});
            QCOMPARE(trace->networks.size(), 1U);
            QCOMPARE(trace->networks[0].tally.total, 50 * Nanos(40'000'000));
            QCOMPARE(trace->networks[0].loadTime, 5'000'000);
            QCOMPARE(problemKinds(*trace), QStringList{u"times-of-another-run"_s});
        }
        const TracePtr two = readContents({text("delegate-took-nothing.log") + text("slow-first-inference.log")});
        QCOMPARE(two->networks[1].totals.first, 9'000'000'000);
        QCOMPARE(two->delegationOf(NetworkId(0))->taken, Delegation::Nothing);
        QCOMPARE(two->delegationOf(NetworkId(1))->taken, Delegation::Whole);
    }

    void aTableInAFileOfItsOwnJoinsItsLog()
    {
        const QByteArray whole = text("gpu-refusal-ignored.log");
        const qsizetype tables = whole.indexOf("Profiling Info");
        const StatisticsPtr joined = figuresOf({whole.first(tables), whole.sliced(tables)});
        QCOMPARE(findingsOf(*joined), findingsOf(*figuresOf({whole})));
        QCOMPARE(joined->firstLength(NetworkId(0)), 12'000'000);
        QVERIFY(refusalOf([&] {
                    readContents({whole.first(tables), text("no-banners.log")});
                }).contains(u"several runs"));
    }

    void aTableWithoutTitlesHasEachLayerOnce()
    {
        static const QRegularExpression headers(uR"(.*\[node type\].*\n)"_s);
        const QByteArray table = text("no-banners.log");
        for (const QByteArray& content : {table, QString::fromUtf8(table).remove(headers).toUtf8()}) {
            const StatisticsPtr figures = figuresOf({content});
            QCOMPARE(figures->layers.size(), 4U);
            QCOMPARE(figures->layers[1].share, 0.3);
        }
    }

    void aPartOfALogGivesWhatItHas()
    {
        const StatisticsPtr kinds = figuresOf({text("summary-only.txt")});
        QCOMPARE(kinds->layers[0].time.typical, 31'000'000);
        QCOMPARE(problemKinds(*kinds->trace), QStringList{u"only-kinds"_s});

        const QByteArray log = text("litert-log-only.log");
        QCOMPARE(describeOrigin(*readContents({log}), NetworkId(0)),
                 QStringList{u"LiteRT on the external delegate, fully delegated"_s});
        const QByteArray partly = QByteArray(log).replace("completely", "partially");
        QCOMPARE(kindsFound(partly), u"not-delegated warm-up"_s);
        QCOMPARE(kindsFound(QByteArray(partly).replace("EXTERNAL", "XNNPACK")), u"warm-up"_s);
        const QJsonValue lastLine =
            summaryJson(*figuresOf({log.sliced(log.indexOf("Inference timings"))}), {})[u"networks"][0];
        QCOMPARE(lastLine[u"typical_ns"].toInt(), 20'000'000);
        QCOMPARE(lastLine[u"first_inference_ns"].toDouble(), 9e9);
        QVERIFY(lastLine[u"inferences"][u"count"].isNull());

        QCOMPARE(figuresOf({text("use-profiler.log")})->describeCoverage(),
                 u"200 inferences, as totals after 100 of warm-up"_s);
        QCOMPARE(figuresOf({text("use-profiler.log")})->layers[2].time.typical, 970'000);
    }

    void severalStallsAreNotCalledOne()
    {
        const QString message = messageOf(
            text("stall-in-totals.log").replace("max=1040000 avg=60000 std=140000", "max=540000 avg=60000 std=98000"),
            FindingKind::Jitter);
        QVERIFY2(message.contains(u"from 40.0 ms to 540 ms") && !message.contains(u"One of"), qPrintable(message));
    }

    void oneSlowInferenceAmongThousandsIsNoFinding()
    {
        const QByteArray log =
            text("litert-log-only.log").replace("count=50", "count=5000").replace("max=20400", "max=40000");
        QCOMPARE(kindsFound(log), u"warm-up"_s);
    }

    void totalsGiveAVerdictOnlyWhereTheyAreSteady()
    {
        const QByteArray before = text("tight-before.log");
        QCOMPARE(verdictOn(before, text("tight-after.log")), Verdict::Faster);
        QCOMPARE(verdictOn(text("tight-after.log"), before), Verdict::Slower);
        QCOMPARE(verdictOn(QByteArray(before).replace("std=160", "std=9000"), text("tight-after.log")),
                 Verdict::Inconclusive);
    }

    void printingIsBlamedOnlyWhereTheLogShowsIt()
    {
        const QByteArray model = readFile(dataPath("models/partitions.tflite"));
        const StatisticsPtr late = figuresOf({text("report-at-teardown.log"), model});
        const StatisticsPtr inside = figuresOf({litertSample("partitions-delegate.23.08.log"), model});
        QVERIFY(!describeProvenance(*late->trace).contains(u"printing"));
        QVERIFY(findingOfKind(*late, FindingKind::Overhead));
        QVERIFY(!messageOf(text("report-at-teardown.log"), FindingKind::NotDelegated).contains(u"printing"));
        QVERIFY(describeProvenance(*inside->trace).contains(u"printing"));
        QVERIFY(!findingOfKind(*inside, FindingKind::Overhead));
    }

    void aPromptIsNeitherWarmUpNorJitter()
    {
        std::vector<std::pair<std::int64_t, std::int64_t>> steps(20, {1, 2000});
        steps[10] = {64, 40'000};
        QCOMPARE(kindsFound(profileOfSteps(steps)), u"input-size"_s);
        QVERIFY(
            messageOf(profileOfSteps(steps), FindingKind::InputSize).contains(u"product read 1×64×8 in inference 11"));
        QCOMPARE(figuresOf({profileOfSteps(steps)})->networks[0].outliers, 0);
    }

    void inputSizeIsSilentWhereOnlyTheTimeOrOnlyTheSizeDiffers()
    {
        std::vector<std::pair<std::int64_t, std::int64_t>> steps(20, {1, 2000});
        steps[0] = steps[10] = {1, 40'000};
        QCOMPARE(kindsFound(profileOfSteps(steps)), u"jitter warm-up"_s);
        steps[0] = steps[10] = {64, 2000};
        QCOMPARE(kindsFound(profileOfSteps(steps)), QString());
    }

    void constantWorkIsFoundOnlyOnConstants()
    {
        const QByteArray profile = readFile(dataPath("cases/models/weights-unpacked-each-run.json"));
        QCOMPARE(kindsFound(profile), u"constant-work"_s);
        QCOMPARE(findingOfKind(*figuresOf({profile}), FindingKind::ConstantWork).value_or(Finding()).cost.perInference,
                 12'000'000);
        QCOMPARE(kindsFound(QByteArray(profile).replace("\"8192005\"", "\"5\"")), u"hot-spot"_s);
        QVERIFY(!kindsFound(QByteArray(profile).replace(":12000,", ":200,")).contains(u"constant-work"));
    }

    void aProviderWithoutACacheIsNotToldToSaveItsModel()
    {
        const QByteArray profile = text("compiled-provider-load.json").replace("Tensorrt", "Nnapi");
        QVERIFY(messageOf(profile, FindingKind::SlowLoad).endsWith(u"keep it loaded."));
    }

    void gpuFsaOnlyQueues()
    {
        const QByteArray log = readFile(dataPath("cases/models/broadcast.23.11.log")).replace("_Ref", "_GpuFsa");
        const TracePtr trace = readContents({log});
        QCOMPARE(trace->backendNamed(u"GpuFsa"_s).processor, Backend::Gpu);
        QVERIFY(messageOf(log, FindingKind::GpuTimesMissing).endsWith(u"GpuFsa has no timers for its kernels."));
    }
};

NNSCOPE_SUITE(TestAccelerators)
#include "tst_accelerators.moc"
