// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/live/sweep.h"
#include "model/report/rankingreport.h"
#include "tests/support/fixtures.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestRanking : public QObject {
    Q_OBJECT

    QString folderWith(const QString& name, const QStringList& files) const
    {
        return folderOfRuns(m_folder.filePath(name), files);
    }

    /// Each run of a chain takes `factor` times as long as the first, give or take `spread`.
    QString folderOfChains(const QString& name, double factor, double spread)
    {
        const QString folder = m_folder.filePath(name);
        QDir().mkpath(folder);
        for (int run = -3; run <= 3; ++run) {
            SyntheticRun made{.layers = SyntheticRun::chain(6), .inferences = 200, .seed = ++m_seed};
            for (SyntheticLayer& layer : made.layers)
                layer.nanoseconds *= factor * (1 + spread * run / 3);
            writeFile(folder + u"/%1.bin"_s.arg(run + 4), made.bytes());
        }
        return folder;
    }

    static QString placesOf(const Ranking& ranking)
    {
        QStringList places;
        for (const RankedSide& side : ranking.sides)
            places << QString::number(side.place);
        return places.join(u' ');
    }

    static QStringList argumentsOf(const Tool& tool, const Configuration& configuration, const QString& help)
    {
        const TracePtr trace = loadTrace("small-int8.tflite");
        return tool.arguments({configuration, *trace->networks.front().model, u"m.tflite"_s, {}, help, 6, 120});
    }

    QTemporaryDir m_folder;
    unsigned m_seed = 0;

private slots:
    void placesTiesAndReasons()
    {
        const RankingPtr ranking =
            readRanking({folderOfChains(u"slow"_s, 3, 0.01), folderOfChains(u"a"_s, 1, 0.01),
                         folderOfChains(u"also-slow"_s, 3, 0.01), folderOfChains(u"b"_s, 1, 0.01)},
                        {});
        QCOMPARE(placesOf(*ranking), u"1 1 3 3"_s);
        QCOMPARE(ranking->sides[1].verdict, Verdict::Same);
        QVERIFY2(ranking->headline().contains(u" tie, at "), qPrintable(ranking->headline()));
        // Noise gets no explanation.
        QCOMPARE(reasonsOf(*ranking, ranking->sides[1]), QStringList());
        const RankedSide& slow = ranking->sides[3];
        const ChangeInterval interval = slow.interval.value_or(ChangeInterval());
        QVERIFY(interval.low > 1.8 && interval.low <= slow.behind && slow.behind <= interval.high
                && interval.high < 2.2);
    }

    void noiseIsNoWinner()
    {
        const RankingPtr ranking =
            readRanking({folderWith(u"x"_s, noisyRuns("same", 1, 5)), folderWith(u"y"_s, noisyRuns("same", 6, 10)),
                         folderWith(u"z"_s, noisyRuns("same", 11, 15))},
                        {});
        QCOMPARE(placesOf(*ranking), u"1 1 1"_s);
        QVERIFY(ranking->headline().contains(u"tie within the noise"));
    }

    void aSubgraphDecidesNoPlace()
    {
        const RankingPtr ranking =
            readRanking({dataPath("litert/loop.builtin.txt"), dataPath("litert/loop.xnnpack.txt")}, {});
        QCOMPARE(placesOf(*ranking), u"1 1"_s);
        QCOMPARE(totalOf(ranking->sides[0].side.runs.front().digest), ranking->sides[0].typical);
    }

    void sidesShowNoMoreOfTheirPathsThanTellsThemApart()
    {
        const QString empty = folderWith(u"private/empty"_s, {});
        const RankingPtr ranking = readRanking({folderWith(u"private/a/runs"_s, noisyRuns("same", 1, 1)),
                                                folderWith(u"private/b/runs"_s, noisyRuns("slow", 1, 1)), empty},
                                               {});
        QCOMPARE(ranking->sides[0].title + u' ' + ranking->sides[1].title, u"a/runs b/runs"_s);
        QVERIFY(!ranking->sides[2].remarks.isEmpty() && !ranking->sides[2].remarks.join(u' ').contains(empty));
    }

    void aSideSaysThatItWasNotReadToItsEnd()
    {
        const QString folder = folderWith(u"twice"_s, {});
        writeFile(folder + u"/run.bin"_s,
                  readFile(dataPath("0.2.0/recording.bin")) + readFile(dataPath("0.1.0/recording.bin")));
        const RankingPtr ranking = readRanking({folder, dataPath("residual-slower.23.08.bin")}, {});
        QCOMPARE(ranking->sides[0].remarks, QStringList{u"It was not read to its end."_s});
        QCOMPARE(ranking->sides[1].remarks, QStringList());
    }

    void singleRunsAreJudgedAsInAComparison()
    {
        const RankingPtr ranking = readRanking(
            {dataPath("residual-slower.23.08.bin"), dataPath("residual.23.08.bin"), dataPath("blazeface.23.08.bin")},
            {});
        QCOMPARE(placesOf(*ranking), u"1 2 3"_s);
        Nanos explained = 0;
        for (const KindChange& block : ranking->sides[1].blocks)
            explained += block.change();
        QVERIFY(std::abs(explained - (ranking->sides[1].typical - ranking->sides[0].typical)) < 100);
        QVERIFY(!ranking->sides[1].interval && ranking->notes.first().startsWith(u"One run a side"));
        QVERIFY2(reasonsOf(*ranking, ranking->sides[1]).value(0).endsWith(u"mainly in block1 (+219 µs)."),
                 qPrintable(reasonsOf(*ranking, ranking->sides[1]).value(0)));
    }

    void aRunThatFellBackIsNotSoldAsTheBackend()
    {
        const QStringList mixed{dataPath("neon-fallback.23.08-aarch64.bin")};
        const RankingPtr ranking =
            readRanking({folderWith(u"backend=CpuAcc"_s, mixed), folderWith(u"backend=GpuAcc"_s, mixed),
                         folderWith(u"backend=CpuRef"_s, {dataPath("residual.23.08.bin")})},
                        {});
        QMap<QString, QString> wishes;
        for (const RankedSide& side : ranking->sides)
            wishes[side.title] = side.unmetWish;
        QCOMPARE(wishes[u"backend=CpuRef"_s], QString());
        QCOMPARE(wishes[u"backend=CpuAcc"_s], u"partly on CpuRef"_s);
        QVERIFY(wishes[u"backend=GpuAcc"_s].startsWith(u"ran on Cpu"));
    }

    void aSideWithoutARunIsShownWithItsCause()
    {
        writeFile(m_folder.filePath(u"notes.txt"_s), "hello\n");
        const QStringList paths{m_folder.filePath(u"notes.txt"_s), dataPath("residual.23.08.bin"),
                                dataPath("residual-slower.23.08.bin")};
        const RankingPtr ranking = readRanking(paths, {});
        QCOMPARE(placesOf(*ranking), u"1 2 0"_s);
        QVERIFY(ranking->sides[2].remarks.first().contains(u"is neither"));
        QVERIFY(refusalOf([&] { readRanking(paths + QStringList(u"absent"_s), {}); }).contains(u"does not exist"));
        QCOMPARE(sidesToRank(paths), paths);
        QCOMPARE(sidesToRank({dataPath("small-int8.23.08.bin"), dataPath("small-int8.23.08.json"),
                              dataPath("small-int8.tflite")}),
                 QStringList());
    }

    void configurationsAreComparedByTheClock()
    {
        const auto slowerRows = [](const QString& before, const QString& after) {
            const ComparisonPtr comparison = compareSides(pairSides(readSide(before, {}), readSide(after, {}), {}));
            return std::ranges::count(comparison->networks.front().layers, ChangeStatus::Slower, &LayerChange::status);
        };
        QVERIFY(slowerRows(folderOfChains(u"threads=4"_s, 1, 0.01), folderOfChains(u"threads=1"_s, 3, 0.01)) >= 4);
        QCOMPARE(slowerRows(folderOfChains(u"monday"_s, 1, 0.01), folderOfChains(u"tuesday"_s, 3, 0.01)), 0);

        // One run each has not taken turns, so the machine may have been busier.
        const auto firstOf = [&](const char* name, const char* folder) {
            return folderWith(QString::fromLatin1(name),
                              {m_folder.filePath(QString::fromLatin1(folder) + u"/1.bin"_s)});
        };
        QCOMPARE(placesOf(*readRanking({firstOf("fp16=off", "monday"), firstOf("fp16=on", "tuesday")}, {})), u"1 1"_s);
    }

    /// Asking after every round must not find differences that are not there.
    void aSweepOfEqualConfigurationsSeldomEndsEarlyWithAWinner()
    {
        constexpr int Sweeps = 400;
        constexpr int Looks = SweepPlan::MostRuns - SweepPlan::FewestRuns + 1;
        std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must not vary.
        const auto decidedAmong = [&](double lastFactor) {
            std::lognormal_distribution<double> noise(std::log(1e6), 0.2);
            int decided = 0;
            for (int sweep = 0; sweep < Sweeps; ++sweep) {
                std::vector<std::vector<Nanos>> times(2);
                bool isDecided = false;
                for (int round = 1; round <= SweepPlan::MostRuns && !isDecided; ++round) {
                    times[0].push_back(std::llround(noise(random)));
                    times[1].push_back(std::llround(noise(random) * lastFactor));
                    isDecided = round >= SweepPlan::FewestRuns && isRankingDecided(times, Looks);
                }
                decided += isDecided ? 1 : 0;
            }
            return decided;
        };
        const int byChance = decidedAmong(1);
        const int real = decidedAmong(1.5);
        qInfo("Of %d sweeps, %d of equal configurations were decided, and %d with one slower by half", Sweeps, byChance,
              real);
        QVERIFY(byChance <= Sweeps / 50 && real >= Sweeps * 49 / 50);
    }

    void configurationsGetNamesThatDiffer()
    {
        QStringList names;
        for (const Configuration& each :
             configurationsOf({u"f/net.tflite"_s, u"q/net.tflite"_s}, {u" threads = 1, 2"_s}))
            names << each.name;
        QCOMPARE(names.join(u' '),
                 u"model=f-net,threads=1 model=f-net,threads=2 model=q-net,threads=1 model=q-net,threads=2"_s);
        QCOMPARE(configurationNamed(names.last()).threads, u"2"_s);
        QCOMPARE(configurationNamed(u"x=1"_s).name, QString());
        QCOMPARE(plainStemOf(u"/a/-rf ..tflite"_s), u"_rf__"_s);
    }

    void anOldExecuteNetworkIsToldWhatItCannotReadFromTheModel()
    {
        const QString old =
            u"-c [ --compute ] arg Possible choices: CpuRef,\n GpuAcc\n -f [ --model-format ] arg\n --iterations arg"_s;
        QCOMPARE(
            argumentsOf(tools().front(), {.backend = u"GpuAcc"_s}, old).join(u' '),
            u"--model-path m.tflite --model-format tflite-binary --input-name serving_default_x:0 --input-type qasymm8 "
            "--output-name PartitionedCall:0 --output-type qasymm8 --compute GpuAcc --compute CpuRef --iterations 6"_s);
        QCOMPARE(argumentsOf(tools().front(), {}, old + u" The model-format is now\n automatically set."_s).join(u' '),
                 u"--model-path m.tflite --compute CpuAcc,CpuRef --iterations 6"_s);
        QVERIFY(refusalOf([&] {
                    argumentsOf(tools().front(), {.threads = u"2"_s}, old);
                }).contains(u"no option --number-of-threads, as its --help shows. Leave out that variation"));
        QVERIFY(refusalOf([&] {
                    argumentsOf(tools().front(), {}, QString(old).remove(u"--iterations"_s));
                }).contains(u"no option --iterations, as its --help shows. Use a later release"));
    }

    void onlyAStepThatIsAnOptionOffersATrial()
    {
        const auto trialsOf = [](const TracePtr& trace) {
            QStringList trials;
            for (const Finding& finding : findingsOf(*computeStatistics(trace))) {
                if (!finding.trial.isEmpty() && configurationsOf({}, finding.trial).size() > 1)
                    trials << keyOf(finding.kind) + u' ' + finding.trial.join(u' ');
            }
            return trials;
        };
        QVERIFY(
            trialsOf(loadTrace("small-int8.23.08.bin")).contains(u"reference-backend backend=CpuRef,CpuAcc,GpuAcc"));
        const TracePtr neon = loadTrace("blazeface-neon.23.08-aarch64.json");
        const LayerId costliest = computeStatistics(neon)->costliestFirst(neon->networks.front().layers).front();
        QVERIFY(neon->trialOf(Topic::SpeedUpLayer, costliest).contains(u"threads=1,2,4"));
        QCOMPARE(neon->trialOf(Topic::AvoidCopies, costliest), QStringList());
        QCOMPARE(trialsOf(loadTrace("cases/npu-without-events.json")), QStringList());
    }
};

NNSCOPE_SUITE(TestRanking)
#include "tst_ranking.moc"
