// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/commandline.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// The command line against what each release wrote into its folder of tests/data. People's scripts rely on all of it.
class TestCompatibility : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static constexpr std::array Releases{"0.1.0", "0.2.0"};

    static QByteArray released(const QByteArray& name) { return readFile(dataPath(name.constData())); }

    CommandResult run(const QByteArray& line) const { return runLine(QString::fromUtf8(line), m_folder.path()); }

    /// Those that take a value end in `=`.
    static QStringList flagsIn(const QString& help)
    {
        QStringList flags;
        const QRegularExpression option(uR"(\n  (?:(-\w), )?(--[\w-]+)( <)?)"_s);
        for (const QRegularExpressionMatch& match : option.globalMatch(help)) {
            for (const int form : {1, 2}) {
                if (match.hasCaptured(form))
                    flags << match.captured(form) + (match.hasCaptured(3) ? u"="_s : QString());
            }
        }
        return flags;
    }

    static bool isSameNumber(double then, double now, const QString& path)
    {
        // The last digits of Student's interval differ from those that 0.2.0 wrote.
        return path.endsWith(u".interval_percent") ? std::abs(now - then) <= 1e-9 * std::abs(then)
                                                   : qFuzzyCompare(then, now);
    }

    /// The paths at which `now` lacks what `then` had. Of text for people, paths and findings only the type must stay.
    static QStringList changesOf(const QJsonValue& then, const QJsonValue& now, const QString& path = {})
    {
        static const QRegularExpression mayChange(
            uR"(\.(message|description|report_note|remark|warnings|reason|headline|failures)$|\.findings\.)"
            uR"(|\.(before|after|before_runs|after_runs|path|files)$)"_s);
        if (then.isNull() && !now.isNull() && !now.isUndefined())
            return {path};
        if (then.type() != now.type())
            return {path + u" has another type"_s};
        QStringList changes;
        if (then.isObject()) {
            for (const QString& key : then.toObject().keys())
                changes += changesOf(then[key], now[key], path + u'.' + key);
        } else if (path.contains(mayChange)) {
            return {};
        } else if (then.isArray()) {
            const qsizetype count = then.toArray().size();
            if (now.toArray().size() < count || (now.toArray().size() > count && path != u".findings"))
                return {path};
            for (qsizetype item = 0; item < count; ++item)
                changes += changesOf(then[item], now[item], path);
        } else if (then != now && !(then.isDouble() && isSameNumber(then.toDouble(), now.toDouble(), path))) {
            changes << path;
        }
        return changes;
    }

private slots:
    void flags_data()
    {
        QTest::addColumn<QStringList>("promised");
        for (const QByteArray release : Releases) {
            const QString helps = QString::fromUtf8(released(release + "/help.txt"));
            for (const QString& help : helps.split(u"Usage: "_s, Qt::SkipEmptyParts))
                QTest::newRow(release + ' ' + help.section(u'[', 0, 0).toUtf8()) << flagsIn(help);
        }
    }

    void flags()
    {
        QFETCH(QStringList, promised);
        QVERIFY(promised.contains(u"-h"_s));
        const CommandResult help = run(QByteArray(QTest::currentDataTag()).split(' ').sliced(2).join(' ') + " -h");
        QCOMPARE(help.status, 0);
        for (const QString& flag : flagsIn(QString::fromUtf8(help.output)))
            promised.removeOne(flag);
        QCOMPARE(promised, QStringList());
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
        for (const QByteArray chart : {"graph", "layers", "inferences", "histogram", "counters"})
            add(0, "export @0.1.0/recording.bin --size 800x600 --scale 2 -o >a.pdf --chart " + chart);
        add(0, "export @three-threads.23.08.bin --chart histogram --network 2 --warm-up 2 -o >a.svg");
        add(0, "export @0.1.0/recording.bin --chart timeline --inference 3 --layer sigmoid -o >a.svg");
        add(0,
            "compare @residual.20.08.bin @residual.23.08.bin --before-report @residual.20.08.json --after-report "
            "@residual.23.08.json --before-network 1 --after-network 1 --warm-up 2");
        add(0, "compare ~same ~same --fail-over 5 --fail-layer-over 25 --chart changes -o >a.svg");
        add(0, "trend ~same --warm-up 2 --format svg -o >chart");
        add(0, "report ~slow --baseline ~same -o >a.html");
        for (const QByteArray chart : {"kinds", "latency", "efficiency", "memory", "graph --detail workload"})
            add(0, "export @small-int8.23.08.bin @small-int8.tflite --color kind -o >a.svg --chart " + chart);
        add(3, "compare ~same ~slow --fail-layer-over 25");
        add(1, "summary @absent.bin");
        add(1, "dump @commands-only.23.08.bin");
        add(1, "compare @residual.23.08.bin @timeline-off.23.08.bin");
        add(1, "export @residual.23.08.bin --data layers -o >absent/a.csv");
        add(1,
            "record --once --force --resume --listen --all-users --counters none --period 10 --limit 1 -o "
            ">absent/a.bin");
        for (const char* line : {"--nope", "summary", "dump", "compare", "export", "record"})
            add(2, line);
        add(3, "compare @residual.23.08.bin @residual-slower.23.08.bin --fail-over 5");
    }

    void exitStatus() { QTEST(run(QTest::currentDataTag()).status, "status"); }

    void json_data()
    {
        QTest::addColumn<QByteArray>("command");
        // The keys whose values have changed on purpose, as the changelog says.
        QTest::addColumn<QString>("renewed");
        const auto add = [](const char* file, const QByteArray& command, const QString& renewed = {}) {
            QTest::newRow(file) << command << renewed;
        };
        add("0.1.0/recording.json", "summary --json @0.1.0/recording.bin");
        add("0.1.0/joined.json", "summary --json @neon-fallback.23.08-aarch64.bin @neon-fallback.23.08-aarch64.log");
        add("0.1.0/lost-packets.json", "summary --json @lost-packets.23.08.bin");
        add("0.1.0/gpu-report.json", "summary --json @0.1.0/gpu-report.txt");
        add("0.1.0/compare.json", "compare --json @residual.20.08.bin @residual.23.08.bin");
        add("0.1.0/trace.json", "export @0.1.0/recording.bin --data trace -o -");
        add("0.2.0/recording.json", "summary --json @0.2.0/recording.bin");
        add("0.2.0/trace.json", "export @0.2.0/recording.bin --data trace -o -");
        add("0.2.0/model.json", "summary --json @small-int8.23.08.bin @small-int8.23.08.json @small-int8.tflite",
            u"multiply_accumulates_per_second|recoverable_ns|mapped_share"_s);
        add("0.2.0/litert.json", "summary --json @litert/partitions.xnnpack.csv @models/partitions.tflite",
            u"mapped_share|covered.deviation_ns"_s);
        add("0.2.0/onnxruntime.json", "summary --json @onnxruntime/loop.off.1.26.json @onnxruntime/loop.onnx",
            u"multiply_accumulates_per_second|model.multiply_accumulates|findings"_s);
        add("0.2.0/operators.json",
            "compare --json @litert/small-int8.xnnpack.txt @small-int8.23.08.bin --model @small-int8.tflite",
            u"networks.(before_ns|change_percent|interval_percent|noise_judged|kinds.\\w+_ns|unmatched.\\w+)"_s);
        add("0.2.0/gate.json", "compare --json ~same ~slow --fail-over 5 --fail-layer-over 25",
            u"networks.interval_percent"_s);
        add("0.2.0/trend.json", "trend --json ~same ~slow", u"layers.(name|median_ns)"_s);
    }

    void json()
    {
        QFETCH(QByteArray, command);
        QFETCH(QString, renewed);
        const QJsonObject then = QJsonDocument::fromJson(released(QTest::currentDataTag())).object();
        QVERIFY(!then.isEmpty());
        QStringList changes = changesOf(then, QJsonDocument::fromJson(run(command).output).object());
        changes.removeIf([pattern = QRegularExpression(u"\\.(%1)$"_s.arg(renewed))](const QString& change) {
            return change.contains(pattern);
        });
        QCOMPARE(changes.join(u'\n'), QString());
    }

    // Scripts count columns, so new ones go at the end.
    void csv()
    {
        for (const QByteArray release : Releases) {
            for (const QByteArray table : {"layers", "executions"}) {
                const QByteArrayList then = released(release + '/' + table + ".csv").replace("\r", ",").split('\n');
                const QByteArrayList now = run("export @" + release + "/recording.bin -o - --data " + table)
                                               .output.replace("\r", ",")
                                               .split('\n');
                QVERIFY(then.size() > 5);
                QCOMPARE(now.size(), then.size());
                for (qsizetype row = 0; row < then.size(); ++row)
                    QCOMPARE(now[row].left(then[row].size()), then[row]);
            }
        }
    }
};

NNSCOPE_SUITE(TestCompatibility)
#include "tst_compatibility.moc"
