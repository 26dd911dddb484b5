// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/usersettings.h"
#include "model/report/dataexport.h"
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestExport : public QObject {
    Q_OBJECT

    using Row = QHash<QString, QString>;
    static constexpr const char* Counters = "live-counters.23.08.bin";

    QTemporaryDir m_folder;

    CommandResult attempt(const char* input, const QString& options, const QString& output)
    {
        return runNnscope(QStringList{u"export"_s, dataPath(input), u"-o"_s, m_folder.filePath(output)}
                          + options.split(u' '));
    }

    QByteArray exported(const char* input, const QString& options, const QString& output)
    {
        const CommandResult result = attempt(input, options, output);
        if (result.status != 0) {
            QTest::qFail(result.messages.constData(), __FILE__, __LINE__);
            return {};
        }
        return readFile(m_folder.filePath(output));
    }

    /// In the folder, where `nnscope` exports from the capture `in.bin`.
    QByteArray outputOfShell(const QString& script)
    {
        writeFile(m_folder.filePath(u"in.bin"_s), readFile(dataPath("residual.23.08.bin")));
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.setProcessChannelMode(QProcess::MergedChannels);
        shell.start(u"bash"_s,
                    {u"-c"_s, uR"(nnscope() { "$0" export in.bin "$@"; }; )"_s + script,
                     QCoreApplication::applicationDirPath() + u"/nnscope"_s});
        shell.waitForFinished(300'000);
        return shell.readAll().trimmed();
    }

    static QJsonDocument expectedFor(const char* input)
    {
        return QJsonDocument::fromJson(readFile(dataPath(u"expected/%1.json"_s.arg(QString::fromUtf8(input)))));
    }

    static qint64 expectedTotal(const char* input)
    {
        qint64 total = 0;
        for (const QJsonValue network : expectedFor(input)[u"networks"].toArray()) {
            for (const QJsonValue layer : network[u"layers"].toArray())
                total += layer[u"total_ns"].toInteger();
        }
        return total;
    }

    /// Stops at a row that has not as many fields as the header.
    static QList<Row> parseCsv(const QByteArray& text)
    {
        static const QRegularExpression field(u"\\G(?:\"((?:[^\"]|\"\")*)\"|([^\",\r\n]*))(,|\r\n)"_s);
        QStringList header;
        QStringList fields;
        QList<Row> rows;
        for (const QRegularExpressionMatch& match : field.globalMatch(QString::fromUtf8(text))) {
            fields.append(match.captured(1).replace(u"\"\""_s, u"\""_s) + match.captured(2));
            if (match.captured(3) == u",")
                continue;
            if (header.isEmpty()) {
                header = std::exchange(fields, {});
                continue;
            }
            if (fields.size() != header.size())
                break;
            Row& row = rows.emplace_back();
            for (const QString& key : header)
                row[key] = fields.takeFirst();
        }
        return rows;
    }

    static qint64 sumOf(const QList<Row>& rows, const QString& column)
    {
        qint64 sum = 0;
        for (const Row& row : rows)
            sum += row[column].toLongLong();
        return sum;
    }

    static QString textOfSvg(const QByteArray& svg) { return textsOfSvg(svg).join(u'\n'); }

    static double inkedShare(const QImage& image)
    {
        // The lower part, where there is no title.
        int inked = 0;
        for (int y = image.height() / 4; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                inked += image.pixel(x, y) != image.pixel(0, 0) ? 1 : 0;
        }
        return static_cast<double>(inked) / image.width() / image.height();
    }

private slots:
    void writesEveryChart_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("timeline --arrangement layer") << u"conv_a"_s;
        QTest::newRow("graph") << u"conv_a"_s;
        QTest::newRow("layers") << u"block1/conv_a"_s;
        QTest::newRow("blocks") << u"Time by block"_s;
        QTest::newRow("inference") << u"means laid end to end"_s;
        QTest::newRow("inferences") << u"Inference"_s;
        QTest::newRow("histogram --layer block1/add") << u"block1/add"_s;
        QTest::newRow("counters") << u"Inferences run"_s;
    }

    void writesEveryChart()
    {
        QFETCH(QString, text);
        const QString options = u"--chart "_s + QString::fromUtf8(QTest::currentDataTag());
        const QImage image = QImage::fromData(exported(Counters, options + u" --size 900x600"_s, u"chart.png"_s));
        QCOMPARE(image.size(), QSize(900, 600));
        QVERIFY(inkedShare(image) > 0.003);
        QVERIFY(image.pixelColor(0, 0).lightness() > 200);
        QVERIFY(textOfSvg(exported(Counters, options, u"chart.svg"_s)).contains(text));
        const QByteArray pdf = exported(Counters, options, u"chart.pdf"_s);
        QVERIFY(pdf.startsWith("%PDF-") && pdf.trimmed().endsWith("%%EOF") && pdf.contains("/FontDescriptor"));
    }

    void scalesAndDarkens()
    {
        const QImage image =
            QImage::fromData(exported(Counters, u"--chart layers --size 640x400 --scale 2 --theme dark"_s, u"a.png"_s));
        QCOMPARE(image.size(), QSize(1280, 800));
        QVERIFY(image.pixelColor(0, 0).lightness() < 60);
    }

    void makesASlide()
    {
        const QString options = u"--chart layers --size 16:9 --top 3 --title <i>Ours"_s;
        QCOMPARE(QImage::fromData(exported(Counters, options, u"a.png"_s)).size(), QSize(1920, 1080));
        const QStringList texts = textsOfSvg(exported(Counters, options, u"a.svg"_s));
        QVERIFY(texts.contains(u"<i>Ours") && texts.join(u' ').contains(u"Time by layer · The top 3 of"));
    }

    void choosesTheSubject()
    {
        const auto textOf = [&](const QString& options) {
            return textOfSvg(exported("three-threads.23.08.bin", options, u"a.svg"_s));
        };
        const QString text = textOf(u"--chart timeline --network 2 --inference 4 --color backend"_s);
        QVERIFY(text.contains(u"inference 4"));
        QVERIFY(text.contains(loadTrace("three-threads.23.08.bin")->networks[1].displayName));
        QVERIFY(text.contains(u"CpuRef"));
        QVERIFY(textOf(u"--chart layers --warm-up 5"_s).contains(u"5 warm-up"));
    }

    void keepsOddNamesAsText()
    {
        const char* input = "odd-names.23.08.bin";
        QVERIFY(textOfSvg(exported(input, u"--chart layers"_s, u"a.svg"_s)).contains(u"<b>bold</b> & \"quoted\""));
        const QList<Row> layers = parseCsv(exported(input, u"--data layers"_s, u"a.csv"_s));
        QCOMPARE(layers.size(), 10);
        QCOMPARE(layers[1][u"name"_s], u"<b>bold</b> & \"quoted\""_s);
        QCOMPARE(layers[2][u"name"_s], u"'=SUM(A1:A9)"_s);
        QCOMPARE(layers[3][u"name"_s], u"a,b;c\\d"_s);
        QCOMPARE(layers[8][u"layer"_s], u"'-> subgraph \\N"_s);
        QCOMPARE(parseCsv(exported(input, u"--data executions"_s, u"a.csv"_s)).value(2)[u"layer"_s], u"'=SUM(A1:A9)"_s);
    }

    void dataAddsUpToTheExpectedTotals_data()
    {
        QTest::addColumn<int>("networks");
        QTest::newRow("three-threads.23.08.bin") << 3;
        QTest::newRow("odd-names.23.08.bin") << 1;
        QTest::newRow("neon-fallback.23.08-aarch64.log") << 1;
    }

    void dataAddsUpToTheExpectedTotals()
    {
        QFETCH(int, networks);
        const char* input = QTest::currentDataTag();
        const qint64 total = expectedTotal(input);
        const qint64 count = expectedFor(input)[u"executions"].toInteger();

        const QList<Row> layers = parseCsv(exported(input, u"--data layers"_s, u"layers.csv"_s));
        const QList<Row> executions = parseCsv(exported(input, u"--data executions"_s, u"executions.csv"_s));
        QCOMPARE(sumOf(layers, u"total_ns"_s), total);
        QCOMPARE(sumOf(layers, u"count"_s), count);
        QCOMPARE(executions.size(), count);
        QCOMPARE(sumOf(executions, u"duration_ns"_s), total);
        QCOMPARE(sumOf(executions, u"covered"_s), sumOf(layers, u"covered_count"_s));
        QVERIFY(sumOf(layers, u"covered_count"_s) < count);

        qint64 traced = 0;
        QSet<int> threads;
        QSet<int> namedThreads;
        for (const QJsonValue event :
             QJsonDocument::fromJson(exported(input, u"--data trace"_s, u"a.json"_s))[u"traceEvents"].toArray()) {
            if (event[u"name"] == u"thread_name"_s)
                namedThreads.insert(event[u"tid"].toInt());
            if (event[u"cat"] == u"workload"_s) {
                traced += qRound64(event[u"dur"].toDouble() * 1000);
                threads.insert(event[u"tid"].toInt());
            }
        }
        QCOMPARE(traced, total);
        QCOMPARE(threads.size(), networks);
        QVERIFY(namedThreads.contains(threads));
    }

    void tracesCounters()
    {
        QHash<QString, double> totals;
        for (const QJsonValue event :
             QJsonDocument::fromJson(exported(Counters, u"--data trace"_s, u"a.json"_s))[u"traceEvents"].toArray()) {
            if (event[u"ph"] == u"C"_s)
                totals[event[u"name"].toString()] += event[u"args"][u"value"].toDouble();
        }
        QList<double> expected;
        for (const QJsonValue counter : expectedFor(Counters)[u"counters"].toArray())
            expected.append(counter[u"total"].toDouble());
        QCOMPARE(totals.size(), 5);
        QCOMPARE(
            QList<double>({totals[u"Network loads"_s], totals[u"Network unloads"_s], totals[u"Backends registered"_s],
                           totals[u"Backends unregistered"_s], totals[u"Inferences run"_s]}),
            expected);
    }

    void limitsDataToARange()
    {
        QList<Row> inside = parseCsv(exported("residual.23.08.json", u"--data executions"_s, u"a.csv"_s));
        inside.removeIf(
            [](const Row& row) { return std::abs(row[u"start_ns"_s].toLongLong() - 5'000'000) > 2'500'000; });
        QVERIFY(!inside.isEmpty());
        QCOMPARE(parseCsv(exported("residual.23.08.json", u"--data executions --range 2500us:7.5ms"_s, u"a.csv"_s)),
                 inside);
    }

    void detailChoosesTheLevelOfTheGraph()
    {
        const auto graph = [this](const QString& level, const QString& name) {
            return exported("three-threads.23.08.bin", u"--chart graph --detail "_s + level, name);
        };
        QVERIFY(graph(u"network"_s, u"a.svg"_s).contains("3 networks"));
        QVERIFY(!graph(u"layer"_s, u"a.dot"_s).contains("GUID"));
        QVERIFY(graph(u"workload"_s, u"a.dot"_s).contains("GUID"));
        QVERIFY(graph(u"network"_s, u"a.pdf"_s).startsWith("%PDF"));
        QVERIFY(graph(u"workload"_s, u"a.png"_s) != graph(u"layer"_s, u"a.png"_s));
    }

    void refusesWithoutTouchingTheFile_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("message");
        const auto add = [](const char* options, int status, const char* message) {
            QTest::newRow(options) << status << QByteArray(message);
        };
        add("--chart pie", 2, "timeline, graph");
        add("--chart layers --data layers", 2, "either");
        add("--chart graph --detail kernel", 2, "network, block, layer, workload");
        add("--chart layers --format dot", 2, "png, svg, pdf,");
        add("--chart layers --top 0", 2, "from 1 to 500");
        add("--chart layers --top 2.5", 2, "whole number");
        add("--chart timeline --top 3", 2, "--arrangement layer");
        add("--chart latency --top 3", 2, "has no rows");
        add("--chart layers --top 8 --size 400x250", 1, "room for 2 bars, not 8");
        add("--data layers --title x", 2, "--title goes with --chart");
        add("--chart layers --size 10", 2, "1600x900");
        add("--chart layers --range 5:1", 2, "20ms:1.5s");
        add("--chart layers --range 50s:60s", 2, "after the end");
        add("--chart layers --network 2", 2, "from 1 to 1");
        add("--chart layers --inference 4", 2, "from 1 to 3");
        add("--chart histogram --layer nothing", 2, "no layer named");
        add("--chart histogram --layer twin", 2, "2 layers are named");
        add("--data layers --theme dark", 2, "--theme goes with --chart");
    }

    void refusesWithoutTouchingTheFile()
    {
        QFETCH(QByteArray, message);
        writeFile(m_folder.filePath(u"old.png"_s), "old");
        const CommandResult result =
            attempt("odd-names.23.08.bin", QString::fromUtf8(QTest::currentDataTag()), u"old.png"_s);
        QTEST(result.status, "status");
        QVERIFY2(result.messages.contains(message), result.messages.constData());
        QCOMPARE(readFile(m_folder.filePath(u"old.png"_s)), "old");
    }

    void saysWhereItCannotWrite()
    {
        const CommandResult result = attempt(Counters, u"--data layers"_s, u"missing/a.csv"_s);
        QCOMPARE(result.status, 1);
        QVERIFY(result.messages.contains("missing/a.csv"));
    }

    void aWriteThatFailsKeepsTheOldFile_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("a.csv") << u"--data layers"_s;
        QTest::newRow("large.csv") << u"--data executions"_s;
        QTest::newRow("a.json") << u"--data trace"_s;
        for (const char* name : {"a.svg", "a.png", "a.pdf"})
            QTest::newRow(name) << u"--chart layers"_s;
    }

    void aWriteThatFailsKeepsTheOldFile()
    {
        QFETCH(QString, options);
        const QString name = QString::fromUtf8(QTest::currentDataTag());
        const qsizetype size = exported(Counters, options, name).size();
        for (const qsizetype room : {size - 8, qsizetype(10)}) {
            writeFile(m_folder.filePath(name), "old");
            const CommandResult result = [&] {
                const FileSizeLimit limit(room);
                return attempt(Counters, options, name);
            }();
            QCOMPARE(result.status, 1);
            QVERIFY2(result.messages.contains("File too large"), result.messages.constData());
            QCOMPARE(readFile(m_folder.filePath(name)), "old");
        }
    }

    void aFullDiskKeepsTheSettings()
    {
        storeSetting("kept", u"yes"_s);
        {
            const FileSizeLimit limit(4);
            storeSetting("other", u"no"_s);
        }
        QVERIFY(readFile(QSettings().fileName()).contains("kept=yes"));
    }

    void theCountersOfAFileAreItsInferencesPerSecond()
    {
        QVERIFY(textOfSvg(exported("residual.23.08.bin", u"--chart counters"_s, u"a.svg"_s))
                    .contains(u"Inferences per second"));
        QCOMPARE(attempt("timeline-off.23.08.bin", u"--chart counters"_s, u"a.svg"_s).status, 1);
    }

    void neverOverwritesAnInput()
    {
        const QByteArray report = readFile(dataPath("residual.20.08.json"));
        const QString input = m_folder.filePath(u"input.json"_s);
        const QString link = m_folder.filePath(u"link.json"_s);
        writeFile(input, report);
        QVERIFY(QFile::link(input, link));
        QCOMPARE(runNnscope({u"export"_s, input, u"--data"_s, u"trace"_s, u"-o"_s, link}).status, 1);
        QCOMPARE(readFile(input), report);
    }

    void neverOverwritesACompanionFile()
    {
        const QString input = m_folder.filePath(u"noted.bin"_s);
        const QString link = m_folder.filePath(u"notes.csv"_s);
        const QByteArray companion = readFile(dataPath("loaded-half-way.20.08.bin.nnscope"));
        writeFile(input, readFile(dataPath("loaded-half-way.20.08.bin")));
        writeFile(input + u".nnscope"_s, companion);
        QVERIFY(QFile::link(input + u".nnscope"_s, link));
        for (const QString& read : {input, dataPath("residual.23.08.bin")}) {
            for (const QString& output : {QString(input + u".nnscope"_s), link})
                QCOMPARE(runNnscope({u"export"_s, read, u"--data"_s, u"layers"_s, u"-o"_s, output}).status, 1);
        }
        QCOMPARE(readFile(input + u".nnscope"_s), companion);
    }

    void writesIntoPipesAndDevices_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QByteArray>("output");
        const auto add = [](const char* name, const char* script, const char* output) {
            QTest::newRow(name) << QString::fromUtf8(script) << QByteArray(output);
        };
        add("standard output", "nnscope --data layers -o a.csv; nnscope --data layers -o - | cmp - a.csv && echo same",
            "same");
        add("appending", "echo old >log; nnscope --data layers -o /dev/stdout >>log; head -c 11 log", "old\nnetwork");
        add("a link to a FIFO",
            "mkfifo fifo; ln -s fifo link; exec 3<>fifo; nnscope --data layers -o link && test -p fifo && head -c 7 "
            "<&3",
            "network");
        add("substitution", "nnscope --data layers -o >(cut -c1-7 | sed -n 1p) | cat", "network");
        add("a chart", "nnscope --chart layers --format pdf -o - >chart; head -c 4 chart", "%PDF");
        add("no format", "nnscope --chart layers -o - 2>&1 | grep -c 'give --format'", "1");
        add("a closed pipe", "exec 3> >(true); wait $!; nnscope --data layers -o - >&3; echo $?",
            "nnscope: Cannot write to standard output: Broken pipe.\n1");
        add("the input", "nnscope --data layers -o - >>in.bin; echo $?",
            "nnscope: Standard output is an input, so it is not overwritten. Choose another name.\n1");
    }

    void writesIntoPipesAndDevices()
    {
        QFETCH(QString, script);
        QTEST(outputOfShell(script), "output");
    }

    void leavesTheFileAloneWhenStopped()
    {
        const QString path = m_folder.filePath(u"stopped.csv"_s);
        writeFile(path, "old");
        std::stop_source source;
        source.request_stop();
        exportData(*computeStatistics(loadTrace(Counters)), DataKind::Executions, path, source.get_token());
        QCOMPARE(readFile(path), "old");
    }
};

NNSCOPE_SUITE(TestExport)
#include "tst_export.moc"
