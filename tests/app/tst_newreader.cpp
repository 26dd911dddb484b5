// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/comparecommand.h"
#include "app/commands/exportcommand.h"
#include "app/commands/summarycommand.h"
#include "app/window/tracetab.h"
#include "model/base/error.h"
#include "model/formats/formats.h"
#include "tests/app/toyreader.h"
#include "tests/app/windowtest.h"
#include "tests/support/factsheets.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/inspector/description.h"
#include "views/panels/layerspanel.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTemporaryFile>
#include <QTreeView>

#include <unistd.h>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// A row in the table of readers is all that a new format needs, however little its files hold.
class TestNewReader : public WindowTest {
    Q_OBJECT

    static constexpr const char* Totals =
        "runs 10 50000\nlayer stem Turbo 10000\nlayer body Snail 36000\nlayer head Turbo 2000";
    static constexpr const char* GraphAlone = "layer stem Turbo\nlayer body Snail\nlayer head Turbo";
    static constexpr const char* RunsAlone = "run 9000\nrun 4000\nrun 5000\nrun 6000";

    QTemporaryDir m_folder;

    QString toyFile(const QByteArray& lines, const QString& name = u"run.toy"_s) const
    {
        writeFile(m_folder.filePath(name), "toy profile\n" + lines);
        return m_folder.filePath(name);
    }

    /// In this process, since the built program has no such row.
    static CommandResult run(int (*command)(const QStringList&), const QStringList& arguments)
    {
        QTemporaryFile output;
        output.open();
        std::fflush(stdout);
        const int usual = dup(STDOUT_FILENO);
        dup2(output.handle(), STDOUT_FILENO);
        CommandResult result;
        try {
            result.status = command(QStringList{u"nnscope"_s} + arguments);
        } catch (const Error& error) {
            result = {.status = 1, .messages = error.message().toUtf8()};
        }
        dup2(usual, STDOUT_FILENO);
        close(usual);
        result.output = readFile(output.fileName());
        return result;
    }

    static QJsonDocument jsonOf(int (*command)(const QStringList&), const QStringList& paths)
    {
        return QJsonDocument::fromJson(run(command, paths + QStringList{u"--json"_s}).output);
    }

    /// The file's text, or the refusal.
    QByteArray exportOf(const char* lines, const QString& option, const QString& what) const
    {
        const QString suffix = option == u"--chart" ? u"svg"_s : what == u"trace" ? u"json"_s : u"csv"_s;
        const QString path = m_folder.filePath(u"out."_s + suffix);
        const CommandResult result = run(runExport, {toyFile(lines), option, what, u"-o"_s, path});
        return result.status == 0 ? readFile(path) : result.messages;
    }

    bool openInWindow(const char* lines)
    {
        m_window->openFiles({toyFile(lines)});
        return QTest::qWaitFor([&] { return !trace().networks.empty(); }, Patience) && waitForExecutions(0);
    }

private slots:
    void initTestCase() { formats().push_back(toyFormat()); }
    void cleanupTestCase() { formats().pop_back(); }

    void theDialogAndTheRefusalKnowIt()
    {
        QVERIFY(formatFilter().contains(u"*.toy"));
        writeFile(m_folder.filePath(u"other"_s), "Something else");
        const QByteArray refusal = run(runSummary, {m_folder.filePath(u"other"_s)}).messages;
        QVERIFY2(refusal.contains("nor a toy profile") && refusal.contains("The toy prints one."), refusal);
    }

    void totalsReachTheSummaryWithoutQuantiles()
    {
        const QJsonDocument json = jsonOf(runSummary, {toyFile(Totals)});
        const QJsonValue network = json[u"networks"][0];
        QCOMPARE(network[u"covered"][u"count"].toInt(), 10);
        QCOMPARE(network[u"covered"][u"mean_ns"].toInt(), 5'000'000);
        QCOMPARE(network[u"covered"][u"between_workloads_ns"].toInt(), 2'000'000);
        const QJsonValue body = network[u"layers"][1];
        QCOMPARE(body[u"backend"].toString(), u"Snail");
        QCOMPARE(body[u"covered"][u"total_ns"].toInt(), 36'000'000);
        QCOMPARE(body[u"covered"][u"share"].toDouble(), 0.75);
        for (const QStringView key : {u"median_ns", u"p95_ns", u"min_ns", u"max_ns", u"deviation_ns"})
            QVERIFY(network[u"covered"][key].isNull() && body[u"covered"][key].isNull());

        const QByteArray text = run(runSummary, {toyFile(Totals)}).output;
        QVERIFY2(text.contains("3.60 ms") && text.contains("Snail") && !text.contains("Arm NN"), text);
    }

    void findingsGoByItsBackendsTraitsAndGiveItsAdvice()
    {
        const QJsonValue finding = jsonOf(runSummary, {toyFile("runs 2 9000\nlayer a Snail 8000")})[u"findings"][0];
        QCOMPARE(finding[u"kind"].toString(), u"reference-backend");
        QVERIFY(finding[u"message"].toString().contains(u"--turbo"));
        const QByteArray fast = run(runSummary, {toyFile("runs 2 9000\nlayer a Turbo 8000"), u"--json"_s}).output;
        QVERIFY(!fast.contains("reference-backend"));
    }

    void anotherRuntimesFileIsNotJoined()
    {
        const CommandResult result = run(runSummary, {dataPath("residual.23.08.bin"), toyFile(RunsAlone)});
        QVERIFY2(result.messages.contains("Toy cannot be joined to one of Arm NN"), result.messages);
    }

    void aGraphAloneHasNoFigures()
    {
        const QJsonDocument json = jsonOf(runSummary, {toyFile(GraphAlone)});
        QCOMPARE(json[u"networks"][0][u"connections"].toInt(), 2);
        QVERIFY(json[u"networks"][0][u"layers"][1][u"covered"][u"mean_ns"].isNull());
        QCOMPARE(json[u"findings"].toArray().size(), 0);
        QVERIFY(run(runSummary, {toyFile(GraphAlone)}).output.contains("Run the toy with --spans."));
    }

    void inferencesAloneHaveQuantiles()
    {
        const QJsonDocument json = jsonOf(runSummary, {toyFile(RunsAlone)});
        const QJsonValue covered = json[u"networks"][0][u"covered"];
        QCOMPARE(covered[u"median_ns"].toInt(), 5'000'000);
        QVERIFY(covered[u"between_workloads_ns"].isNull());
        QVERIFY(!json.toJson().contains("overhead"));
    }

    void exportsWhatItHasAndSaysWhatItLacks_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QStringList>("what");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* name, const char* lines, const QString& what, const char* expected) {
            QTest::addRow("%s %s", name, qPrintable(what))
                << QByteArray(lines) << what.split(u' ') << QByteArray(expected);
        };
        row("totals", Totals, u"--chart graph"_s, "3.60 ms");
        row("totals", Totals, u"--chart layers"_s, "3.60 ms");
        row("totals", Totals, u"--data layers"_s, "36000000");
        row("graph", GraphAlone, u"--chart graph"_s, ">body<");
        row("graph", GraphAlone, u"--chart layers"_s, "no times");
        row("runs", RunsAlone, u"--chart inferences"_s, "<svg");
        for (const QString& what : {u"--chart timeline"_s, u"--chart histogram"_s, u"--chart inferences"_s,
                                    u"--data executions"_s, u"--data trace"_s}) {
            row("totals", Totals, what, "only totals");
        }
        for (const QString& what : {u"--chart graph"_s, u"--chart layers"_s, u"--chart timeline"_s})
            row("runs", RunsAlone, what, "no layers");
    }

    void exportsWhatItHasAndSaysWhatItLacks()
    {
        QFETCH(const QByteArray, lines);
        QFETCH(const QStringList, what);
        QFETCH(const QByteArray, expected);
        const QByteArray result = exportOf(lines.constData(), what[0], what[1]);
        QVERIFY2(result.contains(expected), result.left(400));
    }

    void totalsAreComparedByTheirMeans()
    {
        const QString faster =
            toyFile(QByteArray(Totals).replace("50000", "20000").replace("Snail 36000", "Turbo 6000"), u"faster.toy"_s);
        const QJsonDocument json = jsonOf(runCompare, {toyFile(Totals), faster});
        const QJsonValue network = json[u"networks"][0];
        QCOMPARE(network[u"before_ns"].toInt(), 5'000'000);
        QCOMPARE(network[u"after_ns"].toInt(), 2'000'000);
        const QByteArray text = run(runCompare, {toyFile(Totals), faster}).output;
        QVERIFY2(text.contains("body") && text.contains("mean") && !text.contains("edian"), text);
    }

    void theWindowShowsTheTotals()
    {
        QVERIFY(openInWindow(Totals));
        const QAbstractItemModel* table = m_window->findChild<LayersPanel*>()->findChild<QTreeView*>()->model();
        QTRY_COMPARE_WITH_TIMEOUT(table->rowCount(), 3, Patience);
        QStringList first;
        for (int column = 0; column < table->columnCount(); ++column)
            first << table->index(0, column).data().toString();
        QVERIFY2(first.contains(u"body") && first.contains(u"Snail") && first.contains(u"3.60 ms"),
                 qPrintable(first.join(u'|')));
    }

    void everythingInTheWindowCanBeSelected_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("shown");
        QTest::newRow("totals") << QByteArray(Totals) << u"3.60 ms"_s;
        QTest::newRow("graph") << QByteArray(GraphAlone) << u"Snail"_s;
        QTest::newRow("runs") << QByteArray(RunsAlone) << u"9.00 ms"_s;
    }

    void everythingInTheWindowCanBeSelected()
    {
        QFETCH(const QByteArray, lines);
        QFETCH(const QString, shown);
        QVERIFY(openInWindow(lines.constData()));
        std::vector<Selected> all;
        for (const LayerId layer : trace().layers.ids())
            all.push_back(Selected::ofLayer(trace(), layer));
        for (const InferenceId inference : trace().inferences.ids())
            all.push_back(Selected::ofInference(trace(), inference));
        QStringList told;
        for (const Selected& each : all) {
            m_window->currentTrace()->document().selection().select(each);
            QVERIFY(waitForExecutions(0));
            m_window->repaint();
            const Description description = describeSelection(*m_window->currentTrace()->document().statistics(), each);
            for (const FactSheet& sheet : {description.summary, description.details}) {
                for (const FactSection& section : allSectionsOf(sheet))
                    std::ranges::transform(section.facts, std::back_inserter(told), &FactLine::value);
            }
        }
        QVERIFY2(told.contains(shown), qPrintable(told.join(u'|')));
    }
};

NNSCOPE_SUITE(TestNewReader)
#include "tst_newreader.moc"
