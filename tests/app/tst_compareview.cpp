// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/tablemodel.h"
#include "model/text/format.h"
#include "tests/support/fixtures.h"
#include "tests/support/noisyruns.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "views/charts/changestyle.h"
#include "views/charts/chartcanvas.h"
#include "views/compare/changestable.h"
#include "views/compare/compareview.h"
#include "views/compare/sidespanel.h"
#include "views/export/charttable.h"
#include "views/export/chartwriter.h"
#include "views/graph/graphview.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

namespace {

struct ShownComparison {
    ShownComparison(const char* before, const char* after)
        : ShownComparison({loadTrace(before), QString::fromUtf8(before)}, {loadTrace(after), QString::fromUtf8(after)})
    {
    }

    explicit ShownComparison(const QString& folders)
        : ShownComparison(readSide(folders + u"/before"_s, {}), readSide(folders + u"/after"_s, {}))
    {
    }

    ShownComparison(const Side& before, const Side& after)
        : view(before, after)
        , tester(view.findChild<TableModel*>())
        , table(*view.findChild<ChangesTable*>()->findChild<QTreeView*>())
    {
        view.resize(1280, 640);
        view.show();
        settle();
    }

    void settle()
    {
        const auto isReady = [this] { return !view.isBusy() && !view.findChild<GraphView*>()->isLayingOut(); };
        QVERIFY(QTest::qWaitFor(isReady, 120'000));
        // A picture that has just been shown has no size until its splitter has laid it out.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        view.grab();
    }

    bool says(QStringView part) const
    {
        return std::ranges::any_of(view.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(part);
        });
    }

    QString currentRow() const { return table.currentIndex().siblingAtColumn(0).data().toString(); }

    QString selectedLayer()
    {
        const Maybe<LayerId> layer = view.document().selection().current().layer;
        return !layer ? QString() : view.document().trace().layers[*layer].displayName;
    }

    void clickRow(int row)
    {
        const QModelIndex index = table.model()->index(row, 0);
        table.scrollTo(index);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(index).center());
    }

    CompareView view;
    QAbstractItemModelTester tester;
    QTreeView& table;
};

} // namespace

class TestCompareView : public QObject {
    Q_OBJECT

private slots:
    void itsPartsAreLinked()
    {
        ShownComparison shown("residual.23.08.bin", "residual-slower.23.08.bin");
        QVERIFY(shown.view.minimumSizeHint().width() <= 1280 && shown.view.minimumSizeHint().height() <= 600);
        auto* largest = &widgetNamed<ChartCanvas>(shown.view, "Largest changes");
        auto* inferences = &widgetNamed<ChartCanvas>(shown.view, "Median inferences");

        shown.clickRow(0);
        QCOMPARE(shown.selectedLayer(), u"block1/conv_a"_s);
        shown.view.grab();
        QVERIFY(largest->isSelected(largest->targets().front()));
        QCOMPARE(std::ranges::count_if(inferences->targets(), std::bind_front(&ChartCanvas::isSelected, inferences)),
                 2);

        const std::vector<LayerChange>& layers = shown.view.pair()->comparison.layers;
        QTest::keyClick(&shown.table, Qt::Key_Down);
        QCOMPARE(shown.selectedLayer(), layers[1].name);
        QTest::mouseClick(largest, Qt::LeftButton, {}, largest->targets().at(2).area.center().toPoint());
        QCOMPARE(shown.currentRow(), layers[2].name);
        QTest::keyClick(largest, Qt::Key_Up);
        QCOMPARE(shown.selectedLayer(), layers[1].name);

        const auto span = std::ranges::find(inferences->targets(), std::vector<Index>{0}, &ChartTarget::changes);
        QTest::mouseClick(inferences, Qt::LeftButton, {}, span->area.center().toPoint());
        QCOMPARE(shown.currentRow(), u"block1/conv_a"_s);

        Document& document = shown.view.document();
        document.selection().select(Selected::ofLayer(document.trace(), layerNamed(document.trace(), "block2/add")));
        QCOMPARE(shown.currentRow(), u"block2/add"_s);
    }

    void theHeaderSaysOnceWhatRan()
    {
        const auto wordsOf = [](const ShownComparison& shown) {
            QString words;
            for (const QLabel* label : shown.view.findChildren<QLabel*>())
                words += label->isVisible() ? label->text() + u'\n' : QString();
            return words;
        };
        const QString native = wordsOf({"residual.23.08.bin", "residual-slower.23.08.bin"});
        QCOMPARE(native.count(u"Each run: Arm NN 23.08 on CpuRef, 29 of 30 inferences (1 warm-up left out)."), 1);
        QVERIFY(!native.contains(u"emulation"));
        QCOMPARE(
            wordsOf({"blazeface-neon.23.08-aarch64.bin", "blazeface-neon.23.08-aarch64.bin"}).count(u"under emulation"),
            1);
    }

    void aRowOpensBothSides()
    {
        ShownComparison shown("blazeface-neon.23.08-aarch64.json", "blazeface-neon.23.08-aarch64.json");
        const SidesPanel& sides = *shown.view.findChild<SidesPanel*>();
        QVERIFY(sides.toPlainText().startsWith(u"Choose a row"));
        const ComparedPair& pair = *shown.view.pair();
        const auto conv = std::ranges::find(pair.comparison.layers, u"Conv2D 17"_s, &LayerChange::label);
        shown.clickRow(static_cast<int>(conv - pair.comparison.layers.begin()));
        const LayerId layer = conv->layers.after.front();
        const QString text = sides.toPlainText();
        const QString rate = formatAmount(*pair.after->efficiency[layer].rate, "").trimmed();
        QVERIFY2(text.contains(u"MAC/s\n%1\n%1"_s.arg(rate)), qPrintable(text));
        const std::vector<Nanos>& kernels = pair.after->layers[layer].kernels;
        const auto longest = std::ranges::max_element(kernels);
        QVERIFY2(text.contains(u"%1\n%2\n%2"_s.arg(
                     pair.after->trace->layers[layer].details.kernels[longest - kernels.begin()].name,
                     formatDuration(*longest))),
                 qPrintable(text));

        QTest::keyClick(&shown.table, Qt::Key_Down);
        QVERIFY(sides.toPlainText().contains(u"Layer\n%1\n%1"_s.arg(shown.currentRow())));
    }

    void whatOneSideLacksIsNotZero()
    {
        ShownComparison shown("blazeface-neon.23.08-aarch64.bin", "blazeface-neon.23.08-aarch64.json");
        const ComparedPair& pair = *shown.view.pair();
        const BothSides both =
            bothSidesOf(pair, *std::ranges::find(pair.comparison.layers, u"Conv2D 17"_s, &LayerChange::label));
        QVERIFY(!both.kernels.rows.empty());
        for (const TableRow& row : both.kernels.rows)
            QVERIFY(!row.cells[1].isKnown() && row.cells[2].number > 0);
        QCOMPARE(both.notes, QStringList(u"The run before has no times of kernels here."_s));
    }

    void changeSortsWithItsSign()
    {
        ShownComparison shown("residual-slower.23.08.bin", "residual.23.08.bin");
        const QAbstractItemModel& model = *shown.table.model();
        const auto rowOfLargest = [&] {
            return model.match(model.index(0, 0), Qt::DisplayRole, u"block1/conv_a"_s, 1, Qt::MatchExactly)
                .first()
                .row();
        };
        QCOMPARE(rowOfLargest(), 0);
        QHeaderView& header = *shown.table.header();
        const int change = shown.view.findChild<TableModel*>()->table().columnOf("change");
        for (const int row : {model.rowCount() - 1, 0, 0}) {
            QTest::mouseClick(
                header.viewport(), Qt::LeftButton, {},
                {header.sectionViewportPosition(change) + header.sectionSize(change) / 2, header.height() / 2});
            QCOMPARE(rowOfLargest(), row);
        }
        QCOMPARE(header.sortIndicatorSection(), -1);
    }

    void theGraphIsColouredByChange()
    {
        ShownComparison shown("residual.23.08.bin", "residual-slower.23.08.bin");
        const GraphOverlay overlay = changeOverlay(*shown.view.pair(), Theme::light());
        const Trace& trace = shown.view.document().trace();
        const LayerId slower = layerNamed(trace, "block1/conv_a");
        const LayerId same = layerNamed(trace, "block1/conv_b");
        QCOMPARE(overlay.ofLayer(slower).color, Theme::light().slower);
        QCOMPARE(overlay.ofLayer(same).color, Theme::light().neutral);

        // A folded box does not pass off the percentage of one of its layers as its own.
        const GraphOverlay::Mark folded = overlay.ofGroup(std::vector{slower, same});
        QCOMPARE(folded.color, Theme::light().slower);
        QCOMPARE(folded.caption, u"1 slower: "_s + overlay.ofLayer(slower).caption.section(u" ("_s, 0, 0));
        QCOMPARE(overlay.ofGroup(std::vector{same}).caption, QString());
    }

    void swappingTurnsAddedIntoRemoved()
    {
        ShownComparison shown("residual.20.08.bin", "residual.23.08.bin");
        QTest::keyClick(shown.view.findChild<ChangesTable*>()->findChild<QCheckBox*>(), Qt::Key_Space);
        const QAbstractItemModel& model = *shown.table.model();
        const auto rowsWith = [&](const QString& status) {
            return model.match(model.index(0, 1), Qt::DisplayRole, status, -1);
        };
        QCOMPARE(rowsWith(u"added"_s).size(), 6);
        QCOMPARE(rowsWith(u"same"_s).size(), 0);

        QTest::mouseClick(&widgetNamed<QPushButton>(shown.view, "Swap the runs"), Qt::LeftButton);
        shown.settle();
        QCOMPARE(shown.view.windowTitle(), u"residual.23.08.bin → residual.20.08.bin"_s);
        QCOMPARE(rowsWith(u"removed"_s).size(), 6);
        shown.clickRow(rowsWith(u"removed"_s).first().row());
        QVERIFY(shown.currentRow().endsWith(u"/weights"));
        QCOMPARE(shown.selectedLayer(), u""_s);
    }

    void networksAndWarmUpCanBeChosen()
    {
        ShownComparison shown("three-threads.23.08.bin", "three-threads.23.08.bin");
        QTest::keyClick(&widgetNamed<QComboBox>(shown.view, "Network after"), Qt::Key_Down);
        shown.settle();
        QCOMPARE(shown.view.pair()->comparison.networks, (NetworkMatch{NetworkId(1), NetworkId(1)}));
        QTest::keyClick(&widgetNamed<QComboBox>(shown.view, "Network before"), Qt::Key_Down);
        shown.settle();
        QCOMPARE(shown.view.pair()->comparison.networks, (NetworkMatch{NetworkId(2), NetworkId(1)}));

        const std::int64_t covered = shown.view.pair()->comparison.before.count;
        QTest::keyClick(shown.view.findChild<QSpinBox*>(), Qt::Key_Up);
        shown.settle();
        QCOMPARE(shown.view.pair()->comparison.networks, (NetworkMatch{NetworkId(2), NetworkId(1)}));
        QCOMPARE(shown.view.pair()->comparison.before.count, covered + 1);
    }

    void eachModelOfAFolderIsShownAndTheWorstFirst()
    {
        ShownComparison shown(noisyFolder("two-models"));
        QVERIFY(shown.says(u"Verdict on all: slower. segmenter") && shown.says(u"1.06 ms → 2.11 ms"));
        QCOMPARE(shown.view.document().trace().layers.size(), 6U);
        QTest::keyClick(&widgetNamed<QComboBox>(shown.view, "Runs of one model"), Qt::Key_Up);
        shown.settle();
        QVERIFY(shown.says(u"Verdict on all: slower") && shown.says(u"Verdict: same"));
        QCOMPARE(shown.view.document().trace().layers.size(), 4U);
    }

    void foldersGiveWhatTheCommandGives()
    {
        QVERIFY(ShownComparison(noisyFolder("nested")).says(u"5 runs with 25 inferences"));
        QVERIFY(ShownComparison(noisyFolder("inserted")).says(u"1 added, 10 same"));
        QVERIFY(ShownComparison(noisyFolder("one-run")).says(u"%), which may be noise"));
    }

    void aNetworkOnOneSideIsNotPassedOver()
    {
        ShownComparison shown("cases/replaced-network-before.bin", "cases/replaced-network-after.bin");
        QVERIFY(shown.says(u"takes 2.90 ms, in place of 419 µs"));
        QVERIFY(shown.says(u"No layer in common") && shown.says(u"Verdict: slower"));
        for (const auto& [key, text] :
             {std::pair(Qt::Key_Down, u"6 same"_s), {Qt::Key_Up, u"Only in the run after"_s}}) {
            QTest::keyClick(&widgetNamed<QComboBox>(shown.view, "Network after"), key);
            shown.settle();
            QVERIFY2(shown.says(text), qPrintable(text));
        }
    }

    void everyChartExports()
    {
        ShownComparison shown("residual.23.08.bin", "residual-slower.23.08.bin");
        const QTemporaryDir folder;
        const std::vector<ChartOffer> offers = shown.view.charts();
        QCOMPARE(offers.size(), 3U);
        for (const ChartOffer& offer : offers) {
            const ChartOptions options = offer.currentOptions();
            const Chart chart = makerOf(offer)({shown.view.document().statistics()}, options, {});
            writeChart(chart, options, folder.filePath(u"chart.svg"_s));
            const QByteArray svg = readFile(folder.filePath(u"chart.svg"_s));
            QVERIFY2(svg.contains("conv_a") && svg.contains("slower"), qPrintable(offer.name));
            QVERIFY(svg.contains(options.theme().slower.name().toLatin1()));
        }
    }

    void aModelTurnsLayersIntoOperators()
    {
        ShownComparison shown("small-int8.23.08.json", "small-int8.23.08.bin");
        auto* difference = &widgetNamed<ChartCanvas>(shown.view, "Difference by kind");
        shown.view.addModel(dataPath("models/partitions.tflite"));
        shown.settle();
        QVERIFY(shown.says(u"is not the model that ran") && !difference->isVisible());

        shown.view.addModel(dataPath("small-int8.tflite"));
        shown.settle();
        QVERIFY(!shown.says(u"is not the model that ran") && shown.says(u"By operator"));
        QVERIFY(shown.view.minimumSizeHint().width() <= 1280 && shown.view.minimumSizeHint().height() <= 640);
        QTRY_VERIFY_WITH_TIMEOUT(!difference->targets().empty(), 120'000);
        const ChartTarget area = difference->targets().front();
        QTest::mouseClick(difference, Qt::LeftButton, {}, area.area.center().toPoint());
        const LayerChange& row = shown.view.pair()->comparison.layers[area.changes.front()];
        QCOMPARE(shown.currentRow(), row.label);
        QCOMPARE(shown.view.document().selection().layers().size(), row.layers.after.size());
        QVERIFY(shown.view.charts().front().name == u"difference"_s);
    }

    void copiedNamesStayText()
    {
        ShownComparison shown("odd-names.23.08.bin", "odd-names.23.08.bin");
        const std::vector<LayerChange>& rows = shown.view.pair()->comparison.layers;
        const auto bold = std::ranges::find_if(rows, [](const LayerChange& row) { return row.label.contains(u"<b>"); });
        shown.clickRow(static_cast<int>(bold - rows.begin()));
        QVERIFY(shown.view.findChild<SidesPanel*>()->toPlainText().contains(bold->label));
        shown.table.selectAll();
        shown.table.actions().first()->trigger();
        const QString text = QGuiApplication::clipboard()->text();
        QCOMPARE(text.count(u'\n'), 11);
        QVERIFY(text.contains(u"\n'=SUM(A1:A9)\tsame\t"));
    }

    void saysWhyThereIsNothingToCompare()
    {
        ShownComparison shown("timeline-off.23.08.bin", "residual.23.08.bin");
        QVERIFY(!shown.view.pair());
        QVERIFY(shown.says(u"timeline-off.23.08.bin has no complete inference"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, makerOf(shown.view.charts().front())({}, {}, {}));
    }
};

NNSCOPE_SUITE(TestCompareView)
#include "tst_compareview.moc"
