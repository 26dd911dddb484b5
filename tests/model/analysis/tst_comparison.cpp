// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/alignment.h"
#include "model/analysis/compare/networkcomparison.h"
#include "model/text/format.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numbers>
#include <random>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;
using enum ChangeStatus;

namespace {

NetworkComparison compareFiles(const char* before, const char* after)
{
    return compareRuns(computeStatistics(loadTrace(before)), computeStatistics(loadTrace(after)));
}

NetworkComparison comparePlans(const PlannedNetwork& before, const PlannedNetwork& after)
{
    return compareRuns(runOf({before}), runOf({after}));
}

QStringList namesWith(const NetworkComparison& comparison, ChangeStatus status)
{
    QStringList names;
    for (const LayerChange& layer : comparison.layers) {
        if (layer.status == status)
            names << layer.name;
    }
    return names;
}

/// Such as `slower a, added b`, in the comparison's order.
QString flagsOf(const NetworkComparison& comparison)
{
    QStringList flags;
    for (const LayerChange& layer : comparison.layers) {
        if (layer.status != Same)
            flags << nameOf(layer.status) + u' ' + layer.name;
    }
    return flags.join(u", "_s);
}

/// The standard leaves its distributions to each library, so this one is spelled out.
double lognormalFactor(std::mt19937& random, double sigma)
{
    const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) / 4294967296.0; };
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return std::exp(sigma * radius * std::cos(2 * std::numbers::pi * uniform()));
}

} // namespace

class TestComparison : public QObject {
    Q_OBJECT

private slots:
    void findsTheOneSlowerConvolution()
    {
        const auto check = [](const NetworkComparison& comparison, ChangeStatus status) {
            QCOMPARE(comparison.layers.front().name, u"block1/conv_a"_s);
            QCOMPARE(comparison.layers.front().status, status);
            QCOMPARE(flagsOf(comparison).count(u"conv"), 1);
        };
        check(compareFiles("residual.23.08.bin", "residual-slower.23.08.bin"), Slower);
        check(compareFiles("residual-slower.23.08.bin", "residual.23.08.bin"), Faster);
        check(compareFiles("residual.23.08.json", "residual-slower.23.08.bin"), Slower);
    }

    void aFileAgainstItselfFlagsNothing()
    {
        for (const char* name : {"residual.23.08.bin", "odd-names.23.08.bin", "residual.20.08.json", SsdSample,
                                 "neon-fallback.23.08-aarch64.log", "lost-packets.23.08.bin"}) {
            const NetworkComparison comparison = compareFiles(name, name);
            QCOMPARE(flagsOf(comparison), u""_s);
            QVERIFY(!comparison.layers.empty() && !comparison.commonShift);
            for (const LayerChange& layer : comparison.layers)
                QCOMPARE(layer.layers.before, layer.layers.after);
        }
    }

    void aNewReleaseAddsItsConstants()
    {
        for (const char* before : {"residual.20.08.bin", "residual.20.08.json"}) {
            for (const char* after : {"residual.23.08.bin", "residual.23.08.json"}) {
                const NetworkComparison comparison = compareFiles(before, after);
                QCOMPARE(comparison.layers.size(), 20U);
                QCOMPARE(namesWith(comparison, Added).filter(u"/weights"_s).size(), 6);
                QCOMPARE(namesWith(comparison, Removed), QStringList());
            }
        }
    }

    void anotherBackendMatchesEveryLayer()
    {
        const NetworkComparison comparison = compareFiles("blazeface.23.08.bin", "blazeface-neon.23.08-aarch64.bin");
        QCOMPARE(comparison.layers.size(), 162U);
        QVERIFY(!comparison.commonShift && comparison.yardstick == Yardstick::Clock);
        QCOMPARE(namesWith(comparison, Added) + namesWith(comparison, Removed), QStringList());
    }

    void unrelatedModelsShareNoOperator()
    {
        const NetworkComparison comparison = compareFiles("residual.23.08.bin", "blazeface.23.08.bin");
        QCOMPARE(namesWith(comparison, Removed).size(), 20);
        QCOMPARE(namesWith(comparison, Added).size(), 163);
        QCOMPARE(comparison.headline(), u"No layer in common"_s);
        const QString words = compareFiles("residual.23.08.bin", "blazeface-neon.23.08-aarch64.bin").describeVerdict();
        QVERIFY2(!words.contains(u"CpuAcc"), qPrintable(words));
    }

    void aChangeTooSmallToShowHasNoSign()
    {
        QCOMPARE(formatRelativeChange(-0.0002), u"0.0%"_s);
        QCOMPARE(formatRelativeChange(-0.002), u"−0.2%"_s);
    }

    void aFusedLayerMeetsTheSumOfItsParts()
    {
        const PlannedNetwork apart{{{u"conv"_s, 3000}, {u"norm"_s, 500}, {u"relu"_s, 500}, {u"pool"_s}}};
        const PlannedNetwork fused{{{u"fused-relu-into-fused-norm-into-conv"_s, 3200}, {u"pool"_s}}};
        const LayerChange layer = comparePlans(apart, fused).layers.front();
        QCOMPARE(layer.name, fused.layers[0].name);
        QCOMPARE(layer.before.median, 4'000'000);
        QCOMPARE(layer.status, Faster);
        QCOMPARE(flagsOf(comparePlans(fused, apart)), u"slower "_s + fused.layers[0].name);
    }

    void fusedPartsNeedNoUniqueNames()
    {
        const PlannedNetwork apart{{{u"a"_s}, {u"relu"_s, 200}, {u"b"_s}, {u"relu"_s, 400}}};
        const PlannedNetwork fused{{{u"fused-relu-into-a"_s, 1200}, {u"fused-relu-into-b"_s, 1400}}};
        const NetworkComparison comparison = comparePlans(apart, fused);
        QCOMPARE(comparison.layers.size(), 2U);
        QCOMPARE(comparison.layers.front().change(), 0);
    }

    void anInsertedLayerShiftsNothing_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("firstAfter"); // Those before count from 10. With 0, none has a number.
        QTest::newRow("unnamed") << u""_s << 0;
        QTest::newRow("twins") << u"twin"_s << 0;
        QTest::newRow("renumbered") << u"Conv2D:0:"_s << 20;
        QTest::newRow("shifted by a parser") << u"Conv2D:0:"_s << 10;
        QTest::newRow("shifted by an exporter") << u"Conv_"_s << 10;
    }

    void anInsertedLayerShiftsNothing()
    {
        QFETCH(QString, name);
        QFETCH(int, firstAfter);
        const bool numbered = firstAfter > 0;
        const auto planOf = [&](const std::vector<double>& times, int number) {
            PlannedNetwork network;
            for (const double time : times)
                network.layers.push_back({numbered ? name + QString::number(number++) : name, time});
            return network;
        };
        const NetworkComparison comparison =
            comparePlans(planOf({100, 200, 400, 800, 1600}, 10), planOf({100, 200, 5000, 400, 800, 1600}, firstAfter));
        QCOMPARE(comparison.layers.size(), 6U);
        QCOMPARE(comparison.layers[0].status, Added);
        QCOMPARE(comparison.layers[0].layers.after, std::vector<LayerId>{LayerId(2)});
        QCOMPARE(comparison.layers[1].change(), 0);
    }

    void slowerLayersKeepTheirNumbers()
    {
        const auto planOf = [](const std::vector<double>& times) {
            PlannedNetwork network;
            for (const double time : times)
                network.layers.push_back({u"Conv_%1"_s.arg(network.layers.size()), time});
            return network;
        };
        const PlannedNetwork before = planOf({100, 800, 100, 800, 100, 800});
        QCOMPARE(flagsOf(comparePlans(before, planOf({800, 800, 100, 800, 100, 800}))), u"slower Conv_0"_s);
        QCOMPARE(flagsOf(comparePlans(before, planOf({100, 800, 900, 100, 100, 800}))),
                 u"slower Conv_2, faster Conv_3"_s);
        QCOMPARE(flagsOf(comparePlans(before, planOf({100, 800, 100, 800, 100, 800, 90}))), u"added Conv_6"_s);
        QCOMPARE(flagsOf(comparePlans(before, planOf({10, 100, 800, 100, 2400, 100, 800}))),
                 u"slower Conv_4, added Conv_0"_s);
    }

    void namesMatchInAnyOrderAndAReplacedLayerHasNoPartner()
    {
        const PlannedNetwork before{{{u"a"_s, 100}, {u"b"_s, 900}, {u"old"_s, 500}, {u"c"_s}}};
        const PlannedNetwork after{{{u"b"_s, 900}, {u"a"_s, 100}, {u"new"_s, 600}, {u"c"_s}}};
        QCOMPARE(flagsOf(comparePlans(before, after)), u"added new, removed old"_s);
    }

    void aRenamedModelMatchesByOrder()
    {
        PlannedNetwork after = evenNetwork(6);
        for (PlannedLayer& layer : after.layers)
            layer.name.prepend(u"model/"_s);
        after.layers[4].microseconds = 3000;
        QCOMPARE(flagsOf(comparePlans(evenNetwork(6), after)), u"slower model/layer4"_s);
    }

    void longSequencesAlignAcrossAnInsertion()
    {
        constexpr std::size_t Length = 4000;
        const auto partner = [](std::size_t position) { return position < 1000 ? position : position + 300; };
        const PositionPairs pairs = alignSequences(
            Length, Length + 300,
            [&](std::size_t first, std::size_t second) { return partner(first) == second ? 1.0F : 0.0F; }, {});
        QCOMPARE(pairs.size(), Length);
        QVERIFY(std::ranges::all_of(pairs, [&](const auto& pair) { return partner(pair.first) == pair.second; }));
    }

    void equalRunsFlagUnderOnePercent()
    {
        std::mt19937 random(6); // NOLINT(cert-msc*): the same runs every time.
        PlannedNetwork network = evenNetwork(200);
        network.inferences = 30;
        network.factor = [&](int, std::size_t) { return lognormalFactor(random, 0.15); };
        qsizetype same = 0;
        for (int round = 0; round < 10; ++round)
            same += namesWith(comparePlans(network, network), Same).size();
        QVERIFY2(same > 1990, QByteArray::number(same));

        PlannedNetwork slower = network;
        slower.layers[17].microseconds = 1500;
        QVERIFY(namesWith(comparePlans(network, slower), Slower).contains(u"layer17"));
    }

    void aChangeMustMatterAndExceedTheSpread()
    {
        PlannedNetwork before = evenNetwork(10);
        before.layers[1].microseconds = 5;
        before.factor = [](int inference, std::size_t layer) { return layer == 2 ? 0.6 + 0.08 * inference : 1; };
        PlannedNetwork after = before;
        after.layers[0].microseconds = 1080;
        after.layers[1].microseconds = 15;
        after.layers[2].microseconds = 1200;
        after.layers[3].microseconds = 1200;
        QCOMPARE(flagsOf(comparePlans(before, after)), u"slower layer3"_s);
    }

    void warmUpIsLeftOut()
    {
        PlannedNetwork after = evenNetwork(5);
        after.factor = [](int inference, std::size_t) { return inference == 0 ? 50 : 1; };
        QCOMPARE(comparePlans(evenNetwork(5), after).after.max, 5'000'000);
    }

    void aCommonShiftIsReportedOnce()
    {
        PlannedNetwork after = evenNetwork(10);
        for (PlannedLayer& layer : after.layers)
            layer.microseconds = 1300;
        after.layers[0].microseconds = 3000;
        after.layers[1].microseconds = 1000;
        after.layers[2].microseconds = 500;
        const NetworkComparison comparison = comparePlans(evenNetwork(10), after);
        QCOMPARE(flagsOf(comparison), u"slower layer0, faster layer2"_s);
        QCOMPARE(comparison.commonShift.value_or(0), 0.3);
        QCOMPARE(comparison.relativeChange(), 0.36);
    }

    void layersThatDisagreeHaveNoCommonShift()
    {
        PlannedNetwork after = evenNetwork(10);
        for (LayerId layer{}; layer < 6; ++layer)
            after.layers[layer].microseconds = 2000;
        const NetworkComparison comparison = comparePlans(evenNetwork(10), after);
        QVERIFY(!comparison.commonShift);
        QCOMPARE(namesWith(comparison, Slower).size(), 6);
    }

    void oneInferenceCannotJudgeNoise()
    {
        PlannedNetwork after = evenNetwork(10);
        after.inferences = 1;
        after.layers[0].microseconds = 1300;
        after.layers[1].microseconds = 4000;
        const NetworkComparison comparison = comparePlans(evenNetwork(10), after);
        QVERIFY(comparison.warnings.value(0).contains(u"noise cannot be judged"));
        QCOMPARE(flagsOf(comparison), u"slower layer1"_s);
    }

    void queueingTimeIsNotASpeedUp()
    {
        PlannedNetwork after = evenNetwork(3, u"GpuAcc"_s);
        after.layers[0].microseconds = 20;
        const NetworkComparison comparison = comparePlans(evenNetwork(3), after);
        QCOMPARE(flagsOf(comparison), u""_s);
        QVERIFY(comparison.warnings.value(0).contains(u"queue"));
    }

    void networksMatchByTheirLayers()
    {
        const PlannedNetwork other{{{u"x"_s}, {u"y"_s}}};
        const PlannedNetwork gone{{{u"gone"_s}}};
        const std::vector<NetworkMatch> expected{{NetworkId(2), NetworkId(0)},
                                                 {NetworkId(0), NetworkId(1)},
                                                 {std::nullopt, NetworkId(2)},
                                                 {NetworkId(1), std::nullopt}};
        const StatisticsPtr before = runOf({evenNetwork(10), gone, other});
        const StatisticsPtr after = runOf({other, evenNetwork(12), {{{u"p"_s}, {u"q"_s}, {u"r"_s}}}});
        QCOMPARE(matchNetworks(*before, *after), expected);
        QCOMPARE(flagsOf(comparisonOf(sideOf({before}), sideOf({after}))->networks.back()), u"removed gone"_s);
    }
};

NNSCOPE_SUITE(TestComparison)
#include "tst_comparison.moc"
