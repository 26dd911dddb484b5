// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/layertable.h"
#include "tests/app/commandline.h"
#include "tests/app/sourcetext.h"
#include "tests/app/windowtest.h"
#include "tests/support/executorchwriter.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/export/charttable.h"

#include <QAction>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// Holds the manual's lists to what the program has. The suite `manual` has the options.
class TestManualLists : public WindowTest {
    Q_OBJECT

    using Names = QSet<QString>;

    static QString section(const char* page, const QString& heading)
    {
        return sourceText(u"docs/"_s + QLatin1StringView(page))
            .section(u"# "_s + heading + u'\n', 1)
            .section(u"\n#"_s, 0, 0)
            .remove(u"```"_s);
    }

    /// The first cell of each row, without the tables' headings.
    static QString firstColumn(const QString& text)
    {
        return allCaptured(uR"(^\| ([^|]*) \|.*\n(?!\|-))"_s, text).join(u", ");
    }

    static Names setOf(const QStringList& list) { return {list.begin(), list.end()}; }
    static Names codeIn(const QString& text) { return setOf(allCaptured(uR"(`\.?([^`]+?)(?:\[\])?`)"_s, text)); }

    static QString listed(const Names& names)
    {
        QStringList list(names.begin(), names.end());
        list.sort();
        return list.join(u", ");
    }

    /// All that exists is `mentioned`, and all that is `defined` exists.
    static void verifyList(const Names& existing, const Names& defined, const Names& mentioned)
    {
        QVERIFY(existing.size() > 5);
        QCOMPARE(listed(existing - mentioned), QString());
        QCOMPARE(listed(defined - existing), QString());
    }

    static void verifyTable(const Names& existing, const QString& text)
    {
        verifyList(existing, codeIn(firstColumn(text)), codeIn(text));
    }

    static Names keysIn(const QJsonValue& value)
    {
        Names keys;
        for (const QJsonValue item : value.toArray())
            keys += keysIn(item);
        for (const QString& key : value.toObject().keys())
            keys += keysIn(value[key]) << key;
        return keys;
    }

private slots:
    void jsonKeys_data()
    {
        QTest::addColumn<QStringList>("commands");
        const QString small = u"@small-int8.23.08.bin"_s;
        QTest::newRow("Summary") << QStringList{
            u"summary %1 @small-int8.23.08.json @small-int8.tflite"_s.arg(small), u"summary @0.2.0/recording.bin"_s,
            u"summary @live-counters.23.08.bin"_s, u"summary @lost-packets.23.08.bin"_s, u"summary >steps.etdp"_s};
        QTest::newRow("Comparison") << QStringList{
            u"compare @litert/small-int8.builtin.txt %1 --model @small-int8.tflite"_s.arg(small)};
        QTest::newRow("Ranking") << QStringList{u"compare @residual.23.08.bin @residual-slower.23.08.bin "_s + small};
        QTest::newRow("Trend") << QStringList{u"trend ~same ~slow "_s + small};
    }

    void jsonKeys()
    {
        QFETCH(const QStringList, commands);
        const QTemporaryDir folder;
        writeFile(folder.filePath(u"steps.etdp"_s), DumpWriter::of([](DumpWriter& dump) {
                      dump.call({{"add", 900}}, 100);
                  }));
        Names keys;
        for (const QString& command : commands)
            keys += keysIn(QJsonDocument::fromJson(runLine(command + u" --json"_s, folder.path()).output).object());
        verifyTable(keys, section("data.md", QString::fromUtf8(QTest::currentDataTag())));
    }

    void csvColumns()
    {
        const QStringList tables = section("data.md", u"CSV"_s).split(u"| Columns of "_s);
        for (const QString& table : tables.sliced(1)) {
            const QByteArray csv =
                runLine(u"export @residual.23.08.bin -o - --data "_s + table.section(u'`', 1, 1)).output;
            QCOMPARE(firstColumn(table).remove(u'`').remove(u' '), QString::fromUtf8(csv).section(u'\r', 0, 0));
        }
        QCOMPARE(tables.size(), 3);
    }

    void columnsOfTheTable()
    {
        Names titles;
        for (const Column<LayerRow>& column : layerColumns()) {
            if ((column.heading.places & (InWindow | InTerminal | OnPage)) != 0)
                titles << column.heading.title;
        }
        const Names described = setOf(firstColumn(section("figures.md", u"Columns"_s)).split(u", "_s));
        verifyList(titles, described, described);
    }

    void charts()
    {
        verifyTable(setOf(chartNames(ChartKind::OfRun) + chartNames(ChartKind::OfComparison)
                          + chartNames(ChartKind::OfRanking)),
                    section("sharing.md", u"A chart for a slide"_s));
    }

    void findings()
    {
        const QString table = sourceText(u"model/analysis/findings/findings.cpp"_s);
        verifyTable(setOf(allCaptured(u"\\{FindingKind::\\w+, \"([a-z-]+)"_s, table)),
                    section("findings.md", u"The kinds"_s));
    }

    void problems()
    {
        Names kinds;
        for (const QString& file : sourceFilesIn(u"model"_s))
            kinds += setOf(allCaptured(u"ProblemKind \\w+\\{\\s*\"([a-z-]+)"_s, sourceText(file)));
        const Names named = codeIn(section("formats.md", u"Problems"_s)) - Names{u"--limit"_s};
        verifyList(kinds, named, named);
    }

    void shortcuts()
    {
        m_window->openFiles({dataPath("residual.23.08.bin")});
        QVERIFY(waitForExecutions(loadTrace("residual.23.08.bin")->executions.size()));
        Names keys;
        for (const QAction* action : m_window->findChildren<QAction*>()) {
            if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut)
                keys << action->shortcut().toString();
        }
        Names described = codeIn(section("window.md", u"Keys"_s));
        for (int view = 2; view < 8; ++view)
            described << u"Ctrl+%1"_s.arg(view);
        verifyList(keys, described - Names{u"Ctrl+C"_s, u"/"_s}, described);
    }
};

NNSCOPE_SUITE(TestManualLists)
#include "tst_manuallists.moc"
