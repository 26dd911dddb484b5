// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/sourcetext.h"
#include "tests/support/fixtures.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <sys/stat.h>

using namespace Qt::StringLiterals;
using namespace nnscope::test;

namespace {

QJsonDocument printedJson(const QStringList& arguments)
{
    return QJsonDocument::fromJson(runNnscope(arguments + QStringList{u"--json"_s}).output);
}

QStringList fileNamesIn(const QJsonValue& paths)
{
    QStringList names;
    for (const QString& path : paths.toVariant().toStringList())
        names << QFileInfo(path).fileName();
    return names;
}

} // namespace

/// The commands that take several runs.
class TestRunFolders : public QObject {
    Q_OBJECT

    QString folder(const char* name, const QStringList& runs = {}) const
    {
        return folderOfRuns(m_folder->filePath(QString::fromLatin1(name)), runs);
    }

    static void copyData(const char* name, const QString& to) { writeFile(to, readFile(dataPath(name))); }

    static CommandResult gate(const QString& before, const QString& after, const QStringList& more = {})
    {
        return runNnscope(QStringList{u"compare"_s, before, after, u"--fail-over=5"_s, u"--fail-layer-over=25"_s}
                          + more);
    }

    std::unique_ptr<QTemporaryDir> m_folder;

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void theSlowLayerFailsTheGate()
    {
        const QString before = folder("before", noisyRuns("same", 1, 5));
        const QString after = folder("after", noisyRuns("slow", 6, 10));
        const CommandResult result = gate(before, after, {u"--json"_s});
        QCOMPARE(result.status, 3);
        QVERIFY2(result.messages.contains("block2/conv_a got slower"), result.messages);
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QCOMPARE(json[u"verdict"].toString(), u"slower"_s);
        // The medians of the runs' medians, as `summary` gives those.
        const auto medianOf = [](const QString& run) {
            return printedJson({u"summary"_s, run})[u"networks"][0][u"covered"][u"median_ns"];
        };
        QCOMPARE(json[u"networks"][0][u"before_ns"], medianOf(before + u"/3.bin"_s));
        QCOMPARE(json[u"networks"][0][u"after_ns"], medianOf(after + u"/2.bin"_s));
        QCOMPARE(json[u"networks"][0][u"before_inferences"].toInt(), 5 * 19);
        const QJsonValue layer = json[u"layers"][0];
        QCOMPARE(layer[u"status"].toString(), u"slower"_s);
        QVERIFY(layer[u"interval_percent"][0].toDouble() > 150 && layer[u"interval_percent"][1].toDouble() < 350);
        QVERIFY(gate(before, after, {u"--markdown"_s}).output.contains("Verdict: slower"));
    }

    void noisyRunsAreUndecidedAndAskForMore()
    {
        const CommandResult result =
            gate(folder("before", noisyRuns("same", 2, 6)), folder("after", noisyRuns("same", 11, 15)));
        QCOMPARE(result.status, 0);
        QVERIFY2(QString::fromUtf8(result.output)
                     .contains(QRegularExpression(uR"(inconclusive.*between.*About \d+ runs a side)"_s)),
                 result.output);
        QVERIFY(result.output.contains("The gate is undecided") && !(result.output + result.messages).contains("pass"));
        const CommandResult strict = gate(folder("before"), folder("after"), {u"--fail-undecided"_s, u"--json"_s});
        QCOMPARE(strict.status, 3);
        QCOMPARE(QJsonDocument::fromJson(strict.output)[u"gate"].toString(), u"undecided"_s);
        QVERIFY(printedJson({u"compare"_s, folder("before"), folder("after")})[u"gate"].isNull());
        QCOMPARE(runNnscope({u"compare"_s, folder("before"), folder("after"), u"--fail-undecided"_s}).status, 2);
    }

    void oneFileASideIsJudgedAsItIsWithAWarning()
    {
        const CommandResult result = gate(noisyRuns("same", 6, 6).first(), noisyRuns("same", 14, 14).first());
        QCOMPARE(result.status, 3);
        QVERIFY(result.messages.contains("cannot see the noise between runs"));
    }

    void theGateGivesEachCaseItsAnswer_data()
    {
        QTest::addColumn<QString>("gate");
        QTest::addColumn<int>("runs");
        QTest::addColumn<QString>("verdicts");
        QTest::newRow("two-models") << u"failed"_s << 10 << u"same slower"_s;
        QTest::newRow("one-run") << u"failed"_s << 1 << u"inconclusive"_s;
        QTest::newRow("nested") << u"failed"_s << 5 << u"slower"_s;
        QTest::newRow("inserted") << u"passed"_s << 5 << u"same"_s;
    }

    void theGateGivesEachCaseItsAnswer()
    {
        const QString sides = noisyFolder(QTest::currentDataTag());
        const CommandResult result = gate(sides + u"/before"_s, sides + u"/after"_s, {u"--json"_s});
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QTEST(json[u"gate"].toString(), "gate");
        QCOMPARE(result.status, json[u"gate"] == u"failed"_s ? 3 : 0);
        QTEST(int(json[u"after_runs"].toArray().size()), "runs");
        QStringList verdicts;
        for (const QJsonValue network : json[u"networks"].toArray())
            verdicts << network[u"verdict"].toString();
        QTEST(verdicts.join(u' '), "verdicts");
        for (const QJsonValue row : json[u"layers"].toArray())
            QCOMPARE(row[u"status"].toString(), row[u"name"] == u"Conv_0"_s ? u"added"_s : u"same"_s);
    }

    void oneRunIsJudgedAlikeAsAFileAndAsAFolder()
    {
        const QString before = folder("before", noisyRuns("same", 1, 1));
        const QString after = folder("after", noisyRuns("slow", 1, 1));
        const CommandResult folders = gate(before, after);
        const CommandResult files = gate(before + u"/1.bin"_s, after + u"/1.bin"_s);
        QCOMPARE(folders.status, 3);
        QCOMPARE(folders.messages, files.messages);
        QCOMPARE(folders.output, QByteArray(files.output).replace("/1.bin\n", "\n"));
    }

    void aLinkOrACopyIsNoSecondRun()
    {
        const QString before = folder("before", noisyRuns("same", 1, 1));
        const QString after = folder("after", noisyRuns("same", 2, 2));
        QVERIFY(QFile::link(u"1.bin"_s, before + u"/latest.bin"_s));
        QVERIFY(QFile::link(u"."_s, before + u"/again"_s));
        QCOMPARE(QProcess::execute(u"gzip"_s, {u"-k"_s, after + u"/1.bin"_s}), 0);
        for (const QString& side : {before, after})
            QCOMPARE(printedJson({u"trend"_s, side})[u"runs"].toArray().size(), 1);
        QVERIFY(QFile::copy(after + u"/1.bin"_s, after + u"/backup.bin"_s));
        const QJsonDocument json = printedJson({u"compare"_s, before, after});
        QCOMPARE(fileNamesIn(json[u"before_runs"]) + fileNamesIn(json[u"after_runs"]), QStringList(2, u"1.bin"_s));
        QVERIFY(!json[u"reason"].toString().contains(u"confidence"));
    }

    void aReplacedNetworkFails()
    {
        const QString before = dataPath("cases/replaced-network-before.bin");
        const QString after = dataPath("cases/replaced-network-after.bin");
        const CommandResult slower = gate(before, after);
        QCOMPARE(slower.status, 3);
        QVERIFY2(slower.output.contains("takes 2.90 ms, in place of 419 µs"), slower.output);
        const CommandResult faster = gate(after, before);
        QCOMPARE(faster.status, 1);
        QVERIFY2(faster.messages.contains("is only on the side before") && !faster.output.contains("pass"),
                 faster.messages);
    }

    void aRunThatIsLeftOutIsNoPass_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("other.bin") << readFile(dataPath("odd-names.23.08.bin"));
        QTest::newRow("6.json") << QByteArray();
        QTest::newRow("crash.log") << readFile(dataPath("cases/parser-refused-operator.log"));
        QTest::newRow("last.bin.gz") << readFile(dataPath("cases/bad-crc.small-int8.23.08.bin.gz"));
        QTest::newRow("off.bin") << readFile(dataPath("timeline-off.23.08.bin"));
    }

    void aRunThatIsLeftOutIsNoPass()
    {
        QFETCH(const QByteArray, content);
        const QString good = noisyFolder("inserted") + u"/before"_s;
        const QString runs = m_folder->filePath(u"runs"_s);
        QCOMPARE(QProcess::execute(u"cp"_s, {u"-r"_s, u"--no-preserve=mode"_s, good, runs}), 0);
        writeFile(runs + u'/' + QString::fromUtf8(QTest::currentDataTag()), content);
        for (const CommandResult& result : {gate(good, runs), gate(runs, good)}) {
            QCOMPARE(result.status, 1);
            QVERIFY2(result.output.contains(QTest::currentDataTag()), result.output);
        }
    }

    void modelsWithTheSameLayerNamesStayApart()
    {
        for (const char* side : {"before", "after"}) {
            const int first = side[0] == 'b' ? 1 : 6;
            folderOfRuns(folder(side) + u"/small"_s, noisyRuns("same", first, first + 4));
            folderOfRuns(folder(side) + u"/large"_s, noisyRuns(side[0] == 'b' ? "same" : "slow", 11, 15));
        }
        const QJsonDocument json =
            QJsonDocument::fromJson(gate(folder("before"), folder("after"), {u"--json"_s}).output);
        QCOMPARE(json[u"networks"][0][u"name"].toString(), u"large/*: Network 1"_s);
        QCOMPARE(json[u"networks"][0][u"gate"].toString(), u"failed"_s);
        QCOMPARE(json[u"networks"][1][u"gate"].toString(), u"undecided"_s);
    }

    void aFolderIsComparedWithAFile()
    {
        const CommandResult result = gate(noisyFolder("same"), noisyRuns("slow", 1, 1).first());
        QCOMPARE(result.status, 3);
        QVERIFY(result.messages.contains("only one run after"));
    }

    void theWarmUpAndTheModelApplyToEveryRun()
    {
        const QString runs = folder("runs", QStringList(3, dataPath("small-int8.23.08.bin")));
        // Copies would count as one run. A few more bytes make each file another.
        const QByteArray capture = readFile(runs + u"/1.bin"_s);
        for (int copy = 2; copy <= 3; ++copy)
            writeFile(runs + u"/%1.bin"_s.arg(copy), capture + QByteArray(copy, '\0'));
        const auto networkWith = [&](const QString& side) {
            return printedJson({u"compare"_s, side, side, u"--warm-up=0"_s, u"--model"_s,
                                dataPath("small-int8.tflite")})[u"networks"][0];
        };
        const QJsonValue one = networkWith(runs + u"/1.bin"_s);
        const QJsonValue three = networkWith(runs);
        QCOMPARE(three[u"compared_by"].toString(), u"operator"_s);
        QCOMPARE(three[u"after_inferences"].toInt(), 3 * one[u"after_inferences"].toInt());
        QCOMPARE(three[u"after_ns"], one[u"after_ns"]);
        QVERIFY(three[u"warnings"].toVariant().toStringList().join(u' ').contains(u"copies of one run"));
    }

    void theFilesOfEachRunAreJoined()
    {
        const QString runs = folder("runs");
        QDir(runs).mkdir(u"third"_s);
        for (const char* name : {"/run9.bin", "/capture-10.bin", "/third/a.bin"})
            copyData("small-int8.23.08.bin", runs + QLatin1StringView(name));
        for (const char* name : {"/run9.json", "/report-10.txt", "/third/b.json"})
            copyData("small-int8.23.08.json", runs + QLatin1StringView(name));
        copyData("small-int8.tflite", runs + u"/model.tflite"_s);
        const QJsonDocument json = printedJson({u"trend"_s, runs});
        QCOMPARE(json[u"warnings"].toArray(), QJsonArray());
        QStringList joined;
        for (const QJsonValue run : json[u"runs"].toArray())
            joined << fileNamesIn(run[u"files"]).join(u' ');
        QCOMPARE(joined,
                 QStringList({u"capture-10.bin report-10.txt model.tflite"_s, u"run9.bin run9.json model.tflite"_s,
                              u"a.bin b.json model.tflite"_s}));
        const QStringList named{u"trend"_s, runs + u"/capture-10.bin"_s, runs + u"/run9.bin"_s,
                                runs + u"/report-10.txt"_s};
        QCOMPARE(printedJson(named)[u"runs"].toArray().size(), 2);
    }

    void whatIsNotUsedIsNamed()
    {
        const QString runs = folder("runs", noisyRuns("same", 1, 10));
        const QStringList strays{u"README"_s, u"empty.bin"_s, u".hidden"_s, u"2.txt"_s, u"old.bin.nnscope"_s};
        for (const QString& name : strays)
            writeFile(runs + u'/' + name, name == u"empty.bin" ? "" : "Nothing of interest\n");
        copyData("onnxruntime/loop.onnx", runs + u"/wrong.onnx"_s);
        QDir(runs).mkdir(u"charts"_s);
        QCOMPARE(mkfifo(QFile::encodeName(runs + u"/pipe"_s).constData(), 0600), 0);

        const CommandResult result = gate(runs, noisyFolder("same"), {u"--json"_s});
        QCOMPARE(result.status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QCOMPARE(fileNamesIn(json[u"before_runs"]).mid(8), QStringList({u"9.bin"_s, u"10.bin"_s}));
        for (const QString& name : strays + QStringList{u"wrong.onnx"_s, u"charts"_s, u"pipe"_s}) {
            QVERIFY2(json[u"unused"].toVariant().toStringList().filter(u'/' + name).size() == 1,
                     qPrintable(name) + result.messages);
            QVERIFY(result.messages.contains(name.toUtf8()));
        }
    }

    void aStallDoesNotPutItsLayerFirst()
    {
        const QString run = noisyRuns("slow", 2, 2).first();
        QMap<qint64, QString> byMean;
        QMap<qint64, QString> byTypical;
        for (const QJsonValue layer : printedJson({u"summary"_s, run})[u"networks"][0][u"layers"].toArray()) {
            byMean[layer[u"covered"][u"mean_ns"].toInteger()] = layer[u"name"].toString();
            byTypical[layer[u"typical_ns"].toInteger()] = layer[u"name"].toString();
        }
        QCOMPARE(byMean.last(), u"block5/conv_a"_s);
        QCOMPARE(byTypical.last(), NoisySlowLayer);
    }

    void aGateWithNothingToJudgeDoesNotPass()
    {
        const CommandResult empty = gate(folder("empty"), noisyFolder("same"));
        QCOMPARE(empty.status, 1);
        QVERIFY(empty.messages.contains("holds no run"));
        QCOMPARE(gate(dataPath("cases/log-only-times.log"), dataPath("cases/log-only-times.log")).status, 1);
    }

    void chartsAndThePageAreOfFolders()
    {
        const QStringList sides{noisyFolder("same"), noisyFolder("slow")};
        const CommandResult chart = gate(sides[0], sides[1], {u"--chart=changes"_s, u"--format=svg"_s, u"-o-"_s});
        QVERIFY(chart.output.contains("block2/conv_a") && chart.output.contains("15 runs"));
        const CommandResult page = runNnscope({u"report"_s, sides[1], u"--baseline"_s, sides[0], u"-o-"_s});
        QVERIFY(page.output.contains("Verdict: slower") && page.output.contains("the middle one of 15 runs"));
        QCOMPARE(gate(sides[0], sides[1], {u"--chart=changes"_s, u"--format=svg"_s, u"-o"_s, sides[0] + u"/01.bin"_s})
                     .status,
                 1);
    }

    void aTrendNamesTheLayerAndItsFirstRun()
    {
        const QStringList runs = noisyRuns("same", 1, 7) + noisyRuns("slow", 1, 5);
        const QJsonDocument json = printedJson(QStringList{u"trend"_s} + runs);
        QCOMPARE(json[u"runs"].toArray().size(), 12);
        QCOMPARE(json[u"runs"][7][u"path"].toString(), runs[7]);
        QCOMPARE(json[u"runs"][7][u"median_ns"],
                 printedJson({u"summary"_s, runs[7]})[u"networks"][0][u"covered"][u"median_ns"]);
        QCOMPARE(json[u"changes"].toArray().size(), 1);
        const QJsonValue change = json[u"changes"][0];
        QCOMPARE(change[u"layer"].toString(), NoisySlowLayer);
        QCOMPARE(change[u"run"].toInt(), 8);
        QCOMPARE(change[u"before_ns"].toInt() / 1000, 119);
        QCOMPARE(change[u"after_ns"].toInt() / 1000, 516);

        const QString chart = m_folder->filePath(u"trend.svg"_s);
        const CommandResult text = runNnscope(QStringList{u"trend"_s, u"-o"_s, chart} + runs);
        QVERIFY2(text.output.trimmed().split('\n').last().simplified().startsWith("8 ")
                     && text.output.trimmed().endsWith("block2/conv_a"),
                 text.output);
        QVERIFY(readFile(chart).contains("1 lasting change in 12 runs"));
    }

    void aRunThatCannotBeReadKeepsItsNumber()
    {
        const QString broken = m_folder->filePath(u"broken.bin"_s);
        writeFile(broken, {});
        QStringList runs = noisyRuns("same", 1, 7) + noisyRuns("slow", 1, 5);
        runs[2] = broken;
        const QJsonDocument json = printedJson(QStringList{u"trend"_s} + runs);
        QVERIFY(json[u"runs"][2][u"median_ns"].isNull());
        QVERIFY(json[u"warnings"][0].toString().contains(u"broken.bin is empty"));
        QCOMPARE(json[u"changes"][0][u"run"].toInt(), 8);
        QCOMPARE(runNnscope({u"trend"_s, broken}).status, 1);
        QCOMPARE(runNnscope({u"trend"_s, runs[0], broken + u"x"_s}).status, 1);
        QCOMPARE(runNnscope({u"trend"_s}).status, 2);
    }

    void aRunBehindALinkedFolderIsNotOverwritten()
    {
        const QString hidden = folder("elsewhere", noisyRuns("same", 1, 1)) + u"/1.bin"_s;
        const QString runs = folder("runs", noisyRuns("same", 2, 4));
        QVERIFY(QFile::link(QFileInfo(hidden).path(), runs + u"/linked"_s));
        const QByteArray content = readFile(hidden);
        const CommandResult result = runNnscope({u"trend"_s, runs, u"--format=svg"_s, u"-o"_s, hidden});
        QVERIFY2(result.messages.contains("is an input"), result.messages);
        QCOMPARE(readFile(hidden), content);
    }

    void theManualsStepsForCiWork_data()
    {
        QTest::addColumn<QStringList>("runs");
        QTest::addColumn<int>("status");
        QTest::newRow("unchanged") << noisyRuns("same", 1, 10) << 0;
        QTest::newRow("slower") << noisyRuns("same", 1, 5) + noisyRuns("slow", 1, 5) << 3;
    }

    // Its blocks are run as a job would: first on the main branch, and then on a change.
    void theManualsStepsForCiWork()
    {
        QFETCH(QStringList, runs);
        QFETCH(int, status);
        const QString benchmark = m_folder->filePath(u"benchmark"_s);
        folder("recorded", runs);
        writeFile(benchmark, "#!/bin/sh\necho >>count\ncp recorded/$(wc -l <count).bin \"$1\"\n");
        QFile::setPermissions(benchmark, QFile::ReadOwner | QFile::ExeOwner);
        QStringList blocks;
        const QString manual = sourceText(u"docs/compare.md"_s).section(u"\n## In CI\n"_s, 1).section(u"\n## "_s, 0, 0);
        for (const QRegularExpressionMatch& block : QRegularExpression(u"(?s)```sh\n(.*?)```"_s).globalMatch(manual))
            blocks << block.captured(1);
        QCOMPARE(blocks.size(), 4);

        const auto run = [&](const QString& script) {
            QProcess shell;
            shell.setWorkingDirectory(m_folder->path());
            shell.setProcessChannelMode(QProcess::ForwardedErrorChannel);
            shell.start(u"sh"_s, {u"-ec"_s, u"PATH=$0:$PATH\n"_s + script, QCoreApplication::applicationDirPath()});
            return shell.waitForFinished(300'000) ? shell.exitCode() : -1;
        };
        QCOMPARE(run(blocks[0] + blocks[1]), 0);
        QCOMPARE(run(blocks[0] + blocks[2]), status);
        QCOMPARE(readFile(m_folder->filePath(u"public/index.html"_s)).contains("Verdict: slower"), status == 3);
        QVERIFY(readFile(m_folder->filePath(u"public/comment.md"_s))
                    .contains(status == 3 ? "**The gate failed" : "**The gate is undecided"));
        QCOMPARE(run(blocks[3]), 0);
        QVERIFY(readFile(m_folder->filePath(u"public/trend.svg"_s)).contains("5 runs"));
    }
};

NNSCOPE_SUITE(TestRunFolders)
#include "tst_runfolders.moc"
