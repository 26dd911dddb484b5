// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "tests/views/panels/smallrun.h"
#include "views/charts/durationcharts.h"
#include "views/charts/durationplot.h"
#include "views/charts/layercharts.h"
#include "views/export/chartoptionsform.h"
#include "views/export/chartwriter.h"
#include "views/export/exportdialog.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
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
        widgetNamed<QCheckBox>(dialog, "Natural size").setChecked(false);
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
        QVERIFY(texts.contains(u"Durations of body/b/<b>relu</b> %1") && texts.contains(u"Duration (µs)"));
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
        QTest::keyClick(&widgetNamed<QCheckBox>(dialog, "Natural size"), Qt::Key_Space);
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
        QVERIFY(textsOfSvg(readFile(m_folder.filePath(u"a.svg"_s))).contains(u"Durations of body/a/conv"));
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
            for (const char* name : {"Inference", "Layer", "From"}) {
                if (!widgetNamed<QWidget>(form, name).isHidden())
                    controls += u' ' + QString::fromLatin1(name);
            }
            forms << controls;
        }
        for (const char* form : {"timeline Inference From", "graph", "layers Inference", "kinds", "inferences From",
                                 "histogram Layer", "counters Inference From", "changes", "trend"})
            QVERIFY2(forms.contains(QLatin1StringView(form)), form);
    }
};

NNSCOPE_SUITE(TestChartExport)
#include "tst_chartexport.moc"
