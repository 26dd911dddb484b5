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

/// The command line against what 0.1.0 wrote into tests/data/0.1.0. People's scripts rely on all of it.
class TestCompatibility : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QByteArray released(const char* name) { return readFile(dataPath(u"0.1.0/"_s + QLatin1StringView(name))); }

    /// `@NAME` is a file of the test data, and `>NAME` one to write.
    CommandResult run(const QByteArray& line) const
    {
        QStringList arguments = QString::fromUtf8(line).split(u' ', Qt::SkipEmptyParts);
        for (QString& argument : arguments) {
            if (argument.startsWith(u'@'))
                argument = dataPath(argument.sliced(1));
            else if (argument.startsWith(u'>'))
                argument = m_folder.filePath(argument.sliced(1));
        }
        return runNnscope(arguments);
    }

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

    /// The paths at which `now` lacks what `then` had. Of text for people, paths and findings only the type must stay.
    static QStringList changesOf(const QJsonValue& then, const QJsonValue& now, const QString& path = {})
    {
        static const QRegularExpression mayChange(
            uR"(\.(message|description|report_note|remark|warnings|before|after)$|\.findings\.)"_s);
        if (then.type() != now.type())
            return {path};
        QStringList changes;
        if (then.isObject()) {
            for (const QString& key : then.toObject().keys())
                changes += changesOf(then[key], now[key], path + u'.' + key);
        } else if (path.contains(mayChange)) {
            return {};
        } else if (then.isArray()) {
            const qsizetype count = then.toArray().size();
            if (now.toArray().size() != count && path != u".findings")
                return {path};
            for (qsizetype item = 0; item < count; ++item)
                changes += changesOf(then[item], now[item], path);
        } else if (then != now && !(then.isDouble() && qFuzzyCompare(then.toDouble(), now.toDouble()))) {
            changes << path;
        }
        return changes;
    }

private slots:
    void flags_data()
    {
        QTest::addColumn<QStringList>("promised");
        for (const QString& help : QString::fromUtf8(released("help.txt")).split(u"Usage: "_s, Qt::SkipEmptyParts))
            QTest::newRow(qPrintable(help.section(u'[', 0, 0))) << flagsIn(help);
    }

    void flags()
    {
        QFETCH(QStringList, promised);
        QVERIFY(promised.contains(u"-h"_s));
        const CommandResult help = run(QByteArray(QTest::currentDataTag()).replace("nnscope", "") + "-h");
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
        const auto add = [](const char* file, const QByteArray& command) { QTest::newRow(file) << command; };
        add("recording.json", "summary --json @0.1.0/recording.bin");
        add("joined.json", "summary --json @neon-fallback.23.08-aarch64.bin @neon-fallback.23.08-aarch64.log");
        add("lost-packets.json", "summary --json @lost-packets.23.08.bin");
        add("gpu-report.json", "summary --json @0.1.0/gpu-report.txt");
        add("compare.json", "compare --json @residual.20.08.bin @residual.23.08.bin");
        add("trace.json", "export @0.1.0/recording.bin --data trace -o -");
    }

    void json()
    {
        QFETCH(QByteArray, command);
        const QJsonObject then = QJsonDocument::fromJson(released(QTest::currentDataTag())).object();
        QVERIFY(!then.isEmpty());
        QCOMPARE(changesOf(then, QJsonDocument::fromJson(run(command).output).object()), QStringList());
    }

    // Scripts count columns, so new ones go at the end.
    void csv()
    {
        for (const QByteArray table : {"layers", "executions"}) {
            const QByteArrayList then = released(table + ".csv").replace("\r", ",").split('\n');
            const QByteArrayList now =
                run("export @0.1.0/recording.bin -o - --data " + table).output.replace("\r", ",").split('\n');
            QVERIFY(then.size() > 5);
            QCOMPARE(now.size(), then.size());
            for (qsizetype row = 0; row < then.size(); ++row)
                QCOMPARE(now[row].left(then[row].size()), then[row]);
        }
    }
};

NNSCOPE_SUITE(TestCompatibility)
#include "tst_compatibility.moc"
