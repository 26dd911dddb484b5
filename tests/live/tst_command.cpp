// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/live/devices.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>

#include <csignal>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// `nnscope record -- COMMAND`.
class TestCommand : public DeviceTest {
    Q_OBJECT

    QStringList recording(const QStringList& command, const QStringList& source = {}) const
    {
        return QStringList{u"-o"_s, path("run.bin")} + source + QStringList(u"--"_s) + command;
    }

    static QStringList shell(const QString& script) { return {u"sh"_s, u"-c"_s, script}; }

    /// It ignores all that it can, and leaves a process in a session of its own. Both write down their ids.
    QStringList stubbornCommand() const
    {
        return shell(
            u"trap '' INT TERM HUP; setsid sleep 600 & echo $! $$ > '%1.new'; mv '%1.new' '%1'; exec sleep 600"_s.arg(
                path("ids")));
    }

private slots:
    void recordsTheCommandAndKeepsItsReport()
    {
        RecordProcess record(
            recording({programPath("armnn-executenetwork"), u"--model-path"_s, dataPath("small-int8.tflite"),
                       u"--compute"_s, u"CpuRef"_s, u"--iterations"_s, u"3"_s, u"--enable-external-profiling"_s,
                       u"--timeline-profiling"_s, u"--event-based-profiling"_s},
                      {u"--ssh"_s, startBoard()}));
        QVERIFY2(record.status() == 0, record.messages());
        QCOMPARE(record.readAllStandardOutput(), readFile(path("run.log")));
        const TracePtr trace = readInputs({path("run.bin"), path("run.log")});
        QCOMPARE(trace->run.inputs, (QStringList{u"capture"_s, u"report"_s}));
        QCOMPARE(trace->inferences.size(), 3U);
        QCOMPARE(logins(), 1);
    }

    void argumentsArriveAsTheyWereGiven_data()
    {
        QTest::addColumn<QString>("source");
        for (const char* source : {"--listen", "--ssh", "--adb"})
            QTest::newRow(source) << QString::fromLatin1(source);
    }

    void argumentsArriveAsTheyWereGiven()
    {
        QFETCH(const QString, source);
        const QString option = source == u"--ssh" ? u"--ssh="_s + startBoard() : source;
        installBusyBoxDevice({});
        QProcess shell;
        shell.start(
            u"sh"_s,
            {u"-c"_s,
             u"\"$@\" -- /usr/bin/printf '[%s]' 'a b' '' \"it's\" '$(x); `y`' '*' \"$(printf 'l\\n\\377')\" -- -o -qmljsdebugger=x"_s,
             u"sh"_s, programPath("nnscope"), u"record"_s, u"-o"_s, path("run.bin"), option});
        EVENTUALLY(shell.state() == QProcess::NotRunning);
        QCOMPARE(readFile(path("run.log")), "[a b][][it's][$(x); `y`][*][l\n\377][--][-o][-qmljsdebugger=x]");
    }

    void runsWhereAndAsNnscopeDoes()
    {
        // An earlier relay, with another environment, is still there.
        std::optional<Producer> earlier;
        {
            Watcher watcher(optionsFor());
            EVENTUALLY(watcher.is(LinkStatus::Listening));
            QVERIFY(earlier.emplace().runs(2));
        }
        qputenv("WORD", "later");
        RecordProcess record(recording(
            shell(u"echo $WORD; pwd -P; exec '%1' --prefix own- --inferences 2"_s.arg(programPath("armnn-producer")))));
        QVERIFY2(record.status() == 0, record.messages());
        QVERIFY(readFile(path("run.log")).startsWith("later\n" + QDir::current().canonicalPath().toUtf8() + '\n'));
        QCOMPARE(layerNamesOf(*readInputs({path("run.bin")})), producerLayers(u"own-"_s));
        QVERIFY(!QFile::exists(path("run.bin-2")));
        QVERIFY(earlier->runs(2));
        QCOMPARE(earlier->finish(), 0);
    }

    void aFailureKeepsWhatArrivedAndSaysWhy()
    {
        RecordProcess record(
            recording(shell(u"'%1' --inferences 2; echo no camera >&2; exit 7"_s.arg(programPath("armnn-producer")))));
        QCOMPARE(record.status(), 1);
        QVERIFY2(record.hasSaid("sh exited with status 7. Its last line: “no camera”"), record.messages());
        QCOMPARE(readInputs({path("run.bin")})->inferences.size(), 2U);
    }

    void saysWhyThereIsNoRecording_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("message");
        QTest::newRow("no -a") << "ExecuteNetwork -m a-g.tflite -e"
                               << "needs -a (--enable-external-profiling)";
        QTest::newRow("file only") << "ExecuteNetwork -a -g"
                                   << "Leave out -g";
        QTest::newRow("static") << "ExecuteNetwork --enable-external-profiling"
                                << "may be a static build";
        QTest::newRow("delegate") << "benchmark_model --external_delegate_path=x"
                                  << "need enable-external-profiling:true";
        QTest::newRow("no delegate") << "benchmark_model --graph=x"
                                     << "only through Arm NN's delegate";
        QTest::newRow("application") << "true"
                                     << "m_EnableProfiling";
        QTest::newRow("absent") << "no-such-program"
                                << "Cannot run no-such-program: No such file";
    }

    void saysWhyThereIsNoRecording()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, message);
        installTool("ExecuteNetwork", "");
        installTool("benchmark_model", "");
        RecordProcess record(recording(command.split(u' ')));
        QCOMPARE(record.status(), 1);
        QVERIFY2(record.messages().contains(message.toUtf8()), record.messages());
        QVERIFY(!QFile::exists(path("run.bin")));
    }

    void anotherApplicationIsNotTakenForTheCommands()
    {
        RecordProcess record(recording(shell(u"echo up; until [ -e '%1' ]; do sleep 0.05; done"_s.arg(path("done")))));
        EVENTUALLY(QFile::exists(path("run.log")));
        Producer stranger;
        QVERIFY(stranger.runs(2));
        writeFile(path("done"), {});
        QCOMPARE(record.status(), 1);
        QVERIFY2(record.hasSaid("was not started by nnscope's command"), record.messages());
        QVERIFY(!QFile::exists(path("run.bin")));
        QVERIFY(stranger.runs(2));
        QCOMPARE(stranger.finish(), 0);
    }

    void refusesBeforeItStarts()
    {
        writeFile(path("run.log"), "mine");
        QCOMPARE(RecordProcess(recording({u"echo"_s})).status(), 1);
        QCOMPARE(readFile(path("run.log")), "mine");
        QCOMPARE(RecordProcess(recording({})).status(), 2);
        QCOMPARE(RecordProcess(recording({u"echo"_s}, {u"--tcp"_s, u"4000"_s})).status(), 2);
    }

    void anEarlierRecordingKeepsItsLogUntilThereIsANewOne()
    {
        writeFile(path("run.bin"), "old");
        writeFile(path("run.log"), "old report");
        RecordProcess mistyped(recording({u"./app --fast"_s}, {u"--force"_s}));
        QCOMPARE(mistyped.status(), 1);
        QVERIFY(mistyped.hasSaid("No shell reads the command") && mistyped.hasSaid("is still the earlier recording"));
        QCOMPARE(readFile(path("run.bin")) + readFile(path("run.log")), "oldold report");

        QCOMPARE(RecordProcess(recording({programPath("armnn-producer"), u"--inferences"_s, u"2"_s}, {u"--force"_s}))
                     .status(),
                 0);
        QVERIFY(readFile(path("run.log")).endsWith("1\n2\n") && !QFile::exists(path("run.log.new")));
    }

    void ctrlCLetsTheCommandFinishItsWords()
    {
        RecordProcess record(recording(
            shell(u"trap 'echo report; exit 130' INT; '%1' --inferences 2; echo waits; while :; do sleep 1; done"_s.arg(
                programPath("armnn-producer")))));
        EVENTUALLY(QFile::exists(path("run.log")) && readFile(path("run.log")).contains("waits"));
        QVERIFY(record.signalJob(SIGINT));
        QVERIFY2(record.status() == 0, record.messages());
        QVERIFY(readFile(path("run.log")).endsWith("report\n"));
    }

    void nothingOutlivesTheLink_data()
    {
        QTest::addColumn<QString>("ending");
        for (const char* ending : {"Ctrl-C", "killed", "cut", "pulled"})
            QTest::newRow(ending) << QString::fromLatin1(ending);
    }

    void nothingOutlivesTheLink()
    {
        QFETCH(const QString, ending);
        QProcess bystander;
        bystander.start(u"sleep"_s, {u"600"_s});
        RecordProcess record(recording(stubbornCommand(), {u"--ssh"_s, startBoard()}));
        EVENTUALLY(QFile::exists(path("ids")));
        QCOMPARE(livingAmong(path("ids")), 2);
        if (ending == u"Ctrl-C" || ending == u"killed")
            QVERIFY(record.signalJob(ending == u"killed" ? SIGKILL : SIGINT));
        else if (ending == u"cut")
            cable().cut();
        else
            cable().pull();
        QCOMPARE(record.status(), ending == u"killed" ? -1 : 1);
        EVENTUALLY(livingAmong(path("ids")) == 0);
        QCOMPARE(bystander.state(), QProcess::Running);
        QCOMPARE(logins(), 1);
        bystander.kill();
        bystander.waitForFinished();
    }
};

NNSCOPE_SUITE(TestCommand)
#include "tst_command.moc"
