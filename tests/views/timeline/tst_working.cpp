// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/support/suite.h"
#include "tests/views/timeline/timelinerig.h"
#include "views/export/charttable.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>
#include <QToolButton>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

/// Pinning, hiding, selecting several layers, menus and notes.
class TestWorking : public QObject {
    Q_OBJECT

    static constexpr Nanos Origin = TinyRun::Origin;
    static constexpr RowKey Executions{RowKind::Executions, 0};
    static constexpr RowKey Conv{RowKind::Layer, TinyRun::Conv};
    static constexpr RowKey Relu{RowKind::Layer, TinyRun::Relu};

    std::optional<QTemporaryDir> m_folder;

    QString copyOfRun() const
    {
        const QString path = m_folder->filePath(u"run.bin"_s);
        writeFile(path, readFile(dataPath("residual.23.08.bin")));
        return path;
    }

    static QPoint nameOf(const TimelineRig& rig, const RowKey& row)
    {
        return {70, qRound(rig.scene().rectOf(rig.row(row)).top()) + 8};
    }

    static void typeNote(TimelineRig& rig, const QString& text)
    {
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog);
        auto* field = dialog->findChild<QLineEdit*>();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        rig.refocus();
    }

    static Chart exported(TimelineRig& rig)
    {
        const ChartOffer offer = rig.view.charts().front();
        return makerOf(offer)({rig.document.statistics()}, offer.currentOptions(), {});
    }

private slots:
    void init() { m_folder.emplace(); }

    void aPinnedRowStaysOnTop()
    {
        TimelineRig rig(loadTrace(SsdSample));
        rig.press(Qt::Key_2);
        const RowKey layer = rig.scene().rows.all()[8];
        const QStringList before = rig.labels();
        rig.choose(rig.openMenu(nameOf(rig, layer)), u"Pin");
        QVERIFY(RowKey(rig.scene().rows.all().front()) == layer);
        QCOMPARE(rig.labels().size(), before.size());

        const QRect top(0, 0, rig.plot->width(), qRound(rig.scene().rectOf(rig.row(layer)).bottom()) - 1);
        const QImage unscrolled = rig.plot->grab(top).toImage();
        rig.wheel({40, 200}, {0, -1234});
        QVERIFY(rig.scene().scroll > 500);
        QCOMPARE(rig.plot->grab(top).toImage(), unscrolled);
        QVERIFY(RowKey(*rig.scene().hitAt(nameOf(rig, layer)).row) == layer);

        rig.press(Qt::Key_1);
        QVERIFY(RowKey(rig.scene().rows.all().front()) == layer);
        rig.press(Qt::Key_2);
        rig.press(Qt::Key_K);
        QCOMPARE(rig.labels(), before);
    }

    void hiddenRowsComeBack()
    {
        TimelineRig rig(TinyRun(3).trace());
        const QStringList before = rig.labels();
        rig.choose(rig.openMenu(nameOf(rig, {RowKind::Inferences, 0})), u"Hide This Row");
        QVERIFY(!rig.scene().rows.find({RowKind::Inferences, 0}));
        rig.press(Qt::Key_2);
        rig.click(nameOf(rig, Conv));
        rig.press(Qt::Key_H);
        QVERIFY(!rig.scene().rows.find(Conv));
        QVERIFY(exported(rig).subtitle.contains(u"2 rows are hidden"));

        QCOMPARE(rig.button(u"Rows"_s)->text().trimmed(), u"Rows: 2 hidden"_s);
        rig.chooseFrom(u"Rows"_s, {u"Hidden Rows"_s, u"<b>conv</b> %1"_s});
        QVERIFY(rig.scene().rows.find(Conv) && rig.view.rowChoices().hidden.size() == 1);

        rig.choose(rig.openMenu(nameOf(rig, {RowKind::Network, 0})), u"Hide This Group");
        QVERIFY(!rig.scene().rows.find(Conv));
        rig.press(Qt::Key_1);
        QTest::keyClick(rig.plot, Qt::Key_H, Qt::ShiftModifier);
        QCOMPARE(rig.labels(), before);
    }

    void controlClickSelectsSeveralLayers()
    {
        TimelineRig rig(TinyRun(3).trace());
        const Selection& selection = rig.document.selection();
        rig.click(rig.pointAt(Executions, Origin + 150'000));
        QTest::mouseClick(rig.plot, Qt::LeftButton, Qt::ControlModifier, rig.pointAt(Executions, Origin + 370'000));
        QCOMPARE(selection.layers(), (std::vector<LayerId>{TinyRun::Conv, TinyRun::Relu}));
        const int bottom = qRound(rig.scene().laneRect(rig.row(Executions), 0).bottom()) - 2;
        for (const Nanos time : {150'000, 370'000})
            QCOMPARE(rig.colorAt({rig.pointAt(Executions, Origin + time).x(), bottom}), Theme::current().accent);

        rig.choose(rig.openMenu(rig.pointAt(Executions, Origin + 150'000)), u"Pin or Unpin");
        QCOMPARE(rig.view.rowChoices().pinned, (std::vector{Conv, Relu}));
        rig.choose(rig.openMenu(nameOf(rig, Conv)), u"Zoom To");
        QCOMPARE(rig.view.visibleRange().length(), withMargin({0, 400'000}).length());

        QTest::mouseClick(rig.plot, Qt::LeftButton, Qt::ControlModifier, nameOf(rig, Conv));
        QCOMPARE(selection.layers(), std::vector<LayerId>{TinyRun::Relu});
    }

    void aSpanHasAMenu()
    {
        TimelineRig rig(TinyRun(3).trace());
        const QSignalSpy requests(&rig.document.selection(), &Selection::requested);
        const auto choose = [&](QStringView entry) {
            rig.choose(rig.openMenu(rig.pointAt(Executions, Origin + 1'150'000)), entry);
        };
        choose(u"Copy Name");
        QCOMPARE(rig.selected().execution, ExecutionId(4));
        QCOMPARE(QGuiApplication::clipboard()->text(), u"<b>conv</b> %1"_s);
        choose(u"Copy Details");
        QVERIFY(QGuiApplication::clipboard()->text().contains(u"End: 1.320 000 ms"));

        for (const auto& [entry, request] : {std::pair(u"Show in"_s, Request::Show), {u"Export"_s, Request::Export}}) {
            choose(entry);
            QVERIFY(requests.last().first().value<Request>() == request);
        }
        QCOMPARE(rig.view.visibleRange(), rig.document.trace().extent);
        choose(u"Zoom To");
        QCOMPARE(rig.view.visibleRange(), withMargin(rig.document.trace().executions[4].span()));
        choose(u"Pin This Row");
        QCOMPARE(rig.labels().first(), u"Layers"_s);

        // As another view's menu asks.
        rig.document.selection().select(Selected::ofLayer(rig.document.trace(), TinyRun::Relu), this);
        emit rig.document.selection().requested(Request::Show, this);
        QCOMPARE(rig.view.visibleRange(), withMargin(rig.document.trace().executions[5].span()));
    }

    void notesAreAddedEditedAndDeleted()
    {
        const QString path = copyOfRun();
        TimelineRig rig(readInputs({path}));
        const auto stored = [&] { return readInputs({path})->notes; };
        QVERIFY(!rig.labels().contains(u"Notes"));

        const Nanos moment = rig.scene().scale.timeAt(200);
        rig.choose(rig.openMenu({200, 10}), u"Add a Note at This Moment");
        typeNote(rig, u"<i>fan</i> & %1"_s);
        rig.drag({500, 10}, {700, 10});
        const TimeRange range = *rig.document.selection().measuredRange();
        rig.press(Qt::Key_T);
        typeNote(rig, u"throttled"_s);
        QCOMPARE(rig.labels().first(), u"Notes"_s);
        QCOMPARE(stored(), rig.document.trace().notes);
        QCOMPARE(stored().size(), 2U);
        QCOMPARE(stored()[0].span, (TimeRange{moment, moment}));
        QCOMPARE(stored()[1].span, range);
        QVERIFY(exported(rig).subtitle.contains(u"“<i>fan</i> & %1”"));
        QVERIFY(rig.document.whyPartial().isEmpty());

        // Its text is part of it.
        QTest::mouseDClick(rig.plot, Qt::LeftButton, {}, rig.pointAt({RowKind::Notes}, moment) + QPoint(40, 4));
        typeNote(rig, u"fan on"_s);
        QCOMPARE(stored()[0].text, u"fan on"_s);
        rig.press(Qt::Key_Delete);
        QCOMPARE(stored().size(), 1U);

        // Other figures, from the snapshot that had no notes.
        rig.document.setCoverage({.warmUp = 0});
        waitForFigures(rig.document);
        QCOMPARE(rig.document.trace().notes, stored());
        rig.choose(rig.openMenu(rig.pointAt({RowKind::Notes}, middleOf(range))), u"Delete Note");
        QVERIFY(stored().empty() && !rig.labels().contains(u"Notes"));
    }

    void aNoteThatCannotBeWrittenIsToldAndKept()
    {
        const QString path = copyOfRun();
        TimelineRig rig(readInputs({path}));
        QVERIFY(QDir().mkdir(path + u".nnscope"_s));
        rig.press(Qt::Key_T);
        typeNote(rig, u"precious"_s);
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        QVERIFY(box && box->text().contains(u"not saved") && box->text().contains(u"run.bin.nnscope"));
        const Note kept = rig.document.trace().notes.at(0);
        QVERIFY(
            rig.scene().describe(rig.pointAt({RowKind::Notes}, kept.span.begin)).startsWith(u"(not saved) precious"));

        QVERIFY(QDir().rmdir(path + u".nnscope"_s));
        QTest::mouseClick(box->button(QMessageBox::Retry), Qt::LeftButton);
        QCOMPARE(readInputs({path})->notes.at(0).text, u"precious"_s);
        QVERIFY(rig.document.trace().notes.at(0).isStored);
    }
};

NNSCOPE_SUITE(TestWorking)
#include "tst_working.moc"
