// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The command line as it was released. People's scripts rely on all of it, so these lists may only grow.
class TestCompatibility : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QStringList words(const QByteArray& text) { return QString::fromUtf8(text).split(u' ', Qt::SkipEmptyParts); }

    /// `@NAME` is a file of the test data, and `>NAME` one to write.
    CommandResult run(const QByteArray& line, const QByteArray& input = {}) const
    {
        QStringList arguments = words(line);
        for (QString& argument : arguments) {
            if (argument.startsWith(u'@'))
                argument = dataPath(argument.sliced(1));
            else if (argument.startsWith(u'>'))
                argument = m_folder.filePath(argument.sliced(1));
        }
        return runNnscope(arguments, input);
    }

    /// Adds each member as `path.key:type`, where the items of an array stand for it.
    static void addMembers(const QJsonValue& value, const QString& path, QSet<QString>& members)
    {
        for (const QJsonValue item : value.toArray())
            addMembers(item, path, members);
        for (const QString& key : value.toObject().keys()) {
            const QJsonValue member = value[key];
            const QChar type = member.isDouble() ? u'n'
                : member.isString()              ? u's'
                : member.isBool()                ? u'b'
                : member.isArray()               ? u'a'
                : member.isObject()              ? u'o'
                                                 : u'-';
            members.insert(path + u'.' + key + u':' + type);
            addMembers(member, path + u'.' + key, members);
        }
    }

    /// Each line is a path and its members. The types are number, string, boolean, array, object and - for null.
    static QStringList lacking(const QList<CommandResult>& results, const QByteArrayList& promised)
    {
        QSet<QString> members;
        for (const CommandResult& result : results)
            addMembers(QJsonDocument::fromJson(result.output).object(), u"$"_s, members);
        QStringList missing;
        for (const QByteArray& line : promised) {
            const QStringList parts = words(line);
            for (const QString& member : parts.sliced(1)) {
                if (!members.contains(parts.first() + u'.' + member))
                    missing << parts.first() + u'.' + member;
            }
        }
        return missing;
    }

private slots:
    void flags_data()
    {
        // `=` marks those that take a value.
        QTest::addColumn<QByteArray>("promised");
        const auto add = [](const char* command, const QByteArray& flags) { QTest::newRow(command) << flags; };
        const QByteArray live = " --listen --ssh= --adb= --tcp= --all-users --counters= --period= --limit=";
        add("--help", "-h --help --version" + live);
        add("record --help", "-h --help -o= --output= --once --force --resume" + live);
        add("summary --help", "-h --help --json --top= --warm-up=");
        add("compare --help",
            "-h --help --json --markdown --all --fail-over= --before-report= --after-report= "
            "--before-network= --after-network= --warm-up=");
        add("export --help",
            "-h --help --chart= --data= -o= --output= --size= --scale= --theme= --color= "
            "--arrangement= --network= --inference= --layer= --range= --warm-up=");
        add("dump -h", "-h --help");
    }

    void flags()
    {
        QFETCH(QByteArray, promised);
        const CommandResult help = run(QTest::currentDataTag());
        QCOMPARE(help.status, 0);
        QStringList missing = words(promised);
        const QRegularExpression option(uR"(\n  (?:(-\w), )?(--[\w-]+)( <)?)"_s);
        for (const QRegularExpressionMatch& match : option.globalMatch(QString::fromUtf8(help.output))) {
            const QString mark = match.hasCaptured(3) ? u"="_s : QString();
            missing.removeOne(match.captured(1) + mark);
            missing.removeOne(match.captured(2) + mark);
        }
        QCOMPARE(missing, QStringList());
    }

    void exitStatus_data()
    {
        QTest::addColumn<int>("status");
        const auto add = [](int status, const char* line) { QTest::newRow(line) << status; };
        add(0, "--version");
        add(0, "summary @lost-packets.23.08.bin --top 0 --warm-up 0");
        add(0, "dump @odd-names.23.08.json");
        add(0, "compare @residual-slower.23.08.bin @residual.23.08.bin --fail-over 5 --markdown --all");
        add(0,
            "export @residual.23.08.bin --chart timeline --theme light --color time --arrangement thread "
            "--inference median -o >a.png");
        add(0,
            "export @residual.23.08.bin --chart timeline --theme dark --color backend --arrangement layer "
            "--inference slowest --output >a.svg");
        add(0, "export @residual.23.08.bin --data trace --range 0:1s -o >a.json");
        add(1, "summary @absent.bin");
        add(1, "dump @commands-only.23.08.bin");
        add(1, "compare @residual.23.08.bin @timeline-off.23.08.bin");
        add(1, "export @residual.23.08.bin --data layers -o >absent/a.csv");
        add(1, "record --counters none --period 10 --limit 1 -o >absent/a.bin");
        for (const char* line : {"--nope", "summary", "dump", "compare", "export", "record"})
            add(2, line);
        add(3, "compare @residual.23.08.bin @residual-slower.23.08.bin --fail-over 5");
    }

    void exitStatus() { QTEST(run(QTest::currentDataTag()).status, "status"); }

    void summaryKeys()
    {
        const QByteArray gpuReport = R"({"ArmNN": {"inference_measurements": {"raw": [90], "unit": "us",
            "Execute": {"raw": [80], "unit": "us", "ClPadWorkload_Execute": {"raw": [5], "unit": "us"},
            "CopyMemGeneric_Execute": {"raw": [70], "unit": "us", "Synchronize buffers": {"raw": [60], "unit": "us"}}}}}})";
        const QList<CommandResult> results{
            run("summary --json @neon-fallback.23.08-aarch64.bin @neon-fallback.23.08-aarch64.log"),
            run("summary --json @live-counters.23.08.bin"), run("summary --json @lost-packets.23.08.bin"),
            run("summary --json -", gpuReport)};
        const QByteArray tally = " count:n total_ns:n min_ns:n max_ns:n";
        const QByteArray distribution = tally + " mean_ns:n median_ns:n p95_ns:n deviation_ns:n deviation_ns:-";
        const QByteArrayList promised{
            "$ executions:n threads:n process:s version:s report_note:s report_note:-",
            "$ networks:a counters:a problems:a findings:a",
            "$.networks guid:s display_name:s connections:n inferences:o covered:o layers:a optimise_ns:n load_ns:n",
            "$.networks.inferences" + tally,
            "$.networks.covered description:s warm_up:n incomplete:n outliers:n estimated:b",
            "$.networks.covered between_workloads_ns:n gpu_wait_ns:n" + distribution,
            "$.networks.layers guid:s name:s display_name:s backend:s backend:- covered:o" + tally,
            "$.networks.layers kind:s kernel_ns:n gpu_wait_ns:n multiply_accumulates:n",
            "$.networks.layers.covered share:n timing:s" + distribution,
            "$.counters uid:n name:s units:s samples:n total:n",
            "$.problems kind:s count:n message:s offset:n",
            "$.findings kind:s message:s network:s at_stake_ns:n inferences:a layers:a",
        };
        QCOMPARE(lacking(results, promised), QStringList());
    }

    void compareKeys()
    {
        const QByteArrayList promised{
            "$ before:s after:s networks:a layers:a",
            "$.layers name:s network:s status:s before_ns:n before_ns:- after_ns:n",
            "$.layers before_layers:a after_layers:a measured:b remark:s",
            "$.networks name:s before_network:n after_network:n before_ns:n after_ns:n",
            "$.networks before_inferences:n after_inferences:n change_percent:n common_shift_percent:-",
            "$.networks noise_judged:b warnings:a",
        };
        QCOMPARE(lacking({run("compare --json @residual.20.08.bin @residual.23.08.bin")}, promised), QStringList());
    }

    void csvColumns_data()
    {
        QTest::addColumn<QByteArray>("promised");
        QTest::newRow("layers") << QByteArray(
            "network layer name guid backend kind multiply_accumulates count total_ns min_ns max_ns covers timing "
            "covered_count covered_total_ns covered_share covered_mean_ns covered_median_ns covered_p95_ns "
            "covered_min_ns covered_max_ns covered_deviation_ns covered_kernel_ns covered_gpu_wait_ns");
        QTest::newRow("executions") << QByteArray(
            "network inference layer backend thread start_ns duration_ns kernel_ns start_estimated covered");
    }

    // Scripts count columns, so new ones go at the end.
    void csvColumns()
    {
        QFETCH(QByteArray, promised);
        QCOMPARE(run("export @odd-names.23.08.bin -o >a.csv --data " + QByteArray(QTest::currentDataTag())).status, 0);
        const QString header = QString::fromUtf8(readFile(m_folder.filePath(u"a.csv"_s))).section(u"\r\n"_s, 0, 0);
        QCOMPARE(header.split(u',').mid(0, words(promised).size()), words(promised));
    }
};

NNSCOPE_SUITE(TestCompatibility)
#include "tst_compatibility.moc"
