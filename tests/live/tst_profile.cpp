// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"
#include "app/live/liverecording.h"
#include "app/live/profiledialog.h"
#include "app/live/profilepage.h"
#include "app/window/mainwindow.h"
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "model/formats/inputs.h"
#include "tests/live/devices.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "views/trend/rankingview.h"

#include <QtWidgets>

#include <csignal>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// `nnscope profile`, and the same in the window.
class TestProfile : public DeviceTest {
    Q_OBJECT

    QStringList profiling(const QString& options, const QString& model = dataPath("small-int8.tflite")) const
    {
        return QStringList{model, u"-o"_s, path("out")} + options.split(u' ', Qt::SkipEmptyParts);
    }

    static QJsonArray sidesOf(RecordProcess& profile)
    {
        return QJsonDocument::fromJson(profile.readAllStandardOutput())[u"sides"].toArray();
    }

    static QStringList valuesOf(const QJsonArray& sides, QStringView key)
    {
        QStringList values;
        for (const auto& side : sides)
            values << side.toObject()[key].toVariant().toString();
        return values;
    }

    void installExecuteNetwork()
    {
        installTool("ExecuteNetwork", "exec '" + programPath("armnn-executenetwork").toUtf8() + "' \"$@\"");
    }

    /// It replays the real tool's output, and notes its arguments in `calls`. `before` runs first.
    void installBenchmark(const QByteArray& before = {}, const char* name = "benchmark_model")
    {
        installTool(name,
                    "[ \"$1\" = --help ] && { echo --graph --num_runs --min_secs --enable_op_profiling --num_threads "
                    "--use_xnnpack --use_gpu --gpu_precision_loss_allowed --external_delegate_path; exit 1; }\n"
                    "cmp -s \"${1#*=}\" '"
                        + dataPath("small-int8.tflite").toUtf8()
                        + "' || exit 9\n"
                          "echo \"$*\" >> '"
                        + bytesOf("calls") + "'; echo \"INFO: Benchmark name: [$$]\"\n" + before
                        + "\ncase $* in *xnnpack=false*) cat '" + dataPath("litert/small-int8.builtin.txt").toUtf8()
                        + "';; *) cat '" + dataPath("litert/small-int8.xnnpack.txt").toUtf8() + "';; esac");
    }

    QByteArrayList calls() const { return readFile(path("calls")).trimmed().split('\n'); }
    bool isDeviceClean() const { return QDir(path("tmp")).entryList({u"nnscope-work-*"_s}, QDir::Dirs).isEmpty(); }

    static QPushButton& buttonNamed(const QWidget& parent, QStringView text)
    {
        for (QPushButton* button : parent.findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text().remove(u'&') == text)
                return *button;
        }
        qFatal("No button is named %s", qPrintable(text.toString()));
    }

    /// From the model's tab.
    ProfileDialog& askToProfile(MainWindow& window)
    {
        window.show();
        window.openFiles({dataPath("small-int8.tflite")});
        const auto isOffered = [&] {
            return std::ranges::count(window.findChildren<QPushButton*>(), u"Profile…"_s, &QPushButton::text) > 0;
        };
        if (!QTest::qWaitFor(isOffered, PatienceMs))
            qFatal("The model's tab offers nothing");
        buttonNamed(window, u"Profile…").click();
        auto& dialog = *window.findChild<ProfileDialog*>();
        widgetNamed<QLineEdit>(dialog, "New folder").setText(path("out"));
        return dialog;
    }

private slots:
    void aModelBecomesItsProfileOverSsh()
    {
        installExecuteNetwork();
        const QString model = path("it's my $model.tflite");
        QFile::copy(dataPath("small-int8.tflite"), model);
        RecordProcess profile(u"profile"_s, profiling(u"--json --inferences 4 --ssh "_s + startBoard(), model));
        QVERIFY2(profile.status() == 0, profile.messages());
        QVERIFY(
            profile.hasSaid("/ExecuteNetwork --model-path it_s_my__model.tflite --compute CpuAcc,CpuRef --iterations 4 "
                            "--enable-external-profiling --timeline-profiling --event-based-profiling\n"));
        QCOMPARE(QDir(path("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 u"it_s_my__model.tflite run-01.bin run-01.bin.nnscope run-01.log"_s.split(u' '));
        QCOMPARE(profile.readAllStandardOutput(), runNnscope({u"summary"_s, u"--json"_s, path("out")}).output);
        const TracePtr trace =
            readInputs({path("out/run-01.bin"), path("out/run-01.log"), path("out/it_s_my__model.tflite")});
        QCOMPARE(trace->inferences.size(), 4U);
        QVERIFY(trace->has(Content::Model) && trace->has(Content::Tracks));
        QVERIFY(isDeviceClean());
    }

    void theCommandOfAFindingRunsWhereTheProfileDid()
    {
        installExecuteNetwork();
        const QString model = path("it's a model.tflite");
        QFile::copy(dataPath("small-int8.tflite"), model);
        const QString options = u"--ssh %1 --tool ExecuteNetwork --inferences 4"_s.arg(startBoard());
        RecordProcess profile(u"profile"_s, profiling(options + u" --vary backend=CpuRef --vary fp16=off"_s, model));
        QVERIFY2(profile.status() == 0, profile.messages());
        const QString text = QString::fromUtf8(profile.readAllStandardOutput());
        QVERIFY2(
            text.contains(u"To measure that: nnscope profile '%1'\\''s a model.tflite' %2 -o FOLDER --vary fp16=off "
                          u"--vary backend=CpuRef,CpuAcc,GpuAcc\n"_s.arg(path("it"), options)),
            qPrintable(text));
    }

    void aSlowerConfigurationComesLastAfterOneLogin()
    {
        installExecuteNetwork();
        RecordProcess profile(
            u"profile"_s,
            profiling(u"--json --runs 4 --inferences 3 --vary backend=GpuAcc --vary threads=1,2,4 --ssh "_s
                      + startBoard()));
        QVERIFY2(profile.status() == 0, profile.messages());
        const QJsonArray sides = sidesOf(profile);
        QCOMPARE(sides[2][u"label"].toString(), u"backend=GpuAcc,threads=1 (ran on CpuRef)"_s);
        QCOMPARE(sides[2][u"verdict"].toString(), u"slower"_s);
        QCOMPARE(valuesOf(sides, u"runs"), QStringList(3, u"4"_s));
        QCOMPARE(logins(), 1);
    }

    void runsTakeTurnsUntilEqualOnesTie()
    {
        installBenchmark();
        RecordProcess profile(u"profile"_s, profiling(u"--json --vary backend=builtin,xnnpack --vary threads=1,2"_s));
        QVERIFY2(profile.status() == 0, profile.messages());
        const QByteArray json = profile.readAllStandardOutput();
        const QJsonArray sides = QJsonDocument::fromJson(json)[u"sides"].toArray();
        QCOMPARE(valuesOf(sides, u"place"), u"1 1 3 3"_s.split(u' '));
        QCOMPARE(valuesOf(sides, u"verdict"), u"same same slower slower"_s.split(u' '));
        QCOMPARE(runNnscope({u"compare"_s, u"--json"_s, path("out")}).output, json);

        const QByteArrayList all = calls();
        QCOMPARE(all.size(), 4 * SweepPlan::FewestRuns);
        for (qsizetype round = 0; round < all.size(); round += 4)
            QCOMPARE(QSet(all.begin() + round, all.begin() + round + 4).size(), 4);
        QCOMPARE(all.first(),
                 "--graph=small-int8.tflite --num_runs=29 --enable_op_profiling=true --min_secs=0 --num_threads=1 "
                 "--use_xnnpack=false");
    }

    void theRestGoOnWhenSomeFail()
    {
        installBenchmark("case $* in *threads=2*) echo 'ERROR: Benchmarking failed.'; exit 1;; *threads=3*) echo $$ > '"
                         + bytesOf("ids") + "'; exec sleep 600;; *threads=4*) exit;; *threads=5*) mkdir '"
                         + bytesOf("once") + "' && kill -SEGV $$;; esac");
        RecordProcess profile(
            u"profile"_s, profiling(u"--json --tool benchmark_model --runs 2 --timeout 5 --vary threads=1,2,3,4,5"_s));
        QCOMPARE(profile.status(), 1);
        const QJsonArray sides = sidesOf(profile);
        QCOMPARE(valuesOf(sides, u"label"), u"threads=1 threads=5 threads=2 threads=3 threads=4"_s.split(u' '));
        QCOMPARE(valuesOf(sides, u"runs"), u"2 2 0 0 0"_s.split(u' '));
        QVERIFY(sides[2][u"typical_ns"].isNull() && sides[2][u"verdict"].isNull());
        const auto remarkOn = [&](int side) { return sides[side][u"remarks"][0].toString(); };
        QVERIFY(remarkOn(1).startsWith(u"1 run failed: benchmark_model was ended by signal 11"));
        QCOMPARE(remarkOn(2),
                 u"1 run failed: benchmark_model exited with status 1. It said: “Benchmarking failed.”."_s);
        QVERIFY(remarkOn(3).startsWith(u"1 run failed: benchmark_model hung"));
        QVERIFY(remarkOn(4).contains(u"No complete inference was profiled"));
        QCOMPARE(livingAmong(path("ids")), 0);
    }

    void aRunThatLostDataDoesNotCount()
    {
        installTool("ExecuteNetwork",
                    "[ \"$1\" = --help ] && { echo --compute --iterations; exit; }\nexec '"
                        + programPath("armnn-producer").toUtf8() + "' --inferences 9000 --flat-out");
        SweepPlan plan{configurationsOf({dataPath("small-int8.tflite")}, {}), path("out")};
        plan.live.target.limit = 8000;
        const SweepResult result = runSweep(plan, {{[](const QString&) {}}}, {});
        QVERIFY(!result.hasRuns);
        QVERIFY2(result.failures.value(0).contains(u"It lost data."), qPrintable(result.failures.value(0)));
        QVERIFY(QFile::exists(path("out/run-01.failed/run.log")));
    }

    void aModelTooFastToStreamIsProfiledByItsReport()
    {
        installTool("ExecuteNetwork",
                    "case $* in *'threads 4 --enable-external'*) echo 'what():  No free buffers left'; kill -ABRT $$;; "
                    "esac\nexec '"
                        + programPath("armnn-executenetwork").toUtf8() + "' \"$@\"");
        RecordProcess profile(u"profile"_s, profiling(u"--json --runs 2 --inferences 3 --vary threads=2,4"_s));
        QVERIFY2(profile.status() == 0, profile.messages());
        QCOMPARE(valuesOf(sidesOf(profile), u"runs"), QStringList(2, u"2"_s));
        QCOMPARE(QDir(path("out/threads=2")).entryList(QDir::Files),
                 u"run-01.log run-02.log small-int8.tflite"_s.split(u' '));
        QVERIFY(QFile::exists(path("out/.streamed/threads=2/run-01.bin")));
    }

    void whatAToolCannotDoIsSaidAndNotTried()
    {
        installBenchmark();
        RecordProcess profile(u"profile"_s, profiling(u"--runs 1 --vary backend=xnnpack,gpu,armnn --vary fp16=on"_s));
        QCOMPARE(profile.status(), 1);
        const QByteArray text = profile.readAllStandardOutput();
        QVERIFY(text.contains("has no option --xnnpack_force_fp16") && text.contains("does not check accuracy"));
        QVERIFY2(text.contains("backend=gpu,fp16=on (ran on "), text);
        QCOMPARE(calls().size(), 2);
        QVERIFY(calls()[0].endsWith("--use_gpu=true --gpu_precision_loss_allowed=true"));
        QVERIFY(calls()[1].endsWith(
            "=backends:CpuAcc,CpuRef;enable-external-profiling:true;timeline-profiling:true;reduce-fp32-to-fp16:true"));
    }

    void aBusyBoxDeviceRunsAToolWithTheLibrariesBesideIt()
    {
        QDir().mkpath(path("odd [place]"));
        installBenchmark("echo \"$LD_LIBRARY_PATH $(stat -c %a .)\" > '" + bytesOf("seen") + '\'',
                         "odd [place]/linux_benchmark_model");
        writeFile(path("odd [place]/libarmnnDelegate.so"), {});
        QDir().mkpath(path("tmp"));
        installBusyBoxDevice({}, {"cat", "cmp", "stat"});
        RecordProcess profile(
            u"profile"_s, profiling(u"--adb --vary backend=armnn --tool"_s) << u"odd [place]/linux_benchmark_model"_s);
        QVERIFY2(profile.status() == 0, profile.messages());
        QCOMPARE(readFile(path("seen")), bytesOf("odd [place]") + " 700\n");
        QVERIFY(calls()[0].contains("--external_delegate_path=" + bytesOf("odd [place]/libarmnnDelegate.so")));
        QVERIFY(profile.hasSaid("warning: backend=armnn (ran on "));
        QVERIFY(isDeviceClean());
    }

    void saysWhyItCannotBegin_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("no tool") << "--vary backend=gpu" << 1 << "PATH and in /usr/bin/tensorflow-lite-*/examples";
        QTest::newRow("broken tool") << "--tool broken" << 1 << "libarmnn.so.33: cannot open";
        QTest::newRow("other tool") << "--tool /bin/echo" << 1 << "no tool that nnscope knows";
        QTest::newRow("too many") << "--vary threads=1,2,3,4,5,6,7,8,9 --vary fp16=off,on --vary fast-math=off,on" << 2
                                  << "the limit is 32";
        QTest::newRow("bad name") << "--vary cores=1" << 2 << "NAME=A,B";
        QTest::newRow("bad value") << "--vary backend=a;b" << 2 << "names of backends";
        QTest::newRow("spelling") << "--vary backend=XNNPACK" << 2 << "spelt xnnpack";
        QTest::newRow("twice") << "--vary threads=1 --vary threads=2" << 2 << "only once";
    }

    void saysWhyItCannotBegin()
    {
        QFETCH(const QString, options);
        QFETCH(const int, status);
        QFETCH(const QString, message);
        installTool("broken", "echo 'libarmnn.so.33: cannot open shared object file' >&2; exit 127");
        RecordProcess profile(u"profile"_s, profiling(options));
        QCOMPARE(profile.status(), status);
        QVERIFY2(profile.messages().contains(message.toUtf8()), profile.messages());
        QVERIFY(!QFile::exists(path("out")));
    }

    void anExistingFolderIsLeftAlone()
    {
        installBenchmark();
        QDir().mkpath(path("out"));
        writeFile(path("out/.mine"), "mine");
        RecordProcess profile(u"profile"_s, profiling({}));
        QCOMPARE(profile.status(), 1);
        QVERIFY(profile.hasSaid("never overwritten") && !QFile::exists(path("calls")));
    }

    void anEarlyEndKeepsTheFinishedRunsAndLeavesNothing_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("closed terminal") << SIGHUP;
        QTest::newRow("broken link") << 0;
    }

    void anEarlyEndKeepsTheFinishedRunsAndLeavesNothing()
    {
        QFETCH(const int, signal);
        installBenchmark("case $* in *threads=2*) sleep 600 & echo $! $$ > ids; mv ids '" + bytesOf("ids")
                         + "'; wait;; esac");
        RecordProcess profile(u"profile"_s,
                              profiling(u"--vary backend=xnnpack --vary threads=1,2 --ssh "_s + startBoard()));
        EVENTUALLY(QFile::exists(path("ids")));
        QVERIFY(!isDeviceClean());
        if (signal == 0)
            cable().cut();
        else
            QVERIFY(profile.signalJob(signal));
        QCOMPARE(profile.status(), 1);
        QVERIFY(profile.hasSaid("The finished runs are kept."));
        QCOMPARE(QDir(path("out")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList(u"backend=xnnpack,threads=1"_s));
        // Only with a link can it wait for that.
        if (signal != SIGINT) {
            EVENTUALLY(isDeviceClean());
        }
        QVERIFY(isDeviceClean());
        QCOMPARE(livingAmong(path("ids")), 0);
    }

    void oneDialogGoesFromTheModelToItsProfile()
    {
        installExecuteNetwork();
        MainWindow window;
        ProfileDialog& dialog = askToProfile(window);
        widgetNamed<QComboBox>(dialog, "Address for ssh").setEditText(startBoard());
        widgetNamed<QLineEdit>(dialog, "Tool").setText(path("ExecuteNetwork"));
        buttonNamed(dialog, u"Profile").click();
        EVENTUALLY(window.currentTrace() && window.currentTrace()->document().trace().inferences.size() == 30);
        QCOMPARE(window.currentTrace()->document().trace().run.inputs, u"capture report model"_s.split(u' '));

        // Its finding offers the next step.
        const auto measure = [&] {
            const QList<QToolButton*> buttons = window.currentTrace()->findChildren<QToolButton*>();
            const auto found = std::ranges::find(buttons, u"Measure…"_s, &QToolButton::text);
            return found == buttons.end() ? nullptr : *found;
        };
        EVENTUALLY(measure() && !window.findChild<ProfileDialog*>() && !window.findChild<ProfilePage*>());
        window.currentTrace()->workspace().activate(Workspace::FindingsTab);
        measure()->click();
        QVERIFY(window.findChild<ProfileDialog*>());
        const auto& again = *window.findChild<ProfileDialog*>();
        QCOMPARE(widgetNamed<QLineEdit>(again, "Backends").text(), u"CpuRef, CpuAcc, GpuAcc"_s);
        QCOMPARE(widgetNamed<QLineEdit>(again, "Models").text(), path("out/small-int8.tflite"));
        QCOMPARE(widgetNamed<QLineEdit>(again, "Tool").text(), path("ExecuteNetwork"));
        QSettings().clear();
    }

    void theWindowCancelsASweepAndRanksWhatIsDone()
    {
        installBenchmark("case $* in *threads=3*) echo $$ > ids; mv ids '" + bytesOf("ids")
                         + "'; exec sleep 600;; esac");
        MainWindow window;
        ProfileDialog& dialog = askToProfile(window);
        widgetNamed<QLineEdit>(dialog, "Threads").setText(u"1, two"_s);
        QVERIFY(!buttonNamed(dialog, u"Profile").isEnabled());
        widgetNamed<QLineEdit>(dialog, "Threads").setText(u"1, 2, 3"_s);
        widgetNamed<QLineEdit>(dialog, "Backends").setText(u"xnnpack"_s);
        buttonNamed(dialog, u"Profile").click();
        EVENTUALLY(QFile::exists(path("ids")));
        const auto& page = *window.findChild<ProfilePage*>();
        buttonNamed(page, u"Cancel").click();
        EVENTUALLY(!page.isRunning());
        QCOMPARE(livingAmong(path("ids")), 0);
        buttonNamed(page, u"Open the Finished Runs").click();
        EVENTUALLY(window.findChild<RankingView*>()->ranking());
        QCOMPARE(window.findChild<RankingView*>()->ranking()->sides.size(), 2U);
        QSettings().clear();
    }

    void theConnectDialogStartsACommandAndRemembersIt()
    {
        const QString command =
            u"'%1' --model-path '%2' --compute CpuRef --iterations 3 --enable-external-profiling --timeline-profiling --event-based-profiling"_s
                .arg(programPath("armnn-executenetwork"), dataPath("small-int8.tflite"));
        MainWindow window;
        window.show();
        window.live().connectAction()->trigger();
        auto& dialog = *window.findChild<ConnectDialog*>();
        widgetNamed<QLineEdit>(dialog, "Command to start").setText(command);
        buttonNamed(dialog, u"Connect").click();
        EVENTUALLY(window.currentTrace() && window.currentTrace()->document().trace().run.inputs.contains(u"report"));
        EVENTUALLY(widgetNamed<QPlainTextEdit>(window, "Output").toPlainText().contains(u"Wall clock time"));
        QCOMPARE(ConnectDialog().command(), command);

        window.live().findChild<LiveRecording*>()->saveAs(path("kept.bin"));
        EVENTUALLY(QFile::exists(path("kept.log")));
        QCOMPARE(readInputs({path("kept.bin"), path("kept.log")})->run.inputs.size(), 2);
        QSettings().clear();
    }
};

NNSCOPE_SUITE(TestProfile)
#include "tst_profile.moc"
