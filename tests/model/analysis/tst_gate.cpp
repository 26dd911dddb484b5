// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/verdict.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"

#include <QTest>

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

class GateRig {
public:
    explicit GateRig(const PlannedNetwork& network = evenNetwork(12))
        : m_typical(runOf({network}))
    {
    }

    NetworkComparison compare(const RunPlan& before, const RunPlan& after)
    {
        return compareNetworks(*m_typical, *m_typical, {0, 0}, {generate(before), generate(after)});
    }

    /// In how many of so many comparisons the gate fails.
    int failures(int draws, const RunPlan& before, const RunPlan& after, const GateLimits& limits = UsualGate)
    {
        int failed = 0;
        for (int draw = 0; draw < draws; ++draw)
            failed += verdictOf(compare(before, after), limits).failures.isEmpty() ? 0 : 1;
        return failed;
    }

private:
    RunSetPtr generate(const RunPlan& plan)
    {
        auto set = std::make_shared<RunSet>();
        for (int number = 0; number < plan.runs; ++number) {
            RunSet::Run& run = set->runs.emplace_back();
            run.title = u"run%1"_s.arg(number + 1);
            const double load = plan.load * m_normal(m_random);
            Nanos whole = 0;
            for (const LayerStatistics& layer : m_typical->layers) {
                const Nanos time =
                    std::llround(static_cast<double>(layer.time.median) * plan.factor(number, run.layers.size())
                                 * std::exp(load + plan.noise * m_normal(m_random)));
                run.layers.push_back({time, time, 9});
                whole += time;
            }
            run.networks = {{whole, whole, 9}};
        }
        return set;
    }

    StatisticsPtr m_typical;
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

RunSetPtr someRunsOf(const RunSet& all, std::span<const std::size_t> chosen)
{
    auto set = std::make_shared<RunSet>(all);
    set->runs.clear();
    for (const std::size_t run : chosen)
        set->runs.push_back(all.runs[run]);
    return set;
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
#ifdef NNSCOPE_SANITIZED
        constexpr int Draws = 50;
#else
        constexpr int Draws = 400;
#endif
        const RunSetPtr same = readRunSet(noisyFolder("same"), {});
        const RunSetPtr slow = readRunSet(noisyFolder("slow"), {});
        const StatisticsPtr before = computeStatistics(same->trace);
        const StatisticsPtr slower = computeStatistics(slow->trace);
        std::mt19937 random(1);
        std::vector<std::size_t> order(NoisyRunCount);
        std::iota(order.begin(), order.end(), 0);
        int falseAlarms = 0;
        int found = 0;
        for (int draw = 0; draw < Draws; ++draw) {
            std::ranges::shuffle(order, random);
            const auto failures = [&](const RunSet& first, const Statistics& firstRun, const RunSet& second,
                                      const Statistics& secondRun) {
                const RunSets sets{someRunsOf(first, std::span(order).first(5)),
                                   someRunsOf(second, std::span(order).last(5))};
                return verdictOf(compareNetworks(firstRun, secondRun, {0, 0}, sets), UsualGate).failures;
            };
            falseAlarms += !failures(*same, *before, *same, *before).isEmpty()
                + !failures(*slow, *slower, *slow, *slower).isEmpty();
            const QStringList ofLayers = failures(*same, *before, *slow, *slower).filter(u"beside"_s);
            found += ofLayers.size() == 1 && ofLayers.first().startsWith(NoisySlowLayer) ? 1 : 0;
        }
        qInfo("%d false alarms in %d draws; the layer alone was found in %d of %d", falseAlarms, 2 * Draws, found,
              Draws);
        QVERIFY(falseAlarms <= 2 * Draws * 2 / 100);
        QVERIFY(found >= Draws * 95 / 100);
    }

    void heavyLoadSeldomFails()
    {
        QVERIFY(GateRig().failures(400, {.load = 0.35}, {.load = 0.35}) <= 8);
    }

    void aSlowdownOfTheWholeNetworkIsCaught()
    {
        GateRig rig;
        QCOMPARE(rig.failures(50, {}, scaledBy(1.2), {0.05, {}}), 50);
        QCOMPARE(rig.failures(50, {}, scaledBy(1.5), {{}, 0.25}), 0);
        const NetworkComparison comparison = rig.compare({}, scaledBy(1.2));
        QVERIFY(comparison.interval->low < 0.2 && comparison.interval->high > 0.2);
        QCOMPARE(verdictOf(comparison).kind, Verdict::Slower);
        QCOMPARE(verdictOf(rig.compare(scaledBy(1.2), {})).kind, Verdict::Faster);
    }

    void aSlowdownBelowTheLimitPasses()
    {
        const RunPlan quiet{.load = 0.003, .noise = 0.003};
        const Verdict verdict = verdictOf(GateRig().compare(quiet, scaledBy(1.03, quiet)), UsualGate);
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
        QCOMPARE(verdictOf(comparison).kind, Verdict::Same);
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
            const Verdict verdict = verdictOf(rig.compare({.load = 0.1}, {.load = 0.1}));
            QCOMPARE(verdict.kind == Verdict::Inconclusive, verdict.runsNeeded > 5);
            const RunPlan more{.runs = 3 * verdict.runsNeeded.value_or(50), .load = 0.1};
            settled += verdictOf(rig.compare(more, more)).kind == Verdict::Same ? 1 : 0;
        }
        QVERIFY2(settled >= 10, QByteArray::number(settled));
    }

    void oneRunInEachFolderIsInconclusive()
    {
        const Verdict verdict = verdictOf(GateRig().compare({.runs = 1}, scaledBy(3, {.runs = 1})), UsualGate);
        QCOMPARE(verdict.kind, Verdict::Inconclusive);
        QVERIFY(verdict.failures.isEmpty() && verdict.runsNeeded);
    }

    void aSlowLayerIsFoundUnderLoad()
    {
        const RunPlan loaded{.load = 0.15};
        GateRig rig;
        QCOMPARE(rig.failures(30, loaded, withLayerAt(2, 1, loaded), {{}, 0.25}), 30);
        QCOMPARE(rig.failures(30, loaded, withLayerAt(1.2, 1, loaded), {{}, 0.25}), 0);
        const Verdict verdict = verdictOf(rig.compare(loaded, withLayerAt(1.5, 1, loaded)), UsualGate);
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
        std::ranges::find(comparison.layers, u"layer0"_s, &LayerChange::name)->status = ChangeStatus::Faster;
        QCOMPARE(verdictOf(comparison).kind, Verdict::Faster);
        comparison.layers.push_back({.after = {.count = 9, .median = 2'000'000}, .status = ChangeStatus::Added});
        QCOMPARE(verdictOf(comparison).kind, Verdict::Inconclusive);
    }

    void oneRunASideCannotTellLoadFromAChange()
    {
        const StatisticsPtr before = runOf({evenNetwork(8)});
        const auto verdictWith = [&](const std::function<double(int, std::size_t)>& factor) {
            PlannedNetwork network = evenNetwork(8);
            network.factor = factor;
            return verdictOf(compareNetworks(*before, *runOf({network}), {0, 0}), UsualGate);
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
