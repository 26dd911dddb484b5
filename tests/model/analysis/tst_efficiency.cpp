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
            for (std::size_t id = 0; id < workers.size(); ++id) {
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
        QCOMPARE(finding.layers, std::vector<Index>{0});
        QCOMPARE(finding.atStake, 9 * 1'500'000);
        QVERIFY(finding.evidence.contains(u"an estimated 1.50 ms per inference"));
        QVERIFY2(finding.evidence.endsWith(
                     u"layer0 reaches 250 MMAC/s, against 1.00 GMAC/s for layer2, the middle one of 4 layers like it."),
                 qPrintable(finding.evidence));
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
