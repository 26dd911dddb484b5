// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/trend/trendbuilder.h"
#include "model/formats/inputs.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

/// `shape` changes the network of each run, counted from 1. Every run has some load and every layer some noise.
Trend generatedTrend(int runs, const std::function<void(int run, PlannedNetwork&)>& shape, double load = 0.1)
{
    std::mt19937 random(3);
    std::normal_distribution<double> normal;
    TrendBuilder builder;
    for (int run = 1; run <= runs; ++run) {
        PlannedNetwork network = evenNetwork(8);
        network.inferences = 2;
        shape(run, network);
        const double ofRun = load * normal(random);
        for (PlannedLayer& layer : network.layers)
            layer.microseconds *= std::exp(ofRun + 0.02 * normal(random));
        builder.add(measuredRun(runOf({network})));
    }
    return builder.finish();
}

void scaleLayers(PlannedNetwork& network, double factor)
{
    for (PlannedLayer& layer : network.layers)
        layer.microseconds *= factor;
}

/// Such as `layer2@8 all@20`.
QString changesOfTrend(const Trend& trend)
{
    QStringList changes;
    for (const Trend::Change& change : trend.changes)
        changes << u"%1@%2"_s.arg(!change.layer ? u"all"_s : trend.layers[*change.layer].name).arg(change.run + 1);
    return changes.join(u' ');
}

} // namespace

class TestTrend : public QObject {
    Q_OBJECT

private slots:
    void realRunsGiveExactlyTheSlowLayer()
    {
        constexpr int Draws = 100;
        const auto figuresOf = [](const char* side) {
            std::vector<StatisticsPtr> runs;
            for (const QString& path : noisyRuns(side, 1, NoisyRunCount))
                runs.push_back(computeStatistics(readInputs({path})));
            return runs;
        };
        std::vector<StatisticsPtr> same = figuresOf("same");
        std::vector<StatisticsPtr> slow = figuresOf("slow");
        const auto changesWith = [&](std::size_t sameRuns, std::size_t slowRuns) {
            TrendBuilder builder;
            for (std::size_t run = 0; run < sameRuns + slowRuns; ++run)
                builder.add(measuredRun(run < sameRuns ? same[run] : slow[run - sameRuns]));
            return changesOfTrend(builder.finish());
        };
        std::mt19937 random(1);
        for (int draw = 0; draw < Draws; ++draw) {
            QCOMPARE(changesWith(7, 5), NoisySlowLayer + u"@8"_s);
            QCOMPARE(changesWith(NoisyRunCount, 0), QString());
            std::ranges::shuffle(same, random);
            std::ranges::shuffle(slow, random);
        }
    }

    void eachStepOfFiveHundredRunsIsNamed()
    {
        const Trend trend = generatedTrend(500, [](int run, PlannedNetwork& network) {
            network.layers[2].microseconds *= run >= 100 && run < 104 ? 2 : 1;
            network.layers[5].microseconds *= run >= 300 ? 0.8 : 1;
            network.layers[6].microseconds *= run >= 498 ? 1.5 : 1;
        });
        QCOMPARE(changesOfTrend(trend), u"layer2@100 layer2@104 layer5@300 layer6@498"_s);
        QVERIFY(std::abs(trend.changes[2].before - 1'000'000) < 30'000);
        QVERIFY(std::abs(trend.changes[2].after - 800'000) < 30'000);
    }

    void noisyRunsAreNoChange()
    {
        const Trend trend = generatedTrend(60, [](int run, PlannedNetwork& network) {
            if (run == 1 || run == 20 || run == 21 || run == 60)
                scaleLayers(network, 4);
            if (run == 10 || run == 40 || run == 41 || run >= 59)
                network.layers[1].microseconds *= 3;
        });
        QCOMPARE(changesOfTrend(trend), QString());
    }

    void aNoisyRunDoesNotMoveAChange()
    {
        for (const int wild : {6, 7, 9, 10}) {
            const Trend trend = generatedTrend(14, [wild](int run, PlannedNetwork& network) {
                network.layers[1].microseconds *= (run >= 8 ? 2 : 1) * (run != wild ? 1 : run < 8 ? 0.5 : 3);
            });
            QCOMPARE(changesOfTrend(trend), u"layer1@8"_s);
        }
    }

    void aChangeOfAllLayersIsOneChange()
    {
        const auto slowed = [](int run, PlannedNetwork& network) { scaleLayers(network, run >= 8 ? 1.3 : 1); };
        QCOMPARE(changesOfTrend(generatedTrend(12, slowed, 0.02)), u"all@8"_s);
    }

    void aSmallLayerDoesNotHideAChangeOfTheWhole()
    {
        for (const int slowed : {8, 10}) {
            const auto shape = [slowed](int run, PlannedNetwork& network) {
                network.layers[0].microseconds = run >= 8 ? 220 : 150;
                scaleLayers(network, run >= slowed ? 2 : 1);
            };
            QCOMPARE(changesOfTrend(generatedTrend(16, shape, 0.02)),
                     slowed == 8 ? u"all@8 layer0@8"_s : u"layer0@8 all@10"_s);
        }
    }

    void queueingTimeIsNotSetAgainstTheTimeOfKernels()
    {
        TrendBuilder builder;
        for (int run = 0; run < 8; ++run) {
            PlannedNetwork network = evenNetwork(6);
            network.layers[0].microseconds = run < 4 ? 20 : 200;
            builder.add(measuredRun(runOf({network}, [run](TraceWriter& writer) {
                writer.trace().layers[0].timing = run < 4 ? Timing::Queueing : Timing::WallClock;
            })));
        }
        QCOMPARE(changesOfTrend(builder.finish()), QString());
    }

    void layersAreFollowedThroughAChangeOfTheModel()
    {
        const Trend trend = generatedTrend(
            24,
            [](int run, PlannedNetwork& network) {
                network.layers[6].microseconds *= run >= 17 ? 2 : 1;
                if (run >= 9) {
                    network.layers.erase(network.layers.begin());
                    network.layers.insert(network.layers.begin() + 2, {u"inserted"_s, 5000});
                }
            },
            0.02);
        QCOMPARE(changesOfTrend(trend), u"all@9 layer6@17"_s);
        QCOMPARE(trend.layers.size(), 9U);
        QCOMPARE(trend.modelChanges.size(), 1U);
        QCOMPARE(trend.modelChanges[0].run, 8U);
        QCOMPARE(trend.remarkOn(trend.modelChanges[0]), u"added inserted; removed layer0"_s);
    }

    void unnamedLayersKeepTheirSeriesWhenOneIsInserted()
    {
        const Trend trend = generatedTrend(
            16,
            [](int run, PlannedNetwork& network) {
                for (double time = 100; PlannedLayer & layer : network.layers)
                    layer = {QString(), time *= 2};
                if (run >= 9)
                    network.layers.insert(network.layers.begin() + 1, {QString(), 20});
            },
            0.02);
        QCOMPARE(changesOfTrend(trend), QString());
        QCOMPARE(trend.layers.size(), 9U);
    }

    void aStrayRunOfAnotherModelBreaksNoSeries()
    {
        const Trend trend = generatedTrend(14, [](int run, PlannedNetwork& network) {
            network.layers[1].microseconds *= run >= 9 ? 2 : 1;
            if (run == 8)
                network.layers = {{u"other"_s, 50}};
        });
        QCOMPARE(changesOfTrend(trend), u"layer1@9"_s);
        QCOMPARE(trend.changes[0].runBefore, 6U);
    }

    void noRunIsKept()
    {
        TrendBuilder builder;
        StatisticsPtr run = runOf({evenNetwork(3)});
        const std::weak_ptr<const Trace> trace = run->trace;
        builder.add(measuredRun(run));
        run.reset();
        QVERIFY(trace.expired());
    }
};

NNSCOPE_SUITE(TestTrend)
#include "tst_trend.moc"
