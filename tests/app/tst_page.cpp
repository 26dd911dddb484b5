// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/exporter.h"
#include "app/window/tracetab.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/synthetic.h"
#include "views/charts/layercharts.h"
#include "views/compare/compareview.h"
#include "views/page/page.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// What a page holds, from the command and from the window. TestBrowser has how it looks and behaves.
class TestPage : public WindowTest {
    Q_OBJECT

    static constexpr const char* Residual = "residual.23.08.bin";
    static constexpr const char* Slower = "residual-slower.23.08.bin";
    QTemporaryDir m_folder;

    static QString reported(const QStringList& arguments, const QByteArray& input = {})
    {
        const CommandResult result = runNnscope(QStringList{u"report"_s, u"-o"_s, u"-"_s} + arguments, input);
        return QString::fromUtf8(result.status == 0 ? result.output : result.messages);
    }

    QString pageOf(const TracePtr& trace)
    {
        Page page({computeStatistics(trace), u"run"_s, {}, {}, trace->problems});
        while (page.paintNext()) { }
        page.write(m_folder.filePath(u"page.html"_s));
        return QString::fromUtf8(readFile(m_folder.filePath(u"page.html"_s)));
    }

    static QStringList captured(const QString& page, const QString& pattern)
    {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(page))
            found << match.captured(1);
        return found;
    }

    static QString sectionOf(const QString& page, const QString& id)
    {
        return page.section(u"<section id=\"%1\">"_s.arg(id), 1).section(u"</section>"_s, 0, 0);
    }

    void exportPageTo(const QString& path)
    {
        QTimer::singleShot(0, this, [&] {
            auto* files = m_window->findChild<QFileDialog*>();
            files->findChild<QLineEdit*>(u"fileNameEdit"_s)->setText(path);
            static_cast<QDialog*>(files)->accept();
        });
        actionNamed(u"Page to Share…")->trigger();
    }

    QString exportedPage()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"page.html"_s);
        exportPageTo(path);
        const bool done = QTest::qWaitFor([this] { return actionNamed(u"Page to Share…")->isEnabled(); }, Patience);
        return done && QFile::exists(path) ? QString::fromUtf8(readFile(path)) : QString();
    }

private slots:
    void eachInputGetsWhatItHas_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("sections");
        QTest::addColumn<QString>("charts");
        QTest::addColumn<QString>("meaning");
        const char* const all = "answer findings charts timeline graph blocks layers problems method";
        const auto row = [](const char* files, const char* sections, const char* charts, const char* meaning) {
            QTest::newRow(files) << files << sections << charts << meaning;
        };
        row("small-int8.23.08.bin small-int8.23.08.json small-int8.tflite", all,
            "Time by layer, Time by block, Time by kind, Time against work, Memory, Inferences, Latency",
            "typical inference");
        row("loaded-half-way.20.08.bin", all, "Time by layer, Time by block, Inferences, Latency, Counters",
            "typical inference");
        row("litert/small-int8.builtin.txt", "answer findings charts graph blocks layers problems method",
            "Time by layer, Time by block, Time by kind", "typical inference");
        row("onnxruntime/loop.off.1.26.json", all,
            "Time by layer, Time by block, Time by kind, Time against work, Inferences, Latency, One inference against "
            "the typical one",
            "typical inference");
        row("cases/log-only-times.log", "answer findings charts problems method", "Inferences, Latency",
            "typical inference");
        row("small-int8.tflite", "answer charts graph layers problems method", "Memory", "of work per inference");
        // None of its inferences is complete.
        row("async.23.08.bin", "answer charts graph layers problems method", "Time by layer, Inferences", "");
        row("timeline-off.23.08.bin", "answer problems method", "", "");
    }

    void eachInputGetsWhatItHas()
    {
        QFETCH(QString, files);
        QStringList paths;
        for (const QString& file : files.split(u' '))
            paths << dataPath(file);
        const QString page = reported(paths);
        QTEST(captured(page, uR"re(<section id="(\w+)")re"_s).join(u' '), "sections");
        QTEST(captured(sectionOf(page, u"charts"_s), u"<svg class=\"wide\"[^>]* aria-label=\"(.+?)(?::| of |\")"_s)
                  .join(u", "),
              "charts");
        QTEST(captured(page, u"</strong> <span>(.*?)<"_s).value(0), "meaning");
        QVERIFY(!page.contains(QString::fromUtf8(NNSCOPE_SOURCE_DIR)));
    }

    void theAnswerHasTheFiguresOfSummary()
    {
        const QStringList arguments{u"--warm-up"_s, u"7"_s, u"-"_s};
        const QByteArray input = readFile(dataPath(Residual));
        const QString summary = QString::fromUtf8(runNnscope(QStringList(u"summary"_s) + arguments, input).output);
        const QString answer = sectionOf(reported(arguments, input), u"answer"_s);
        QCOMPARE(captured(answer, u"<strong>(.+?)<"_s), captured(summary, u"Typical inference +(.+?)\n"_s).mid(0, 1));
        QVERIFY(answer.contains(u"(7 warm-up left out)"));
    }

    void itSaysOnceWhatItCoversAndWhetherItWasEmulated()
    {
        const QString page =
            reported({dataPath("blazeface-neon.23.08-aarch64.bin"), dataPath("blazeface-neon.23.08-aarch64.json")});
        QCOMPARE(page.count(u"7 of 8 inferences"), 1);
        QCOMPARE(page.count(u"under emulation"), 1);
        const QString compared = reported({dataPath(Slower), u"--baseline"_s, dataPath(Residual)});
        QCOMPARE(compared.count(u"29 of 30 inferences"), 1);
        QVERIFY(!compared.contains(u"emulation"));
    }

    void theTimelineIsOfTheInferenceNearestToTheTypical()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace(Residual));
        const Index number = statistics->trace->inferences[*statistics->networks[0].nearestInference].number;
        QVERIFY(sectionOf(pageOf(statistics->trace), u"timeline"_s)
                    .contains(QRegularExpression(u"nference %1\\b"_s.arg(number + 1))));
    }

    void theBaselineIsPartOfTheAnswer()
    {
        const QString compared =
            QString::fromUtf8(runNnscope({u"compare"_s, dataPath(Residual), dataPath(Slower)}).output);
        const QString page = reported({dataPath(Slower), u"--baseline"_s, dataPath(Residual)});
        QVERIFY(sectionOf(page, u"answer"_s).contains(captured(compared, u"(Typical inference .*)"_s).at(0)));
        QCOMPARE(captured(sectionOf(page, u"answer"_s).section(u"Largest flagged"_s, 1), u"<dt.*?>(.+?)<"_s),
                 QStringList(u"block1/conv_a"_s));
        QVERIFY(sectionOf(page, u"changes"_s).contains(u"Largest changes"));
        QCOMPARE(sectionOf(page, u"changes"_s).count(u">slower</td>"_s), 1);
        QVERIFY(reported({dataPath(Residual), u"--baseline"_s, dataPath("three-threads.23.08.bin")})
                    .contains(u"is only on the side before."));
    }

    void aRefusalLeavesTheOldFile()
    {
        const QString old = m_folder.filePath(u"old.bin"_s);
        const QByteArray content = readFile(dataPath(Residual));
        writeFile(old, content);
        const auto statusOf = [](const QStringList& rest) {
            return runNnscope(QStringList(u"report"_s) + rest).status;
        };
        QCOMPARE(statusOf({old}), 2);
        QCOMPARE(statusOf({u"-o"_s, old}), 2);
        QCOMPARE(statusOf({u"-"_s, u"--baseline"_s, u"-"_s, u"-o"_s, old}), 2);
        QCOMPARE(statusOf({old, u"-o"_s, old}), 1);
        QCOMPARE(statusOf({dataPath(Slower), u"--baseline"_s, old, u"-o"_s, old}), 1);
        QCOMPARE(statusOf({dataPath(Slower), u"--baseline"_s, dataPath("timeline-off.23.08.bin"), u"-o"_s, old}), 1);
        QCOMPARE(readFile(old), content);
    }

    void notesAndProblemsAreListed()
    {
        auto trace = std::make_shared<Trace>(*loadTrace("odd-names.23.08.bin"));
        trace->notes.push_back({1, u"The <fan> starts"_s, trace->extent});
        trace->problems.emplace_back(problem::Cancelled);
        const QString page = pageOf(trace);
        QVERIFY(sectionOf(page, u"notes"_s).contains(u"The &lt;fan&gt; starts"));
        QVERIFY(sectionOf(page, u"problems"_s).contains(trace->problems.back().message.toHtmlEscaped()));
        QVERIFY(sectionOf(page, u"answer"_s).contains(u"href=\"#problems\""));
    }

    void withoutGraphvizItSaysSo()
    {
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", "/nowhere");
        const QString page = reported({dataPath(SsdSample)});
        qputenv("PATH", path);
        QVERIFY(sectionOf(page, u"graph"_s).contains(u"needs Graphviz"));
        QVERIFY(sectionOf(page, u"charts"_s).contains(u"<svg"));
    }

    void itStaysSmall()
    {
        constexpr qsizetype Most = 2'000'000;
        const QString ssd = reported({dataPath(SsdSample)});
        QVERIFY(sectionOf(ssd, u"graph"_s).contains(u"<svg") && !ssd.contains(u"class=\"absent\""));
        QVERIFY(ssd.toUtf8().size() < Most);

        const QString longRun = reported({u"-"_s}, SyntheticRun{SyntheticRun::chain(3), 20'000}.bytes());
        QVERIFY(longRun.contains(u"20,000 inferences") && !longRun.contains(u"class=\"absent\""));
        QVERIFY(longRun.size() < Most);

        const QString deep = reported({u"-"_s}, SyntheticRun{SyntheticRun::chain(2500), 2}.bytes());
        QVERIFY(sectionOf(deep, u"layers"_s).contains(u"the first 2,000 of 2,500 layers"));
        QVERIFY(deep.size() < Most);
    }

    void whatIsTooLargeBecomesALine()
    {
        const StatisticsPtr statistics = computeStatistics(loadTrace(Residual));
        PageFigure figure([&](const ChartOptions& options) { return layersChart(statistics, options); }, {},
                          PageFigure::Full);
        SvgInliner inliner;
        const auto paintBothThemes = [&](qsizetype room) {
            figure.paintNext(inliner, room);
            figure.paintNext(inliner, room);
        };
        paintBothThemes(1'000'000);
        QVERIFY(figure.toHtml().markup().contains(u"<svg"));
        paintBothThemes(figure.paintedSize());
        QVERIFY(figure.isPainted() && !figure.toHtml().markup().contains(u"<svg"));
        QVERIFY(figure.toHtml().markup().contains(u"left out to keep the page small"));
    }

    void narrowChartsCutNoFigure()
    {
        const QString page = reported({dataPath("blazeface-neon.23.08-aarch64.json")});
        const QStringList captions = captured(sectionOf(page, u"charts"_s), uR"(>([\d.]+ [mµ]s ·[^<]*)</text>)"_s);
        QVERIFY(!captions.isEmpty());
        QCOMPARE(captions.filter(u"…"_s), QStringList());
    }

    void manyNetworksShareATable()
    {
        auto trace = std::make_shared<Trace>(*loadTrace("odd-names.23.08.bin"));
        trace->networks.resize(300);
        const QString page = pageOf(trace);
        QCOMPARE(page.count(u"class=\"card answer\""_s), 4);
        QVERIFY(sectionOf(page, u"answer"_s).contains(u"<strong>"));
        QVERIFY(sectionOf(page, u"networks"_s).contains(u"the first 200 of 300 networks"));
    }

    void picturesDoNotShareIds()
    {
        const QByteArray svg = "<svg viewBox='0 0 9 9'><defs><pattern id='a'/></defs>"
                               "<g fill='url(#a)'><rect width='9'/></g></svg>";
        SvgInliner inliner;
        QString both = inliner.inlined(svg).markup();
        both += inliner.inlined(svg).markup();
        const QStringList ids = captured(both, uR"re( id="(.+?)")re"_s);
        QCOMPARE(ids.size(), 2);
        QVERIFY(ids[0] != ids[1]);
        QCOMPARE(captured(inliner.styleSheet(), uR"(url\(#(.+?)\))"_s), ids);
    }

    void theWindowExportsItsTab()
    {
        QVERIFY(!actionNamed(u"Page to Share…")->isEnabled());
        m_window->openFiles({dataPath(Residual)});
        QVERIFY(waitForExecutions(600));
        Document& document = m_window->currentTrace()->document();
        document.setCoverage({.warmUp = 7});
        waitForFigures(document);
        const QString page = exportedPage();
        QVERIFY(sectionOf(page, u"answer"_s).contains(u"(7 warm-up left out)"));
        QVERIFY(sectionOf(page, u"graph"_s).contains(u"<svg"));

        showAsCancelled();
        m_window->openFiles({dataPath(Slower)});
        QVERIFY(waitForExecutions(600));
        compareWithTheOtherTab();
        QTRY_VERIFY_WITH_TIMEOUT(showsText(u"1 slower"), Patience);
        const QString answer = sectionOf(exportedPage(), u"answer"_s);
        QVERIFY(answer.contains(m_window->findChild<CompareView*>()->pair()->comparison.headline()));
        QVERIFY(answer.contains(u"loading was cancelled"));
    }

    void anExportOutlastsItsTab()
    {
        m_window->openFiles({dataPath(Residual)});
        QVERIFY(waitForExecutions(600));
        const QString path = m_folder.filePath(u"closed.html"_s);
        exportPageTo(path);
        QVERIFY(m_window->findChild<Exporter*>()->isBusy());
        actionNamed(u"Close Tab")->trigger();
        QTRY_VERIFY_WITH_TIMEOUT(!m_window->findChild<Exporter*>()->isBusy(), Patience);
        QVERIFY(readFile(path).endsWith("</html>\n"));
    }
};

NNSCOPE_SUITE(TestPage)
#include "tst_page.moc"
