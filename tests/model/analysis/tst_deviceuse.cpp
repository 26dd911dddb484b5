// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/formats/companion/devicetracks.h"
#include "tests/model/analysis/runbuilder.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestDeviceUse : public QObject {
    Q_OBJECT

    static constexpr Nanos Second = 1'000'000'000;

    struct Sensor {
        const char* quantity;
        std::uint32_t before;
        std::uint32_t after;
        Nanos changesAt = 4 * Second;
        const char* part = "0";
    };

    /// Inferences of 10 ms, with noise, for 4 s; then 400 more that take `slowdown` times as long.
    static StatisticsPtr runWith(double slowdown, const std::vector<Sensor>& sensors)
    {
        PlannedNetwork network = evenNetwork(10);
        network.inferences = 800;
        network.factor = [slowdown, random = std::mt19937(1)](int inference, std::size_t) mutable {
            return (inference < 400 ? 1 : slowdown) * std::uniform_real_distribution(0.7, 1.3)(random);
        };
        return runOf({network}, [&](TraceWriter& writer) {
            for (const Sensor& sensor : sensors) {
                DeviceTrack track =
                    *deviceTrackFor(QString::fromLatin1(sensor.quantity), QString::fromLatin1(sensor.part));
                for (Nanos time = 0; time < writer.trace().extent.end; time += Second / 10)
                    track.series.append(time, time <= sensor.changesAt ? sensor.before : sensor.after);
                writer.trace().device.push_back(track);
            }
        });
    }

    static std::optional<Finding> interference(double slowdown, const std::vector<Sensor>& sensors)
    {
        return findingOfKind(*runWith(slowdown, sensors), FindingKind::Interference);
    }

private slots:
    void interferenceNamesItsCauseAndItsCost()
    {
        const std::optional<Finding> load = interference(2, {{"other-load", 100, 1600}});
        QVERIFY(load);
        QVERIFY2(load->evidence.contains(u"1.6 cores busy instead of 0.1"), qPrintable(load->evidence));
        QVERIFY(std::abs(load->cost.inRun - 4 * Second) < Second / 4);
        QVERIFY(std::ranges::all_of(load->inferences, [](InferenceId inference) { return inference >= 390; }));
        QVERIFY(interference(1.4, {{"core-frequency", 1'800'000, 1'200'000}}));
        QVERIFY(interference(1.4, {{"temperature", 55'000, 82'000}}));
    }

    void loadThatStartedHalfWayThroughARealRecordingIsFound()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace("loaded-half-way.20.08.bin"));
        const QString evidence = findingOfKind(*statistics, FindingKind::Interference).value_or(Finding()).evidence;
        QVERIFY2(evidence.startsWith(u"While other processes kept"), qPrintable(evidence));
        // One thread ran the inferences.
        QVERIFY(statistics->deviceUse.coresInInferences > 0.3 && statistics->deviceUse.coresInInferences < 1.2);
    }

    void interferenceIsFoundOnADeviceThatWasNearlyFull()
    {
        const auto onTwoCores = [](std::uint32_t before, std::uint32_t after) {
            return interference(
                3, {{"other-load", before, after}, {"core-load", 1000, 1000}, {"core-load", 1000, 1000, 0, "1"}});
        };
        QVERIFY(onTwoCores(1550, 1900));
        QVERIFY(!onTwoCores(1550, 1650));
        QVERIFY(!onTwoCores(100, 450));
    }

    void interferenceStaysSilent()
    {
        // A cause without an effect, and an effect without a cause.
        QVERIFY(!interference(
            1, {{"other-load", 100, 1600}, {"core-frequency", 1'800'000, 600'000}, {"temperature", 50'000, 90'000}}));
        QVERIFY(!interference(
            2, {{"other-load", 1600, 1600}, {"core-frequency", 600'000, 600'000}, {"temperature", 90'000, 90'000}}));
        // The other way round; too small; merely warm; the application's own load.
        QVERIFY(!interference(2, {{"other-load", 1600, 100}, {"core-frequency", 600'000, 1'800'000}}));
        QVERIFY(!interference(
            2, {{"other-load", 100, 400}, {"temperature", 30'000, 50'000}, {"application-load", 1000, 4000}}));
        // At another time.
        QVERIFY(!interference(2, {{"other-load", 100, 1600, 10 * Second}}));
        // An idle core, and a GPU that the network does not use.
        QVERIFY(!interference(2,
                              {{"core-load", 1000, 1000},
                               {"core-frequency", 1'800'000, 1'800'000},
                               {"core-load", 0, 0, 0, "1"},
                               {"core-frequency", 1'800'000, 400'000, 4 * Second, "1"},
                               {"gpu-frequency", 800'000, 200'000}}));
    }

    void coresAreCountedOverInferences()
    {
        const DeviceUse use = runWith(1, {{"application-load", 3000, 1000}})->deviceUse;
        QVERIFY(std::abs(*use.coresInInferences - 2) < 0.05);
        QCOMPARE(use.coresText, u"2.0 during inferences"_s);
        QCOMPARE(runWith(1, {})->deviceUse.coresText, QString());
    }

    void theRateIsCountedFromTheTimeline()
    {
        PlannedNetwork network = evenNetwork(10);
        network.inferences = 300;
        network.factor = [](int inference, std::size_t) { return inference < 200 ? 1 : 4; };
        const Counter rate = runOf({network})->inferenceRate;
        QVERIFY(std::abs(*meanOver(rate, {Second / 2, 3 * Second / 2}) - 100) < 0.01);
        QVERIFY(std::abs(*meanOver(rate, {3 * Second, 5 * Second}) - 25) < 0.01);
        network.inferences = 1;
        QVERIFY(runOf({network})->inferenceRate.samples.empty());
    }
};

NNSCOPE_SUITE(TestDeviceUse)
#include "tst_deviceuse.moc"
