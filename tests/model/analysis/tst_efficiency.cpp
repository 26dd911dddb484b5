// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestEfficiency : public QObject {
    Q_OBJECT

    struct Worker {
        double work = 1e6;
        double microseconds = 1000;
        QString kind = u"Convolution2d"_s;
        QString backend = u"CpuAcc"_s;
        QString type = u"float32"_s;
        std::int64_t channels = 32;
    };

    /// The layer under test comes first, and four usual ones after it.
    static StatisticsPtr runWith(const Worker& subject, int inferences = 10, std::size_t usual = 4)
    {
        std::vector<Worker> workers(usual + 1);
        workers.front() = subject;
        PlannedNetwork network{.inferences = inferences};
        for (const Worker& worker : workers)
            network.layers.push_back(
                {u"layer%1"_s.arg(network.layers.size()), worker.microseconds, worker.backend, worker.kind});
        return runOf({network}, [&](TraceWriter& writer) {
            for (LayerId id{}; id < workers.size(); ++id) {
                LayerDetails& details = writer.trace().layers[id].details;
                details.multiplyAccumulates = workers[id].work;
                details.dataType = workers[id].type;
                details.inputChannels = details.outputChannels = workers[id].channels;
                details.tensors = {{{TensorRole::Output, 0}, workers[id].type, {1, 8, 8, workers[id].channels}, 32}};
            }
        });
    }

    static std::optional<Finding> findingIn(const StatisticsPtr& statistics)
    {
        return findingOfKind(*statistics, FindingKind::Inefficient);
    }

private slots:
    void aLayerThatIsSlowForItsWorkIsFound()
    {
        const StatisticsPtr statistics = runWith({.work = 5e5, .microseconds = 2000});
        QCOMPARE(statistics->efficiency[0].recoverable.value_or(-1), 1'500'000);
        QCOMPARE(statistics->efficiency[0].peers, 4);
        QCOMPARE(statistics->efficiency[1].recoverable.value_or(-1), 0);
        const Finding finding = findingIn(statistics).value_or(Finding());
        QCOMPARE(finding.layers, std::vector<LayerId>{LayerId(0)});
        QCOMPARE(finding.cost.inRun, 9 * 1'500'000);
        QVERIFY(finding.evidence.contains(u"an estimated 1.50 ms per inference"));
        QVERIFY2(finding.evidence.endsWith(
                     u"layer0 reaches 250 MMAC/s, against 1.00 GMAC/s for layer2, the middle one of 4 layers like it."),
                 qPrintable(finding.evidence));
    }

    void layersThatAloneShareASlowerKernelAreNamedTogether()
    {
        // None is twice as slow as its yardstick, and the longest layer has nothing to win.
        const auto runWithKernels = [](const QStringList& kernels) {
            const std::vector<double> times{1500, 1900, 1500, 30'000, 1000, 1000, 1000, 1000};
            PlannedNetwork network;
            for (const double time : times)
                network.layers.push_back(
                    {u"layer%1"_s.arg(network.layers.size()), time, u"CpuAcc"_s, u"Convolution2d"_s});
            return runOf({network}, [&](TraceWriter& writer) {
                for (int id = 0; id < kernels.size(); ++id) {
                    LayerDetails& details = writer.trace().layers[LayerId(id)].details;
                    details.multiplyAccumulates = id == 3 ? 3e7 : 1e6;
                    Kernel& kernel = details.kernels.emplace_back(Kernel{kernels[id]});
                    for (int inference = 0; inference < network.inferences; ++inference)
                        kernel.durations.append(std::llround(times[id] * 900));
                }
            });
        };
        const StatisticsPtr shared = runWithKernels(u"slow slow slow gemm gemm gemm gemm gemm"_s.split(u' '));
        const Finding first = findingsOf(*shared).front();
        QCOMPARE(first.kind, FindingKind::Inefficient);
        QCOMPARE(first.layers, (std::vector<LayerId>{LayerId(1), LayerId(0), LayerId(2)}));
        QCOMPARE(first.cost.text(), u"about 1.90 ms per inference"_s);
        QVERIFY2(first.evidence.contains(u"layer1, layer0 and layer2 alone spend most time in the kernel slow"),
                 qPrintable(first.evidence));
        QCOMPARE(layersWithMostToWin(*shared, NetworkId(0)), first.layers);

        // A layer that is fast with the same kernel clears it.
        QVERIFY(!findingIn(runWithKernels(u"slow slow slow gemm slow gemm gemm gemm"_s.split(u' '))));
    }

    void aRangeDoesNotChangeWhatALayerCanWin()
    {
        const StatisticsPtr whole = runWith({.work = 5e5, .microseconds = 2000});
        const Trace& trace = *whole->trace;
        const Nanos start = trace.executions[*trace.inferences[3].firstExecution].start;
        const StatisticsPtr part = computeStatistics(whole->trace, {.range = TimeRange{start, start + 1000}});
        QCOMPARE(part->efficiency[0].recoverable, whole->efficiency[0].recoverable);
        QCOMPARE(part->layers[0].time.typical, 2'000'000);
        QVERIFY(part->excludes(LayerId(1)) && !part->excludes(LayerId(0)));
        QVERIFY2(part->describeCoverage().startsWith(u"1 whole execution that starts from"),
                 qPrintable(part->describeCoverage()));
    }

    void aLayerThatIsMerelyLargeIsNot()
    {
        const StatisticsPtr statistics = runWith({.work = 1e8, .microseconds = 100'000});
        QCOMPARE(statistics->efficiency[0].recoverable.value_or(-1), 0);
        QVERIFY(!findingIn(statistics));
    }

    void aSlowLayerWithLittleToWinIsNot() { QVERIFY(!findingIn(runWith({.work = 1e4, .microseconds = 100}))); }

    void onlyComparableLayersAreAYardstick()
    {
        for (const Worker& other :
             {Worker{.microseconds = 9000, .kind = u"DepthwiseConvolution2d"_s},
              Worker{.microseconds = 9000, .backend = u"CpuRef"_s}, Worker{.microseconds = 9000, .type = u"int8"_s}}) {
            const StatisticsPtr statistics = runWith(other);
            QVERIFY(statistics->efficiency[0].rate);
            QVERIFY(!statistics->efficiency[0].recoverable);
            QVERIFY(!findingIn(statistics));
        }
        QVERIFY(!runWith({.microseconds = 9000}, 10, 1)->efficiency[0].recoverable);
    }

    void aTinyLayerIsNoYardstick()
    {
        QVERIFY(!runWith({.work = 5e3, .microseconds = 4}, 10, 2)->efficiency[1].recoverable);
        QCOMPARE(runWith({.work = 2e4, .microseconds = 4})->efficiency[1].peers, 3);
    }

    void neitherAFirstInferenceNorQueueingIsJudged()
    {
        QVERIFY(!runWith({.microseconds = 9000}, 1)->efficiency[0].recoverable);
        QVERIFY(!runWith({.backend = u"GpuAcc"_s})->efficiency[0].rate);
    }

    void aCauseIsNamedOnlyWhereTheDataShowsOne()
    {
        const auto evidenceWith = [](std::int64_t channels) {
            return findingIn(runWith({.microseconds = 9000, .channels = channels})).value_or(Finding()).evidence;
        };
        QVERIFY(evidenceWith(3).endsWith(u"; it has 3 output channels, where a vector holds 4."));
        QVERIFY(evidenceWith(8).endsWith(u"like it."));
        QVERIFY(evidenceWith(129).endsWith(u"like it."));
    }
};

NNSCOPE_SUITE(TestEfficiency)
#include "tst_efficiency.moc"
