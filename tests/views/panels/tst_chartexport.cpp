// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "tests/views/panels/smallrun.h"
#include "views/charts/durationcharts.h"
#include "views/charts/durationplot.h"
#include "views/charts/layercharts.h"
#include "views/charts/plotstyle.h"
#include "views/export/chartoptionsform.h"
#include "views/export/chartwriter.h"
#include "views/export/exportdialog.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

Chart blankChart(QSize size)
{
    return {u"Blank"_s, {}, {}, size, [](QCPPainter&, QSize, bool) { return std::vector<ChartTarget>(); }};
}

} // namespace

class TestChartExport : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    StatisticsPtr m_statistics;

private slots:
    void initTestCase()
    {
        SmallRun run;
        run.addFiveInferences();
        m_statistics = computeStatistics(run.writer.snapshot());
    }

    void pngHasTheSizeThemeAndBars()
    {
        const QString path = m_folder.filePath(u"chart.PNG"_s);
        for (const bool dark : {false, true}) {
            const ChartOptions options{.size = QSize(600, 300), .scale = 2, .dark = dark};
            writeChart(layersChart(m_statistics, options), options, path);
            const QImage image(path);
            QCOMPARE(image.size(), QSize(1200, 600));
            QCOMPARE(image.pixelColor(0, 0), options.theme().background);
            QVERIFY(pixelsOf(image, LayerColors::ofShare(1, options.theme())) > 10'000);
            writeChart(histogramChart(m_statistics, options), options, path);
            QVERIFY(pixelsOf(QImage(path), options.theme().inference) > 10'000);
        }
    }

    void barsAreAsLongAsTheirFigures()
    {
        const Theme& theme = Theme::light();
        Chart chart = layersChart(m_statistics, {.colorMode = ColorMode::Backend});
        chart.legend.clear();
        const QImage image = renderChart(chart, {});
        const double ratio = 1.0 * pixelsOf(image, theme.backend(m_statistics->trace->backendOf(SmallRun::Conv)))
            / pixelsOf(image, theme.backend(m_statistics->trace->backendOf(SmallRun::Formula)));
        QVERIFY2(std::abs(ratio - 1100.0 / 244) < 0.5, qPrintable(QString::number(ratio)));

        SmallRun run;
        for (const Nanos conv : {100, 100, 100, 100, 110})
            run.addInference(conv, 1, 1);
        DurationPlot plot(DurationPlot::Histogram, DurationPlot::Full);
        plot.showDurations(layerDurations(*computeStatistics(run.writer.snapshot()), SmallRun::Conv, {}), {}, theme);
        QList<double> heights;
        for (int series = 0; series < plot.plottableCount(); ++series) {
            for (const QCPBarsData& bar : *qobject_cast<QCPBars*>(plot.plottable(series))->data())
                heights << bar.value;
        }
        QCOMPARE(heights, (QList<double>{3, 1}));
    }

    void aLargeBitmapIsPaintedInStripsWithoutSeams()
    {
        const ChartOptions options{.size = QSize(1501, 1500), .scale = 2};
        Chart chart = layersChart(m_statistics, options);
        chart.source = u"A source"_s;
        chart.legend.clear();
        Chart paintedAtOnce = chart;
        paintedAtOnce.paintsOnAnyThread = true;

        // Each strip notes whether the event loop has turned since the one before.
        QList<bool> afterATurn;
        bool hasTurned = true;
        QObject receiver;
        chart.fillPlot = [&, fill = chart.fillPlot](QCustomPlot& plot, QSize size) {
            afterATurn << std::exchange(hasTurned, false);
            QMetaObject::invokeMethod(
                &receiver, [&] { hasTurned = true; }, Qt::QueuedConnection);
            return fill(plot, size);
        };
        Document document;
        showTrace(document, m_statistics->trace);
        ExportDialog dialog(document,
                            {{u"layers"_s, [] { return ChartOptions(); }, [&](const auto&...) { return chart; }}});
        widgetNamed<QComboBox>(dialog, "Size").setCurrentText(u"Custom"_s);
        widgetNamed<QSpinBox>(dialog, "Width").setValue(options.size->width());
        widgetNamed<QSpinBox>(dialog, "Height").setValue(options.size->height());
        dialog.copy();
        QTRY_COMPARE_WITH_TIMEOUT(dialog.result(), QDialog::Accepted, 60'000);
        QCOMPARE(afterATurn, QList<bool>(3, true));
        QCOMPARE(QGuiApplication::clipboard()->image(), renderChart(paintedAtOnce, options));
    }

    void aLongLegendWrapsAndEnds()
    {
        Chart chart = blankChart({600, 100});
        for (int entry = 0; entry < 100; ++entry)
            chart.legend.push_back({QColor(entry, 200, 0), u"<i>Backend %1"_s.arg(entry)});
        const QString path = m_folder.filePath(u"legend.svg"_s);
        writeChart(chart, {}, path);
        const QStringList texts = textsOfSvg(readFile(path));
        const qsizetype shown = texts.filter(u"<i>Backend"_s).size();
        QVERIFY(shown >= 12 && texts.contains(u"and %1 more"_s.arg(100 - shown)));
        const QImage image = renderChart(chart, {});
        for (qsizetype entry = 0; entry < shown; ++entry)
            QVERIFY(pixelsOf(image, chart.legend[entry].color) >= 81);
    }

    void svgHoldsNamesAsText()
    {
        const QString path = m_folder.filePath(u"chart.svg"_s);
        writeChart(layersChart(m_statistics, {}), {}, path);
        QStringList texts = textsOfSvg(readFile(path));
        for (const QStringView text :
             {u"body/b/<b>relu</b> %1", u"250 µs · 74.4%", u"Time in the typical inference (µs)", u"≥25% of the time"})
            QVERIFY2(texts.contains(text), qPrintable(texts.join(u'|')));
        QVERIFY(texts.join(u' ').contains(u"4 of 5 inferences (1 warm-up left out)"));
        QVERIFY(!readFile(path).contains("<image"));

        writeChart(layersChart(m_statistics, {.inference = InferenceId(2)}), {}, path);
        QVERIFY(textsOfSvg(readFile(path)).contains(u"200 µs · 68.7%"));

        writeChart(histogramChart(m_statistics, {.layer = SmallRun::Relu}), {}, path);
        texts = textsOfSvg(readFile(path));
        QVERIFY(texts.contains(u"body/b/<b>relu</b> %1 takes from 10.0 µs to 40.0 µs")
                && texts.contains(u"Duration (µs)"));
        QVERIFY(!readFile(path).contains("<image"));
    }

    void pdfHoldsFontsAndNoImage()
    {
        const QString path = m_folder.filePath(u"chart.pdf"_s);
        const ChartOptions options{.size = QSize(800, 400)};
        writeChart(layersChart(m_statistics, options), options, path);
        const QByteArray pdf = readFile(path);
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/ToUnicode") && !pdf.contains("/Subtype /Image"));
        QVERIFY(pdf.contains("/MediaBox [0 0 600"));
    }

    void largeBitmapsShrinkOrAreRefused()
    {
        QCOMPARE(renderChart(blankChart({40'000, 20}), {}).width(), MaxBitmapSide);
        QVERIFY(refusalOf([] { renderChart(blankChart({100'000, 20}), {}); }).contains(u"SVG or PDF"));
        QVERIFY(refusalOf([] { renderChart(blankChart({}), {.size = QSize(9000, 9000)}); }).contains(u"9,000×9,000"));
        const QString path = m_folder.filePath(u"large.svg"_s);
        writeChart(blankChart({100'000, 100'000}), {}, path);
        QCOMPARE(textsOfSvg(readFile(path)), QStringList(u"Blank"_s));
    }

    void failuresNameTheirCauseAndSpareTheOldFile()
    {
        const Chart chart = blankChart({100, 100});
        const QString path = m_folder.filePath(u"old.png"_s);
        writeFile(path, "old");
        QVERIFY(refusalOf([&] { writeChart(chart, {.size = QSize(50, 50)}, path); }).contains(u"no room"));
        QCOMPARE(readFile(path), "old");
        QVERIFY(
            refusalOf([&] { writeChart(chart, {}, m_folder.filePath(u"a.gif"_s)); }).contains(u".png, .svg or .pdf"));
        QVERIFY(
            refusalOf([&] { writeChart(chart, {}, m_folder.filePath(u"none/a.png"_s)); }).startsWith(u"Cannot write"));

        const StatisticsPtr idle = computeStatistics(SmallRun().writer.snapshot());
        QVERIFY(refusalOf([&] { layersChart(idle, {}); }).contains(u"no times"));
        QVERIFY(refusalOf([&] { histogramChart(idle, {.layer = LayerId(0)}); }).contains(u"no times"));
    }

    void theDialogDoesNotWaitOnAPipe()
    {
        Document document;
        showTrace(document, m_statistics->trace);
        ExportDialog dialog(document, {{u"layers"_s, [] { return ChartOptions(); }}});
        dialog.saveAs(u"/dev/fd/999"_s);
        const QLabel& status = widgetNamed<QLabel>(dialog, "Status");
        QTRY_VERIFY_WITH_TIMEOUT(status.text().contains(u"a pipe or a device"), 120'000);
    }

    void dialogPassesItsOptionsOn()
    {
        Document document;
        showTrace(document, m_statistics->trace);
        ChartOptions asked;
        QMutex askedLock; // A cancelled preview can still be running beside the copy.
        const ChartOffer timeline{u"timeline"_s,
                                  [] {
                                      return ChartOptions{.range = TimeRange{1000, 2'000'001}};
                                  },
                                  [&](const ChartSource&, const ChartOptions& options, const std::stop_token&) {
                                      const QMutexLocker locker(&askedLock);
                                      asked = options;
                                      return blankChart({600, 100});
                                  }};
        std::atomic<const QThread*> walker = nullptr;
        const ChartOffer histogram{
            u"histogram"_s, [] { return ChartOptions{.layer = SmallRun::Relu}; },
            [&](const ChartSource& source, const ChartOptions& options, const std::stop_token& stop) {
                const StatisticsPtr& statistics = source.statistics;
                walker = QThread::currentThread();
                return histogramChart(statistics, options, stop);
            }};
        ExportDialog dialog(document, {timeline, histogram});
        dialog.show();
        QTRY_VERIFY_WITH_TIMEOUT(!widgetNamed<QLabel>(dialog, "Preview").pixmap().isNull(), 60'000);
        const auto lastAsked = [&] {
            const QMutexLocker locker(&askedLock);
            return asked;
        };
        QVERIFY(lastAsked().range == TimeRange({1000, 2'000'001}));

        QTest::keyClick(&widgetNamed<QSpinBox>(dialog, "Inference"), Qt::Key_Up);
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Theme"), Qt::Key_Down);
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Size"), Qt::Key_End);
        widgetNamed<QSpinBox>(dialog, "Width").setValue(700);
        widgetNamed<QSpinBox>(dialog, "Height").setValue(300);
        dialog.copy();
        QTRY_VERIFY_WITH_TIMEOUT(dialog.isHidden(), 60'000);
        QVERIFY(lastAsked().dark && lastAsked().inference == InferenceId(0) && !lastAsked().range);
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1400, 600));

        dialog.show();
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Chart"), Qt::Key_Down);
        QCOMPARE(widgetNamed<QComboBox>(dialog, "Layer").currentData().value<Maybe<LayerId>>(), SmallRun::Relu);
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Layer"), Qt::Key_Up);
        dialog.saveAs(m_folder.filePath(u"none/a.svg"_s));
        QTRY_VERIFY_WITH_TIMEOUT(widgetNamed<QLabel>(dialog, "Status").text().startsWith(u"Cannot write"), 60'000);
        QVERIFY(dialog.isVisible());
        dialog.saveAs(m_folder.filePath(u"a.svg"_s));
        QTRY_VERIFY_WITH_TIMEOUT(dialog.isHidden(), 60'000);
        QVERIFY(walker && walker != QThread::currentThread());
        QVERIFY(textsOfSvg(readFile(m_folder.filePath(u"a.svg"_s))).join(u' ').contains(u"Durations of body/a/conv"));
    }

    void theDialogMakesASlide()
    {
        Document document;
        showTrace(document, m_statistics->trace);
        const auto defaults = [] { return ChartOptions(); };
        ExportDialog dialog(document, {{u"layers"_s, defaults}, {u"latency"_s, defaults}});
        dialog.show();
        auto& title = widgetNamed<QLineEdit>(dialog, "Title");
        QTRY_COMPARE_WITH_TIMEOUT(title.text(), u"body/a/conv takes 74.4% of the layers' time"_s, 60'000);
        QTest::keyClick(&widgetNamed<QSpinBox>(dialog, "Inference"), Qt::Key_Up);
        QTRY_VERIFY_WITH_TIMEOUT(title.text().endsWith(u"in inference 1"), 60'000);

        QTest::keyClick(&title, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&title, u"<b>Mine</b> & %1"_s);
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Size"), Qt::Key_Down);
        for (int press = 0; press < 2; ++press)
            QTest::keyClick(&widgetNamed<QSpinBox>(dialog, "Top"), Qt::Key_Up);
        QTRY_COMPARE_WITH_TIMEOUT(widgetNamed<QLabel>(dialog, "Status").text(), u"As a bitmap: 1,920×1,080 pixels"_s,
                                  60'000);
        const QString path = m_folder.filePath(u"slide.svg"_s);
        dialog.saveAs(path);
        QTRY_VERIFY_WITH_TIMEOUT(dialog.isHidden(), 60'000);
        const QStringList texts = textsOfSvg(readFile(path));
        QVERIFY(texts.contains(u"<b>Mine</b> & %1") && texts.join(u' ').contains(u"The top 2 of 4 timed layers"));
        QCOMPARE(texts.filter(QRegularExpression(u"s · [\\d.]+%$"_s)).size(), 2);

        dialog.show();
        QTest::keyClick(&widgetNamed<QComboBox>(dialog, "Chart"), Qt::Key_Down);
        QTRY_COMPARE_WITH_TIMEOUT(title.text(), u"Inferences take from 301 µs to 571 µs"_s, 60'000);
        const QList<QPushButton*> buttons = dialog.findChildren<QPushButton*>();
        QTest::mouseClick(*std::ranges::find(buttons, u"&Copy"_s, &QPushButton::text), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(dialog.isHidden(), 60'000);
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1920, 1080));
    }

    void aTitleSaysOnlyWhatHolds()
    {
        const auto headingOf = [](auto make, Nanos conv, Nanos relu, Nanos formula,
                                  const std::function<void(Trace&)>& alter = {}) {
            SmallRun run;
            run.addInference(conv, relu, formula);
            run.addDetails();
            if (alter)
                alter(run.writer.trace());
            return make(computeStatistics(run.writer.snapshot()), ChartOptions()).heading();
        };
        QCOMPARE(headingOf(layersChart, 45, 45, 9),
                 u"body/a/conv and body/b/<b>relu</b> %1 each take 45.0% of the layers' time"_s);
        QCOMPARE(headingOf(layersChart, 33, 33, 33), u"3 layers each take 33.0% of the layers' time"_s);
        QCOMPARE(headingOf(kindsChart, 60, 30, 9), u"Convolution2d takes at least 60.0% of the layers' time"_s);
        QCOMPARE(headingOf(kindsChart, 9, 30, 60), u"Time by kind"_s);
        QCOMPARE(headingOf(layersChart, 60, 30, 9,
                           [](Trace& trace) { trace.layers[SmallRun::Relu].timing = Timing::Queueing; }),
                 u"Time by layer"_s);
        QCOMPARE(headingOf(layersChart, 60, 30, 9,
                           [](Trace& trace) { trace.networks[0].completeness = Completeness::Partial; }),
                 u"Time by layer"_s);
    }

    void aLongTitleWrapsAndAnEmptyOneTakesNoRoom()
    {
        const Chart chart = blankChart({600, 100});
        const int usual = pictureSize(chart, {}).height();
        QVERIFY(pictureSize(chart, {.title = QString()}).height() < usual);
        QVERIFY(pictureSize(chart, {.title = u"word "_s.repeated(20)}).height() > usual);
        QVERIFY(pictureSize(chart, {.title = u"w"_s.repeated(60)}).height() > usual);
    }

    void namesStayApartInAnyRoom()
    {
        const QStringList names{u"Conv2D 17"_s, u"Conv2D 9 + ReLU"_s, u"aaaaaaaaaaaaXaaaaaaaaaaaa"_s,
                                u"aaaaaaaaaaaaYaaaaaaaaaaaa"_s};
        const QFontMetrics metrics{QFont()};
        for (int width = 30; width < 300; width += 10) {
            QStringList fitted = fittedNames(names, metrics, width);
            QVERIFY2(fitted.removeDuplicates() == 0 && fitted[0].endsWith(u"17"), qPrintable(fitted.join(u'|')));
            QVERIFY(std::ranges::all_of(
                fitted, [&](const QString& name) { return metrics.horizontalAdvance(name) <= width + 1; }));
        }
    }

    void aBodyWithoutWidgetsIsPaintedInTheBackground()
    {
        Document document;
        std::atomic<QThread*> painterThread = nullptr;
        const ChartMaker make = [&](const ChartSource&, const ChartOptions&, const std::stop_token&) {
            return Chart{.legend = {{Qt::red, u"An entry"_s}},
                         .bodySize = {300, 200},
                         .paintBody =
                             [&](QCPPainter&, QSize, bool) {
                                 painterThread = QThread::currentThread();
                                 return std::vector<ChartTarget>();
                             },
                         .paintsOnAnyThread = true};
        };
        ExportDialog dialog(document, {{u"graph"_s, [] { return ChartOptions(); }, make}});
        dialog.show();
        const QString path = m_folder.filePath(u"background.svg"_s);
        dialog.saveAs(path);
        QTRY_VERIFY_WITH_TIMEOUT(dialog.isHidden(), 60'000);
        QVERIFY(painterThread && painterThread != QThread::currentThread());
        QVERIFY(textsOfSvg(readFile(path)).contains(u"An entry"));
    }

    void cancellingStopsTheWalkAndSparesTheOldFile()
    {
        Document document;
        std::atomic<int> begun = 0;
        std::atomic<int> stopped = 0;
        const auto endless = [&](const ChartSource&, const ChartOptions&, const std::stop_token& stop) {
            ++begun;
            while (!stop.stop_requested())
                QThread::msleep(1);
            ++stopped;
            return blankChart({600, 100});
        };
        const QString path = m_folder.filePath(u"kept.svg"_s);
        writeFile(path, "old");
        ExportDialog dialog(document, {{u"histogram"_s, [] { return ChartOptions(); }, endless}});
        dialog.show();
        dialog.saveAs(path);
        QTRY_COMPARE_WITH_TIMEOUT(begun.load(), 1, 60'000);
        dialog.reject();
        // While the dialog lives, since its end stops the walk in any case.
        QTRY_COMPARE_WITH_TIMEOUT(stopped.load(), 1, 20'000);
        QTest::qWait(100);
        QCOMPARE(readFile(path), "old");
    }

    void theFormHasTheControlsOfTheChart()
    {
        QStringList forms;
        for (const ChartKind& chart : chartTable()) {
            ChartOptionsForm form;
            form.load(m_statistics->trace, chart, {});
            QString controls = chart.name;
            for (const char* name : {"Inference", "Layer", "From", "Top"}) {
                if (!widgetNamed<QWidget>(form, name).isHidden())
                    controls += u' ' + QString::fromLatin1(name);
            }
            forms << controls;
        }
        for (const char* form :
             {"timeline Inference From", "graph", "layers Inference Top", "kinds Top", "inferences From",
              "histogram Layer", "counters Inference From", "changes Top", "trend"})
            QVERIFY2(forms.contains(QLatin1StringView(form)), form);
    }
};

NNSCOPE_SUITE(TestChartExport)
#include "tst_chartexport.moc"
