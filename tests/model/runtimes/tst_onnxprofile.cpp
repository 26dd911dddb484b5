// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/onnxruntime/eventlog.h"
#include "model/formats/onnxruntime/profilefile.h"
#include "tests/model/analysis/modelhelpers.h"
#include "tests/support/onnxwriter.h"
#include "tests/support/streamwriter.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QStringEncoder>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestOnnxProfile : public QObject {
    Q_OBJECT

    using Writer = OnnxProfileWriter;
    using Nodes = std::vector<Writer::Node>;

    static QByteArray sample(const char* name)
    {
        return readFile(dataPath(u"onnxruntime/"_s + QString::fromLatin1(name)));
    }
    static QByteArray plain() { return Writer::profileOf({{"a", "Conv"}, {"b", "Relu"}}); }

    static QStringList figuresOf(const Trace& trace)
    {
        QStringList figures;
        for (const LayerId id : trace.layers.ids()) {
            const Tally tally = trace.tallyOf(id);
            figures << u"%1 %2 %3"_s.arg(trace.layers[id].name).arg(tally.count).arg(tally.total / 1000);
        }
        return figures + problemKinds(trace);
    }

    static std::optional<Finding> findingIn(const Nodes& nodes, FindingKind kind)
    {
        return findingOfKind(*computeStatistics(readContents({Writer::profileOf(nodes)})), kind);
    }

private slots:
    void aRealProfileGivesLoadInferencesAndShapes()
    {
        const TracePtr trace = readContents({sample("loop.off.1.26.json")});
        const Network& network = trace->networks.at(0);
        QCOMPARE(trace->run.runtime.key, u"onnxruntime"_s);
        QCOMPARE(network.loadTime.value_or(0), 12'589'000);
        QCOMPARE(network.optimiseTime.value_or(0), 386'000);
        QCOMPARE(network.tally.count, 12);
        QCOMPARE(network.tally.total, 3'341'000);
        QCOMPARE(figuresOf(*trace).first(2), (QStringList{u"MatMul_0 12 153"_s, u"Relu_1 12 246"_s}));
        QCOMPARE(trace->layers[0].backend, u"CPUExecutionProvider"_s);
        QCOMPARE(trace->layers[0].details.outputs().at(0)->shapeText(), u"64×64"_s);
        // The profile leaves out its packed weights.
        QCOMPARE(trace->layers[0].details.multiplyAccumulates.value_or(0), 64.0 * 64 * 64);
        QCOMPARE(problemKinds(*trace), QStringList());
    }

    void aLoopsBodyIsCountedOnceAndKeptFromItsNamesake()
    {
        const StatisticsPtr figures = computeStatistics(readContents({sample("loop.off.1.26.json")}));
        const Trace& trace = *figures->trace;
        const LayerId loop = layerNamed(trace, "Loop_2");
        Nanos inside = 0;
        QStringList body;
        for (const LayerId id : trace.layers.ids()) {
            if (trace.layers[id].parent == loop) {
                body << trace.layers[id].name;
                inside += figures->layers[id].time.typical;
                QCOMPARE(trace.tallyOf(id).count, 60);
            }
        }
        QCOMPARE(body, (QStringList{u"Identity_2"_s, u"MatMul_0"_s, u"Tanh_1"_s}));
        QCOMPARE_LE(std::abs(figures->layers[loop].time.typical + inside - figures->layers[loop].wallClock), 2);
        const NetworkStatistics& network = figures->networks[0];
        QCOMPARE(network.layerTotal + network.idleTotal, network.time.total);
    }

    void namesAreTheSameWhetherOrNotTheReleaseEscapesThem()
    {
        for (const char* file : {"odd-names.off.1.26.json", "odd-names.off.1.31.json"}) {
            const TracePtr trace = readContents({sample(file)});
            QCOMPARE(trace->layers.size(), 3U);
            QCOMPARE(trace->layers[0].name, u"say \"hi\""_s);
            QCOMPARE(trace->layers[1].name, u"a\\b\\q"_s);
            QCOMPARE(trace->layers[2].name, u"n_kernel_time"_s);
            QCOMPARE(problemKinds(*trace), QStringList());
        }
    }

    void aNameMayLookLikeJsonAndBeCutAnywhere()
    {
        for (const char* name : {"one \" quote", "a\"]}, {\"b", "back\\bspace", "two\nlines", "end\\"}) {
            const std::unique_ptr<Reader> reader = onnxruntime::profileFormat().open({});
            const QByteArray text = Writer::profileOf({{name, "Relu"}}, 2);
            for (qsizetype at = 0; at < text.size(); ++at)
                reader->feed(asBytes(text.mid(at, 1)));
            QCOMPARE(figuresOf(*reader->finish()), QStringList{QString::fromUtf8(name) + u" 2 200"_s});
        }
    }

    void otherSpellingsGiveTheSameFigures()
    {
        const QByteArray text = sample("loop.off.1.26.json");
        const QJsonDocument parsed = QJsonDocument::fromJson(text);
        const QByteArrayList spellings{
            parsed.toJson(QJsonDocument::Compact),
            parsed.toJson(QJsonDocument::Indented),
            "{\"traceEvents\": " + text + "}",
            QByteArray(text).replace("\n", "\r\n"),
            QByteArray(text).replace("]}]", "]},]"),
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text)),
        };
        const QStringList expected = figuresOf(*readContents({text}));
        for (const QByteArray& spelling : spellings)
            QCOMPARE(figuresOf(*readContents({spelling})), expected);
    }

    void theFencesOfOldReleasesAreIgnored()
    {
        Writer writer;
        writer.addEvent("Node", "a_fence_before", 1001, 0, "\"op_name\" : \"Relu\"");
        writer.addEvent("Node", "a_kernel_time", 1002, 7, "\"op_name\" : \"Relu\",\"graph_index\" : \"0\"");
        writer.addEvent("Node", "a_fence_after", 1010, 0, "\"op_name\" : \"Relu\"");
        writer.addEvent("Session", "model_run", 1000, 12);
        QCOMPARE(figuresOf(*readContents({writer.take() + Writer::End})), QStringList{u"a 1 7"_s});
    }

    void nodesOnAWorkerBelongToTheInferenceAroundThem()
    {
        const TracePtr trace = readContents({Writer::profileOf({{"a", "Conv"}, {"b", "Relu"}}, 3, 2)});
        QCOMPARE(trace->threads.size(), 2U);
        QCOMPARE(trace->inferences.size(), 3U);
        for (InferenceId id{}; id < 3; ++id)
            QCOMPARE(trace->inferences[id].executionCount, 2U);
    }

    void aGpuNodeIsTimedByItsKernelsWhereThereAreAny()
    {
        const Nodes nodes{{"a", "Conv", 5, "CUDAExecutionProvider"}};
        QCOMPARE(readContents({Writer::profileOf(nodes)})->timingOf(LayerId(0)), Timing::Queueing);
        Writer writer;
        writer.addEvent("Node", "a_kernel_time", 1002, 5,
                        "\"op_name\" : \"Conv\",\"provider\" : \"CUDAExecutionProvider\"");
        writer.addEvent("Kernel", "implicit_gemm", 1010, 80, "\"parent_name\" : \"a_kernel_time\"");
        writer.addEvent("Session", "model_run", 1000, 100);
        const TracePtr trace = readContents({writer.take() + Writer::End});
        QCOMPARE(trace->costOf(trace->executions[0]), 80'000);
    }

    void aCutFileKeepsItsWholeInferences()
    {
        const QByteArray text = plain();
        const TracePtr trace = readContents({text.left(text.lastIndexOf("b_kernel_time") + 80)});
        QCOMPARE(trace->networks[0].tally.count, 2);
        QCOMPARE(problemKinds(*trace), (QStringList{u"events-cut-short"_s, u"unfinished-spans"_s}));
        QVERIFY(refusalOf([&] { readContents({text.left(60)}); }).contains(u"has no whole event"));
    }

    void aDamagedEventCostsOnlyItsInference()
    {
        QByteArray text = plain();
        const qsizetype at = text.lastIndexOf("a_kernel_time");
        const StatisticsPtr figures = computeStatistics(readContents({text.remove(at, 40)}));
        QCOMPARE(figuresOf(*figures->trace), (QStringList{u"a 2 200"_s, u"b 3 300"_s, u"damaged-events"_s}));
        QCOMPARE(figures->networks[0].incomplete, 1);
    }

    void aSecondSessionIsNotMixedIn()
    {
        QCOMPARE(figuresOf(*readContents({plain() + plain()})),
                 (QStringList{u"a 3 300"_s, u"b 3 300"_s, u"second-run"_s}));
    }

    void theCapOnEventsIsReportedOnlyOnceReached()
    {
        // The scanner is left out, since a million events would take it too long in a build without optimisation.
        TraceWriter writer;
        onnxruntime::EventLog log(writer);
        const onnxruntime::EventText fence{.category = "Node", .name = "a_fence_before"};
        for (int event = 1; event < 1'000'000; ++event)
            log.add(fence);
        log.add({.category = "Kernel", .name = "gemm"});
        QVERIFY(!log.problemOfCap(0));
        QVERIFY(log.problemOfCap(1));
        log.add(fence);
        QVERIFY(log.problemOfCap(0).value().message.contains(u"1,000,000 events"));
    }

    void cancellingKeepsWhatWasRead()
    {
        const std::unique_ptr<Reader> reader = onnxruntime::profileFormat().open({});
        const QByteArray text = plain();
        reader->feed(asBytes(text.left(text.lastIndexOf("a_kernel_time"))));
        QCOMPARE(figuresOf(*reader->snapshot()), (QStringList{u"a 2 200"_s, u"b 2 200"_s}));
    }

    void filesThatCannotBeUsedSayWhy()
    {
        const QTemporaryDir folder;
        const auto refusal = [&](const QString& name, const QByteArray& content) {
            writeFile(folder.filePath(name), content);
            return refusalOf([&] { readInputs({folder.filePath(name)}); });
        };
        QVERIFY(refusal(u"run_2025-03-01_10-20-30.json"_s, {}).contains(u"end_profiling()"));
        QVERIFY(!refusal(u"run.json"_s, {}).contains(u"ONNX"));
        QVERIFY(refusal(u"model.ort"_s, QByteArray("\x14\0\0\0ORTM", 8)).contains(u"Use the .onnx"));
        QVERIFY(
            refusal(u"chrome.json"_s, "[{\"cat\":\"v8\",\"name\":\"x\",\"ts\":1,\"dur\":1}]").contains(u"is neither"));
    }

    void aCpuNodeAmongAnotherProvidersIsAFallback()
    {
        for (const char* provider : {"CUDAExecutionProvider", "XnnpackExecutionProvider", "QNNExecutionProvider"}) {
            const auto finding =
                findingIn({{"a", "Conv", 100, provider}, {"b", "Erf"}, {"c", "Erf"}}, FindingKind::Fallback);
            QCOMPARE(finding.value().layers, (std::vector<LayerId>{LayerId(1), LayerId(2)}));
            QVERIFY(finding->nextStep.contains(u"log_severity_level"));
        }
    }

    void oneProviderAloneIsNoFallback()
    {
        QVERIFY(!findingIn({{"a", "Conv"}, {"b", "Erf"}}, FindingKind::Fallback));
        QVERIFY(!findingIn({{"a", "Conv", 100, "CUDAExecutionProvider"}, {"Memcpy", "MemcpyToHost"}},
                           FindingKind::Fallback));
    }

    // Its fifth inference stalls between two layers, for 45% of the mean.
    void oneStallIsNoOverhead()
    {
        const std::vector<Finding> findings =
            findingsOf(*computeStatistics(readContents({sample("loop.off.1.26.json")})));
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings.front().kind, FindingKind::Jitter);
    }

    void changesOfLayoutAreOverhead()
    {
        const auto finding =
            findingIn({{"ReorderInput", "ReorderInput"}, {"a_nchwc", "Conv"}, {"Transpose_token_3", "Transpose", 50}},
                      FindingKind::Copies);
        QCOMPARE(finding.value().layers, (std::vector<LayerId>{LayerId(0), LayerId(2)}));
        QVERIFY(!findingIn({{"to_nchw", "Transpose"}, {"a", "Conv"}}, FindingKind::Copies));
    }

    void adviceNamesNoOtherRuntime()
    {
        static const QRegularExpression foreign(
            u"Arm NN|ExecuteNetwork|CpuAcc|GpuAcc|LiteRT|benchmark_model|delegate"_s);
        for (const char* file : {"loop.off.1.26.json", "loop.onnx"}) {
            const TracePtr trace = readContents({sample(file)});
            QVERIFY(trace->advice(Topic::GetProfile).contains(u"enable_profiling"));
            for (int topic = 0; topic <= int(Topic::SpeedUpLoad); ++topic)
                QVERIFY(!trace->advice(Topic(topic), LayerId(0)).contains(foreign));
        }
    }
};

NNSCOPE_SUITE(TestOnnxProfile)
#include "tst_onnxprofile.moc"
