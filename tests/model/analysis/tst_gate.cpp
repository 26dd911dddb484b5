// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>
#include <random>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

constexpr GateLimits UsualGate{0.05, 0.25};

struct RunPlan {
    int runs = 5;
    double load = 0.03; ///< The deviation of a factor on all layers of a run.
    double noise = 0.02; ///< And of one on each layer.
    std::function<double(int run, std::size_t layer)> factor = [](int, std::size_t) { return 1.0; };
};

/// Makes up the figures of runs, which is much quicker than to write and measure each.
class GateRig {
public:
    explicit GateRig(const PlannedNetwork& before = evenNetwork(12), const std::optional<PlannedNetwork>& after = {})
        : m_before(measuredRun(runOf({before})))
        , m_after(after ? measuredRun(runOf({*after})) : m_before)
    {
    }

    NetworkComparison compare(const RunPlan& before, const RunPlan& after, const GateLimits& limits = {})
    {
        const Side first = generate(m_before, before);
        return comparisonOf(first, generate(m_after, after), limits)->networks.front();
    }

    /// In how many of so many comparisons the gate fails.
    int failures(int draws, const RunPlan& before, const RunPlan& after, const GateLimits& limits = UsualGate)
    {
        int failed = 0;
        for (int draw = 0; draw < draws; ++draw)
            failed += compare(before, after, limits).verdict.gate == Gate::Failed ? 1 : 0;
        return failed;
    }

private:
    Side generate(const Run& pattern, const RunPlan& plan)
    {
        Side side = sideOf({});
        const std::vector<LayerId> layers = layersByName(*pattern.statistics->trace, NetworkId(0));
        for (int number = 0; number < plan.runs; ++number) {
            Run& run = side.runs.emplace_back(pattern);
            run.title = u"run%1"_s.arg(number + 1);
            const double load = plan.load * m_normal(m_random);
            Nanos whole = 0;
            for (std::size_t place = 0; RunFigure & layer : run.digest[0].layers) {
                layer.typical = layer.mean = layer.median =
                    std::llround(static_cast<double>(layer.median) * plan.factor(number, layers[place++])
                                 * std::exp(load + plan.noise * m_normal(m_random)));
                whole += layer.median;
            }
            run.digest[0].whole = {whole, whole, whole, 9};
        }
        return side;
    }

    Run m_before;
    Run m_after;
    std::mt19937 m_random{7};
    std::normal_distribution<double> m_normal;
};

RunPlan scaledBy(double factor, RunPlan plan = {})
{
    plan.factor = [factor](int, std::size_t) { return factor; };
    return plan;
}

RunPlan withLayerAt(double factor, double others = 1, RunPlan plan = {})
{
    plan.factor = [=](int, std::size_t layer) { return layer == 0 ? factor : others; };
    return plan;
}

RunPlan withWildRun(RunPlan plan, double wild)
{
    plan.factor = [usual = plan.factor, wild](int run, std::size_t layer) {
        return usual(run, layer) * (run == 2 ? wild : 1);
    };
    return plan;
}

/// Two sets of real runs, from which it draws five a side that are never the same five.
class RealDraws {
public:
#ifdef NNSCOPE_SANITIZED
    static constexpr int Count = 50;
#else
    static constexpr int Count = 400;
#endif

    RealDraws(const char* first, const char* second)
        : m_sides{read(first), read(second)}
    {
        std::iota(m_order.begin(), m_order.end(), 0);
    }

    void shuffle()
    {
        std::ranges::shuffle(m_order, m_random);
    }

    NetworkComparison compare(std::size_t before, std::size_t after, const GateLimits& limits) const
    {
        return comparisonOf(some(m_sides[before], std::span(m_order).first(5)),
                            some(m_sides[after], std::span(m_order).last(5)), limits)
            ->networks.front();
    }

    int failures(std::size_t before, std::size_t after, const GateLimits& limits) const
    {
        return compare(before, after, limits).verdict.gate == Gate::Failed ? 1 : 0;
    }

private:
    static Side read(const char* name)
    {
        std::vector<StatisticsPtr> runs;
        for (const QString& path : noisyRuns(name, 1, NoisyRunCount))
            runs.push_back(computeStatistics(readInputs({path})));
        return sideOf(runs);
    }

    static Side some(const Side& all, std::span<const std::size_t> chosen)
    {
        Side side = sideOf({});
        for (const std::size_t run : chosen)
            side.runs.push_back(all.runs[run]);
        return side;
    }

    std::array<Side, 2> m_sides;
    std::array<std::size_t, NoisyRunCount> m_order{};
    std::mt19937 m_random{1};
};

PlannedNetwork withAddedLayers(PlannedNetwork network, int count, double microseconds)
{
    for (int layer = 0; layer < count; ++layer)
        network.layers.push_back({u"new%1"_s.arg(layer), microseconds});
    return network;
}

} // namespace

class TestGate : public QObject {
    Q_OBJECT

private slots:
    void studentsQuantilesAreThoseOfTheTables()
    {
        for (const auto& [tail, freedom, expected] : {std::tuple(0.01, 1, 31.821),
                                                      {0.025, 2, 4.303},
                                                      {0.01, 7, 2.998},
                                                      {0.01, 8, 2.896},
                                                      {0.0005, 30, 3.646},
                                                      {0.05, 1000, 1.646}})
            QVERIFY2(std::abs(studentQuantile(tail, freedom) - expected) < 0.001, QByteArray::number(freedom));
    }

    void theIntervalIsStudentsOnLogarithms()
    {
        // Means 0 and 0.5, a pooled deviation of 0.1, and t = 3.747 for 4 degrees.
        const ChangeInterval interval = changeBetween(LogTimes{-0.1, 0, 0.1}, LogTimes{0.4, 0.5, 0.6}).value();
        QVERIFY(std::abs(std::log1p(interval.estimate) - 0.5) < 1e-9);
        QVERIFY(std::abs(std::log1p(interval.low) - (0.5 - 0.3747 * std::sqrt(2.0 / 3))) < 1e-4);
        QVERIFY(!changeBetween(LogTimes{0}, LogTimes{1}));
    }

    void realNoisyRunsSeldomFailAndTheirSlowLayerIsFound()
    {
        RealDraws draws("same", "slow");
        int falseAlarms = 0;
        int found = 0;
        for (int draw = 0; draw < RealDraws::Count; ++draw) {
            draws.shuffle();
            falseAlarms += draws.failures(0, 0, UsualGate) + draws.failures(1, 1, UsualGate);
            const NetworkComparison slower = draws.compare(0, 1, UsualGate);
            const QStringList ofLayers = slower.verdict.failures.filter(u"beside"_s);
            found += ofLayers.size() == 1 && ofLayers.first().startsWith(NoisySlowLayer) ? 1 : 0;
            if (slower.verdict.kind == Verdict::Slower && slower.interval->low <= 0)
                QVERIFY2(slower.headline().startsWith(NoisySlowLayer + u" takes "_s), qPrintable(slower.headline()));
        }
        qInfo("%d false alarms in %d draws; the layer alone was found in %d of %d", falseAlarms, 2 * RealDraws::Count,
              found, RealDraws::Count);
        QVERIFY(falseAlarms <= 2 * RealDraws::Count * 2 / 100);
        QVERIFY(found >= RealDraws::Count * 95 / 100);
    }

    void anAddedBlockIsPlainOnANoisyMachine()
    {
        RealDraws draws("base", "deeper");
        const GateLimits limit{0.05, {}};
        int falseAlarms = 0;
        int caught = 0;
        for (int draw = 0; draw < RealDraws::Count; ++draw) {
            draws.shuffle();
            falseAlarms += draws.failures(0, 0, limit) + draws.failures(1, 0, limit);
            const NetworkComparison deeper = draws.compare(0, 1, limit);
            caught += deeper.verdict.gate == Gate::Failed ? 1 : 0;
            QVERIFY(deeper.verdict.gate != Gate::Passed);
            for (const LayerChange& row : deeper.layers)
                QCOMPARE(row.status == ChangeStatus::Added, row.name.startsWith(u"block3/"));
        }
        qInfo("%d false alarms in %d draws; caught in %d of %d", falseAlarms, 2 * RealDraws::Count, caught,
              RealDraws::Count);
        QVERIFY(falseAlarms <= RealDraws::Count * 2 / 100);
        QVERIFY(caught >= RealDraws::Count * 90 / 100);
    }

    void addedLayersThatMakeTheRestFasterDoNotFail()
    {
        GateRig rig(evenNetwork(12), withAddedLayers(evenNetwork(12), 4, 1000));
        for (const double load : {0.03, 0.2}) {
            const RunPlan quantised{.load = load, .factor = [](int, std::size_t) { return 0.45; }};
            QCOMPARE(rig.failures(100, {.load = load}, quantised), 0);
        }
        QCOMPARE(rig.failures(100, {}, scaledBy(0.75)), 0);
        QVERIFY(rig.failures(100, {.load = 0.1}, {.load = 0.1}) >= 90);

        // Here the gain is lost in the noise, and only the kind of the new layer tells.
        PlannedNetwork converted = evenNetwork(12);
        converted.layers.push_back({u"Quantize:0:0"_s, 2400});
        QVERIFY(GateRig(evenNetwork(12), converted).failures(100, {.load = 0.2}, scaledBy(0.8, {.load = 0.2})) <= 1);
    }

    void moreRunsNeverHideALargeChange()
    {
        GateRig rig;
        for (const auto& [before, after] : {std::pair(2, 1), {1, 2}, {2, 2}, {3, 1}, {3, 2}}) {
            // The rig's single run is its pattern, whose layers cannot be scaled.
            if (after > 1) {
                QCOMPARE(rig.failures(20, {.runs = before}, scaledBy(2, {.runs = after}), {0.05, {}}), 20);
                QCOMPARE(rig.failures(20, {.runs = before}, withLayerAt(4, 1, {.runs = after}), {{}, 0.25}), 20);
            } else {
                QCOMPARE(rig.failures(20, scaledBy(0.5, {.runs = before}), {.runs = 1}, {0.05, {}}), 20);
            }
            QVERIFY(rig.failures(100, {.runs = before}, {.runs = after}) <= 3);
        }
        RunPlan stalled{.runs = 3};
        stalled.factor = [](int run, std::size_t) { return run == 0 ? 500 : 10; };
        const Verdict verdict = rig.compare({.runs = 2}, stalled, UsualGate).verdict;
        QVERIFY2(verdict.gate == Gate::Failed && !verdict.reason.contains(u"confidence"), qPrintable(verdict.reason));
    }

    void onlyRunsThatClearTheLimitPass()
    {
        GateRig rig;
        const RunPlan quiet{.load = 0.003, .noise = 0.003};
        QVERIFY(rig.compare(quiet, quiet, UsualGate).verdict.gate == Gate::Passed);
        QVERIFY(rig.compare({.load = 0.3}, {.load = 0.3}, UsualGate).verdict.gate == Gate::Undecided);
        QVERIFY(rig.compare(quiet, withWildRun(quiet, 10), UsualGate).verdict.gate == Gate::Undecided);
        QVERIFY(rig.compare({.noise = 0.4}, {.noise = 0.4}, {{}, 0.25}).verdict.gate == Gate::Undecided);
        QVERIFY(!rig.compare(quiet, quiet).verdict.gate);
    }

    void aNetworkOnOneSideNeverPasses()
    {
        const PlannedNetwork kept = evenNetwork(5);
        const PlannedNetwork small{{{u"x"_s}, {u"y"_s}}};
        const PlannedNetwork large{{{u"p"_s, 3000}, {u"q"_s}, {u"r"_s}}};
        const auto gateOf = [](const std::vector<PlannedNetwork>& before, const std::vector<PlannedNetwork>& after) {
            const ComparisonPtr all = comparisonOf(sideOf({runOf(before)}), sideOf({runOf(after)}), UsualGate);
            return u"%1, %2 unjudged"_s.arg(nameOf(all->verdict.gate.value())).arg(all->unjudged.size());
        };
        QCOMPARE(gateOf({kept, small}, {small, kept}), u"passed, 0 unjudged"_s);
        QCOMPARE(gateOf({kept, small}, {kept}), u"undecided, 1 unjudged"_s);
        QCOMPARE(gateOf({kept}, {kept, small}), u"undecided, 1 unjudged"_s);
        QCOMPARE(gateOf({kept, small}, {kept, large}), u"failed, 2 unjudged"_s);
        QCOMPARE(gateOf({kept, large}, {kept, small}), u"undecided, 2 unjudged"_s);
        QCOMPARE(gateOf({kept, small}, {kept, {{{u"v"_s}, {u"w"_s}}}}), u"undecided, 1 unjudged"_s);
    }

    void aRunThatFellBackIsHeldAgainstTheBaseline()
    {
        const auto runWith = [](const QString& backend, double microseconds) {
            PlannedNetwork network = evenNetwork(5);
            network.layers[2] = {u"layer2"_s, microseconds, backend};
            return runOf({network});
        };
        const std::vector usual{runWith(u"CpuAcc"_s, 1000), runWith(u"CpuAcc"_s, 1010), runWith(u"CpuAcc"_s, 990)};
        for (const auto& [microseconds, gate] : {std::pair(40'000, Gate::Failed), {1000, Gate::Undecided}}) {
            std::vector odd = usual;
            odd.push_back(runWith(u"CpuRef"_s, microseconds));
            const ComparisonPtr all = comparisonOf(sideOf(usual), sideOf(odd), UsualGate);
            QVERIFY(all->verdict.gate == gate);
            QCOMPARE(all->unjudged.size(), 1);
        }
    }

    void heavyLoadSeldomFails() { QVERIFY(GateRig().failures(400, {.load = 0.35}, {.load = 0.35}) <= 8); }

    void aSlowdownOfTheWholeNetworkIsCaught()
    {
        GateRig rig;
        QCOMPARE(rig.failures(50, {}, scaledBy(1.2), {0.05, {}}), 50);
        QCOMPARE(rig.failures(50, {}, scaledBy(1.5), {{}, 0.25}), 0);
        const NetworkComparison comparison = rig.compare({}, scaledBy(1.2));
        QVERIFY(comparison.interval->low < 0.2 && comparison.interval->high > 0.2);
        QCOMPARE(comparison.verdict.kind, Verdict::Slower);
        QCOMPARE(rig.compare(scaledBy(1.2), {}).verdict.kind, Verdict::Faster);
    }

    void aSlowdownBelowTheLimitPasses()
    {
        const RunPlan quiet{.load = 0.003, .noise = 0.003};
        const Verdict verdict = GateRig().compare(quiet, scaledBy(1.03, quiet), UsualGate).verdict;
        QCOMPARE(verdict.kind, Verdict::Slower);
        QVERIFY(verdict.failures.isEmpty() && !verdict.runsNeeded);
    }

    void oneWildRunChangesNothing()
    {
        GateRig rig;
        for (const double wild : {0.3, 3.0, 100.0}) {
            QCOMPARE(rig.failures(20, {}, withWildRun({}, wild)), 0);
            QCOMPARE(rig.failures(20, withWildRun({}, wild), {}), 0);
            QCOMPARE(rig.failures(20, withWildRun({}, wild), scaledBy(1.3)), 20);
            QCOMPARE(rig.failures(20, {}, withWildRun(scaledBy(1.3), wild)), 20);
        }
        const RunPlan quiet{.load = 0.005};
        const NetworkComparison comparison = rig.compare(quiet, withWildRun(quiet, 3));
        QCOMPARE(comparison.verdict.kind, Verdict::Same);
        QCOMPARE(comparison.warnings.filter(u"run3 after"_s).size(), 1);
    }

    void twoKindsOfMachineAreNoEvidence()
    {
        RunPlan before;
        RunPlan after;
        before.factor = [](int run, std::size_t) { return run == 0 ? 1.6 : 1; };
        after.factor = [](int run, std::size_t) { return run == 0 ? 1 : 1.6; };
        QCOMPARE(GateRig().failures(20, before, after), 0);
    }

    void theAdvisedRunsSettleAnInconclusiveResult()
    {
        GateRig rig;
        int settled = 0;
        for (int draw = 0; draw < 20; ++draw) {
            const Verdict verdict = rig.compare({.load = 0.1}, {.load = 0.1}).verdict;
            QCOMPARE(verdict.kind == Verdict::Inconclusive, verdict.runsNeeded > 5);
            const RunPlan more{.runs = 3 * verdict.runsNeeded.value_or(50), .load = 0.1};
            settled += rig.compare(more, more).verdict.kind == Verdict::Same ? 1 : 0;
        }
        QVERIFY2(settled >= 10, QByteArray::number(settled));
    }

    void aSlowLayerIsFoundUnderLoad()
    {
        const RunPlan loaded{.load = 0.15};
        GateRig rig;
        QCOMPARE(rig.failures(30, loaded, withLayerAt(2, 1, loaded), {{}, 0.25}), 30);
        QCOMPARE(rig.failures(30, loaded, withLayerAt(1.2, 1, loaded), {{}, 0.25}), 0);
        const Verdict verdict = rig.compare(loaded, withLayerAt(1.5, 1, loaded), UsualGate).verdict;
        QCOMPARE(verdict.kind, Verdict::Slower);
        QVERIFY(verdict.failures.size() == 1 && verdict.failures.first().startsWith(u"layer0 "));
    }

    void hundredsOfNoisyLayersSeldomFail()
    {
        GateRig rig(evenNetwork(300));
        const RunPlan noisy{.noise = 0.25};
        QVERIFY(rig.failures(25, noisy, noisy, {{}, 0.0}) <= 1);
        QCOMPARE(rig.failures(3, {}, withLayerAt(2), {{}, 0.25}), 3);
    }

    void aDominantLayerIsJudgedByTheOthers()
    {
        PlannedNetwork network = evenNetwork(6);
        network.layers[0].microseconds = 95'000;
        GateRig rig(network);
        QCOMPARE(rig.failures(20, {}, withLayerAt(1.6), {{}, 0.25}), 20);
        QCOMPARE(rig.failures(20, {}, withLayerAt(0.4), {{}, 0.25}), 0);
    }

    void aLayerThatOnlyMissedAnOptimisationIsNotSlower()
    {
        QVERIFY(GateRig().failures(50, {}, withLayerAt(1, 0.5)) <= 1);
    }

    void aTinyLayerFailsNothing()
    {
        PlannedNetwork network = evenNetwork(6);
        network.layers[0].microseconds = 2;
        QCOMPARE(GateRig(network).failures(20, {}, withLayerAt(3)), 0);
    }

    void workThatMovedToANewLayerIsNotFaster()
    {
        NetworkComparison comparison = GateRig().compare({.load = 0.3}, withLayerAt(0.1, 1, {.load = 0.3}));
        comparison.interval = {-0.3, 0.1, 0.5, 0.3};
        comparison.work.reset();
        std::ranges::find(comparison.layers, u"layer0"_s, &LayerChange::name)->status = ChangeStatus::Faster;
        QCOMPARE(verdictOf(comparison, {}).kind, Verdict::Faster);
        comparison.layers.push_back(
            {.after = {.count = 9, .median = 2'000'000, .typical = 2'000'000}, .status = ChangeStatus::Added});
        QCOMPARE(verdictOf(comparison, {}).kind, Verdict::Inconclusive);
    }

    void oneRunASideCannotTellLoadFromAChange()
    {
        const StatisticsPtr before = runOf({evenNetwork(8)});
        const auto verdictWith = [&](const std::function<double(int, std::size_t)>& factor) {
            PlannedNetwork network = evenNetwork(8);
            network.factor = factor;
            return compareRuns(before, runOf({network}), UsualGate).verdict;
        };
        const Verdict loaded = verdictWith([](int, std::size_t) { return 1.5; });
        QCOMPARE(loaded.kind, Verdict::Inconclusive);
        QVERIFY(loaded.failures.size() == 1 && loaded.reason.contains(u"noise between runs"));
        const Verdict changed = verdictWith([](int, std::size_t layer) { return layer == 3 ? 2 : 1; });
        QCOMPARE(changed.kind, Verdict::Slower);
        QCOMPARE(changed.failures.filter(u"layer3 got slower by 100"_s).size(), 1);
        QCOMPARE(verdictWith([](int, std::size_t) { return 1.0; }).kind, Verdict::Same);
        QCOMPARE(verdictWith([](int, std::size_t) { return 20.0; }).kind, Verdict::Slower);
    }
};

NNSCOPE_SUITE(TestGate)
#include "tst_gate.moc"
