// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/inputs.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

QString findingKinds(const StatisticsPtr& run)
{
    QStringList kinds;
    for (const Finding& finding : findingsOf(*run))
        kinds << keyOf(finding.kind);
    return kinds.join(u' ');
}

Finding findingIn(const StatisticsPtr& run, const char* kind)
{
    const std::vector<Finding> findings = findingsOf(*run);
    const auto found =
        std::ranges::find(findings, QString::fromLatin1(kind), [](const Finding& each) { return keyOf(each.kind); });
    return found == findings.end() ? Finding() : *found;
}

AppendList<Nanos> firstThenRest(Nanos first, Nanos rest)
{
    AppendList<Nanos> durations;
    for (int inference = 0; inference < 10; ++inference)
        durations.append(inference == 0 ? first : rest);
    return durations;
}

/// Nine layers that only queue their work, and an output copy that waits 50 ms for it.
PlannedNetwork queueingNetwork()
{
    PlannedNetwork network = evenNetwork(9, u"GpuAcc"_s);
    network.layers.push_back({u"output"_s, 50'100, u"GpuAcc"_s, u"MemCopy"_s});
    return network;
}

} // namespace

class TestFindings : public QObject {
    Q_OBJECT

private slots:
    void oneStallMakesNoHotSpot()
    {
        PlannedNetwork network = evenNetwork(10);
        network.factor = [](int inference, std::size_t layer) { return inference == 4 && layer == 3 ? 500.0 : 1.0; };
        const std::vector<Finding> findings = findingsOf(*runOf({network}));
        QCOMPARE(findings.size(), 1U);
        QCOMPARE(findings[0].kind, FindingKind::Jitter);
    }

    void aMoveBetweenFastBackendsNeedsAKnownDirection()
    {
        const auto fallen = [](int onGpu, const QString& refusing) {
            PlannedNetwork network = evenNetwork(6);
            for (int layer = 0; layer < onGpu; ++layer)
                network.layers[layer].backend = u"GpuAcc"_s;
            const StatisticsPtr run = runOf({network}, [&](TraceWriter& writer) {
                if (!refusing.isEmpty())
                    writer.trace().run.fallbacks = {{u"Gather"_s, refusing, {}}};
            });
            return findingIn(run, "fallback").layers;
        };
        QCOMPARE(fallen(5, {}), std::vector<LayerId>{LayerId(5)});
        QCOMPARE(fallen(1, {}), std::vector<LayerId>());
        QCOMPARE(fallen(1, u"CpuAcc"_s), std::vector<LayerId>{LayerId(0)});
        QCOMPARE(fallen(1, u"GpuAcc"_s).size(), 5U);
    }

    void saysWhatWasCheckedAndWhatCouldNotBe()
    {
        PlannedNetwork network = evenNetwork(10);
        network.inferences = 3;
        const QString checks = describeChecks(*runOf({network}));
        QVERIFY2(checks.startsWith(u"Checked: fallbacks, hot spots, copies, warm-up, time between"),
                 qPrintable(checks));
        QVERIFY2(checks.section(u"Not checked"_s, 1).contains(u"jitter (it takes five inferences"), qPrintable(checks));
    }

    void aHealthyRunHasNone() { QCOMPARE(findingKinds(runOf({evenNetwork(10)})), u""_s); }

    void fallbackNamesTheLayerItsCopiesAndTheLog()
    {
        const QString capture = dataPath("neon-fallback.23.08-aarch64.bin");
        const QString log = dataPath("neon-fallback.23.08-aarch64.log");
        for (const QStringList& paths : {QStringList{capture}, QStringList{log}, QStringList{capture, log}}) {
            const StatisticsPtr run = computeStatistics(readInputs(paths));
            const Finding finding = findingIn(run, "fallback");
            QCOMPARE(finding.layers, std::vector{layerNamed(*run->trace, "block1/ceil")});
            QCOMPARE(finding.relatedLayers.size(), 3U);
            QVERIFY(finding.evidence.contains(u"3 copies"));
            QCOMPARE(finding.evidence.contains(u"ElementwiseUnary is not supported on CpuAcc"), paths.contains(log));
            QVERIFY(!findingKinds(run).contains(u"reference-backend"));
        }
    }

    void constantsAndCopiesOnCpuRefAreNoFallback()
    {
        PlannedNetwork network = evenNetwork(10);
        network.layers[0] = {u"input"_s, 10, u"CpuRef"_s, u"MemCopy"_s};
        network.layers[1] = {u"weights"_s, 10, u"CpuRef"_s, u"Constant"_s};
        QCOMPARE(findingKinds(runOf({network})), u""_s);
    }

    void referenceBackendIsSaidOnce()
    {
        const StatisticsPtr run = runOf({evenNetwork(10, u"CpuRef"_s), evenNetwork(10), evenNetwork(10, u"CpuRef"_s)});
        QCOMPARE(findingKinds(run), u"reference-backend"_s);
        QCOMPARE(findingIn(run, "reference-backend").cost.inRun, 2 * 9 * 10'000'000);
    }

    void aVendorBackendIsNotTheReference() { QCOMPARE(findingKinds(runOf({evenNetwork(10, u"EthosN"_s)})), u""_s); }

    void hotSpotNamesTheFewLayers()
    {
        PlannedNetwork network = evenNetwork(10);
        network.layers[3].microseconds = 6000;
        network.layers[7] = {u"%2 <b>"_s, 7000};
        const Finding finding = findingIn(runOf({network}), "hot-spot");
        QCOMPARE(finding.layers, (std::vector{LayerId(7), LayerId(3)}));
        QCOMPARE(finding.cost.inRun, 9 * 13'000'000);
        QVERIFY2(finding.evidence.startsWith(u"%2 <b> and layer3 take 13.0 ms"), qPrintable(finding.evidence));
    }

    void hotSpotNamesAKernelSpreadOverLayers()
    {
        const auto withKernel = [](Nanos time) {
            return runOf({evenNetwork(10)}, [time](TraceWriter& writer) {
                for (Layer& layer : writer.trace().layers)
                    layer.details.kernels = {{u"gemm"_s, firstThenRest(time, time)}};
            });
        };
        QVERIFY(findingIn(withKernel(700'000), "hot-spot").evidence.contains(u"gemm takes 7.00 ms"));
        QCOMPARE(findingKinds(withKernel(400'000)), u""_s);
    }

    void oneOfTwoLayersIsNoHotSpot()
    {
        QCOMPARE(findingKinds(runOf({{.layers = {{u"a"_s, 9000}, {u"b"_s, 1000}}}})), u""_s);
    }

    void copiesFireFromAFifth()
    {
        PlannedNetwork network = evenNetwork(9);
        network.layers.push_back({u"[ a (0) -> b (0) ]"_s, 3000});
        QCOMPARE(findingKinds(runOf({network})), u"copies"_s);
        QCOMPARE(findingIn(runOf({network}), "copies").layers, std::vector{LayerId(9)});
        network.layers.back().microseconds = 2000;
        QCOMPARE(findingKinds(runOf({network})), u""_s);
    }

    void missingGpuTimesBlameNoLayer()
    {
        PlannedNetwork network = queueingNetwork();
        QCOMPARE(findingKinds(runOf({network})), u"gpu-times-missing"_s);
        network.layers[0].microseconds = 900'000;
        QCOMPARE(findingKinds(runOf({network})), u"gpu-times-missing"_s);
    }

    void waitingForTheGpuIsNotCopying()
    {
        const StatisticsPtr run = runOf({queueingNetwork()}, [](TraceWriter& writer) {
            IdList<Layer>& layers = writer.trace().layers;
            // The first has no kernel, like a reshape.
            for (LayerId layer = LayerId(1); layer < 9; ++layer)
                layers[layer].details.kernels = {{layers[layer].name, firstThenRest(6'000'000, 6'000'000)}};
            layers.back().details.gpuWaits = firstThenRest(50'000'000, 50'000'000);
        });
        QCOMPARE(findingKinds(run), u""_s);
    }

    void warmUpNamesLayersAndOneOffKernels()
    {
        PlannedNetwork network = evenNetwork(10);
        network.factor = [](int inference, std::size_t layer) { return inference == 0 && layer == 4 ? 31 : 1; };
        const StatisticsPtr run = runOf({network}, [](TraceWriter& writer) {
            writer.trace().layers[4].details.kernels = {{u"reshape_weights"_s, firstThenRest(29'000'000, 0)}};
        });
        QCOMPARE(findingKinds(run), u"warm-up"_s);
        const Finding finding = findingIn(run, "warm-up");
        QCOMPARE(finding.cost.inRun, 30'000'000);
        QCOMPARE(finding.layers, std::vector{LayerId(4)});
        QCOMPARE(finding.inferences, std::vector{InferenceId(0)});
        QVERIFY(finding.evidence.contains(u"4.0 times") && finding.evidence.contains(u"reshape_weights"));

        network.inferences = 2;
        QCOMPARE(findingIn(runOf({network}), "warm-up").cost.inRun, 30'000'000);
    }

    void aMildOrLoneFirstInferenceIsNoWarmUp()
    {
        PlannedNetwork network = evenNetwork(10);
        network.factor = [](int inference, std::size_t) { return inference == 0 ? 1.8 : 1; };
        QCOMPARE(findingKinds(runOf({network})), u""_s);
        network.inferences = 1;
        QCOMPARE(findingKinds(runOf({network})), u"cold-run"_s);
    }

    void jitterSaysWhatWasSlow()
    {
        PlannedNetwork network = evenNetwork(10);
        network.inferences = 40;
        network.factor = [](int inference, std::size_t layer) {
            return layer != 2 ? 1 : inference == 7 ? 11 : inference == 20 ? 21 : 1;
        };
        Finding finding = findingIn(runOf({network}), "jitter");
        QCOMPARE(finding.inferences, (std::vector{InferenceId(20), InferenceId(7)}));
        QCOMPARE(finding.layers, std::vector{LayerId(2)});
        QCOMPARE(finding.cost.inRun, 30'000'000);

        network.factor = [](int inference, std::size_t) { return inference == 7 ? 3 : 1; };
        finding = findingIn(runOf({network}), "jitter");
        QVERIFY(finding.layers.empty() && finding.evidence.contains(u"10 of 10 layers were slow together"));

        network.factor = [](int inference, std::size_t layer) {
            return inference > 0 && inference < 4 && std::cmp_equal(inference, layer) ? 11 : 1;
        };
        QVERIFY(findingIn(runOf({network}), "jitter").evidence.contains(u"not the same one"));
    }

    void jitterDoesNotSayAllWhenAFewWereSlow()
    {
        PlannedNetwork network = evenNetwork(26);
        network.factor = [](int inference, std::size_t layer) {
            return inference == 7 && layer >= 10 && layer < 14 ? 7 + 3 * (int(layer) - 10) : 1;
        };
        const Finding finding = findingIn(runOf({network}), "jitter");
        QVERIFY2(finding.evidence.contains(u"4 of 26 layers took 7.0 to 16.0 times as long, 42.0 ms more")
                     && finding.evidence.contains(u"22 did not get slower"),
                 qPrintable(finding.evidence));
        QCOMPARE(finding.layers, (std::vector{LayerId(13), LayerId(12), LayerId(11), LayerId(10)}));
    }

    void jitterDoesNotBlameALayerForItsSize()
    {
        PlannedNetwork network = evenNetwork(10);
        network.layers[0].microseconds = 80'000;
        network.factor = [](int inference, std::size_t) { return inference == 7 ? 3 : 1; };
        QVERIFY(findingIn(runOf({network}), "jitter").evidence.contains(u"10 of 10 layers were slow together"));
    }

    void aSmallOutlierIsNoJitter()
    {
        PlannedNetwork network = evenNetwork(10);
        network.factor = [](int inference, std::size_t) { return inference == 7 ? 1.4 : 1; };
        QCOMPARE(findingKinds(runOf({network})), u""_s);
    }

    void slowLoadMustBeLongAndDwarfInference()
    {
        const auto loadedIn = [](Nanos time, double layerMicroseconds) {
            return runOf({{.layers = {{u"a"_s, layerMicroseconds}}}},
                         [time](TraceWriter& writer) { writer.trace().networks[0].loadTime = time; });
        };
        QCOMPARE(findingIn(loadedIn(68'000'000'000, 500'000), "slow-load").cost.inRun, 68'000'000'000);
        QCOMPARE(findingKinds(loadedIn(2'000'000'000, 500'000)), u""_s);
        QCOMPARE(findingKinds(loadedIn(200'000'000, 1000)), u""_s);
    }

    void overheadFiresFromAQuarter()
    {
        PlannedNetwork network = evenNetwork(10);
        network.gapMicroseconds = 500;
        QCOMPARE(findingKinds(runOf({network})), u"overhead"_s);
        QCOMPARE(findingIn(runOf({network}), "overhead").cost.inRun, 9 * 5'000'000);
        network.gapMicroseconds = 200;
        QCOMPARE(findingKinds(runOf({network})), u""_s);
    }

    void incompleteInferencesAreLeftOut()
    {
        PlannedNetwork network = evenNetwork(10);
        network.factor = [](int inference, std::size_t layer) { return inference % 5 == 0 && layer == 3 ? -500 : 1; };
        QCOMPARE(findingKinds(runOf({network})), u""_s);
    }

    void whatRecursComesBeforeWhatIsPaidOnce()
    {
        PlannedNetwork network = evenNetwork(10, u"CpuRef"_s);
        network.layers[0].microseconds = 20'000;
        network.factor = [](int inference, std::size_t) { return inference == 0 ? 3 : 1; };
        QCOMPARE(findingKinds(runOf({network})), u"reference-backend hot-spot warm-up"_s);
        QCOMPARE(findingIn(runOf({network}), "hot-spot").cost.text(), u"20.0 ms per inference"_s);
        QCOMPARE(findingIn(runOf({network}), "warm-up").cost.text(), u"58.0 ms once"_s);
    }
};

NNSCOPE_SUITE(TestFindings)
#include "tst_findings.moc"
