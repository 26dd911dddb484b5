// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"
#include "app/window/workspace.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/menus.h"
#include "tests/support/suite.h"
#include "tests/support/widgets.h"
#include "views/export/exportdialog.h"
#include "views/timeline/timelineplot.h"
#include "views/timeline/timelineview.h"

#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenu>
#include <QSettings>
#include <QTest>
#include <QToolBar>
#include <QToolButton>
#include <QTreeView>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestWorkspace : public WindowTest {
    Q_OBJECT

    void openThreeNetworks(QSize size = {1366, 740})
    {
        m_window->resize(size);
        m_window->openFiles({dataPath("three-threads.23.08.bin")});
        QVERIFY(waitForExecutions(930));
        QCoreApplication::processEvents();
    }

    Workspace& workspace() const { return m_window->currentTrace()->workspace(); }
    QDockWidget& dock(const QString& name) const { return *workspace().findChild<QDockWidget*>(name); }

    QString viewsOnScreen() const
    {
        QCoreApplication::processEvents();
        QStringList names;
        if (workspace().timeline().isVisible())
            names << u"Timeline"_s;
        for (const QDockWidget* each : workspace().findChildren<QDockWidget*>()) {
            if (each->widget()->isEnabled() && each->isVisible() && workspace().rect().intersects(each->geometry()))
                names << each->objectName();
        }
        names.sort();
        return names.join(u'|');
    }

    /// Right-clicks the row of the view that has the focus, and chooses the entry.
    static void chooseFromMenuOfRow(int row, const QString& entry)
    {
        auto* view = qobject_cast<QTreeView*>(QApplication::focusWidget());
        QVERIFY(view);
        QTRY_VERIFY_WITH_TIMEOUT(view->model()->rowCount() > row, Patience);
        const QPoint place = view->visualRect(view->model()->index(row, 0)).center();
        QTest::mouseClick(view->viewport(), Qt::RightButton, {}, place);
        QContextMenuEvent event(QContextMenuEvent::Mouse, place, view->viewport()->mapToGlobal(place));
        QApplication::sendEvent(view->viewport(), &event);
        chooseEntry(qobject_cast<QMenu*>(QApplication::activePopupWidget()), entry);
    }

    void typeName(const QString& name)
    {
        auto* dialog = m_window->findChild<QInputDialog*>();
        QVERIFY(dialog);
        auto* edit = dialog->findChild<QLineEdit*>();
        QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(edit, name);
        QTest::keyClick(edit, Qt::Key_Return);
        QVERIFY(waitForExecutions(930));
    }

private slots:
    void theTimelineHasRoomBesideTheGraph()
    {
        for (const QSize size : {QSize(1366, 740), QSize(1600, 960)}) {
            QSettings().clear();
            startWindow();
            openThreeNetworks(size);
            QCOMPARE(m_window->size(), size);
            QCOMPARE(viewsOnScreen(), u"Graph|Inspector|Layers|Timeline"_s);
            const QRect timeline = workspace().timeline().geometry();
            const QRect graph = dock(u"Graph"_s).geometry();
            QVERIFY2(timeline.width() >= 860, qPrintable(QString::number(timeline.width())));
            QVERIFY(workspace().timeline().findChild<TimelinePlot*>()->scene().scale.width >= 700);
            QVERIFY(graph.width() >= 330 && graph.right() < timeline.left() && graph.top() == timeline.top());
            m_window.reset();
        }
    }

    void oneKeyEnlargesAViewAndRestoresIt()
    {
        openThreeNetworks();
        const QRect before = workspace().timeline().geometry();
        const std::pair<const char*, const char*> views[]{
            {"Ctrl+1", "Timeline"}, {"Ctrl+2", "Graph"}, {"Ctrl+3", "Inspector"}, {"Ctrl+4", "Layers"}};
        for (const auto& [keys, name] : views) {
            press(keys);
            const QWidget* focus = QApplication::focusWidget();
            press("F11");
            QCOMPARE(viewsOnScreen(), QString::fromLatin1(name));
            QVERIFY(focus->width() > 1200 && focus->height() > 450);
            press("F11");
            QCOMPARE(viewsOnScreen(), u"Graph|Inspector|Layers|Timeline"_s);
            QCOMPARE(workspace().timeline().geometry(), before);
            QCOMPARE(QApplication::focusWidget(), focus);
        }

        press("F11");
        press("Ctrl+8");
        QCOMPARE(viewsOnScreen(), u"Charts"_s);
        press("Ctrl+2");
        QCOMPARE(viewsOnScreen(), u"Charts|Graph|Inspector|Timeline"_s);

        press("F11");
        m_window->close();
        startWindow();
        openThreeNetworks();
        QCOMPARE(viewsOnScreen(), u"Charts|Graph|Inspector|Timeline"_s);
    }

    void aReleasedLayoutOpensAndGainsTheCharts()
    {
        // It has the Inspector closed, and in front the Findings, of which this run has none.
        const QSettings released(dataPath("0.1.0/nnscope.conf"), QSettings::IniFormat);
        QSettings().setValue("view/docks", released.value("view/docks"));
        startWindow();
        openThreeNetworks();
        QCOMPARE(workspace().dockWidgetArea(&dock(u"Inspector"_s)), Qt::RightDockWidgetArea);
        QCOMPARE(viewsOnScreen(), u"Graph|Layers|Timeline"_s);
        press("Ctrl+8");
        QCOMPARE(viewsOnScreen(), u"Charts|Graph|Timeline"_s);
        QVERIFY(workspace().tabifiedDockWidgets(&dock(u"Layers"_s)).contains(&dock(u"Charts"_s)));
    }

    void aClickOnATabChoosesWhatIsEnlarged()
    {
        openThreeNetworks();
        for (QTabBar* tabs : workspace().findChildren<QTabBar*>()) {
            if (tabs->isVisible() && tabs->tabText(1) == u"Structure")
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
        }
        QTRY_VERIFY_WITH_TIMEOUT(dock(u"Structure"_s).isAncestorOf(QApplication::focusWidget()), Patience);
        QTest::mouseClick(&widgetNamed<QToolButton>(workspace(), "Enlarge the view"), Qt::LeftButton);
        QCOMPARE(viewsOnScreen(), u"Structure"_s);
    }

    void aNetworkKeepsTheNameThatItIsGiven()
    {
        openThreeNetworks();
        press("F2");
        typeName(u"<b>Eyes & ears"_s);
        QCOMPARE(trace().networks[0].label, u"<b>Eyes & ears"_s);
        m_window->close();

        startWindow();
        openThreeNetworks();
        press("Ctrl+5");
        const auto* tree = qobject_cast<QTreeView*>(QApplication::focusWidget());
        QCOMPARE(tree->model()->index(0, 0).data().toString(), u"<b>Eyes & ears"_s);
        chooseFromMenuOfRow(2, u"Rename Network…"_s);
        typeName(u"Third"_s);
        QCOMPARE(tree->model()->index(2, 0).data().toString(), u"Third"_s);
    }

    void theMenuOfARowCopiesShowsAndExports()
    {
        openThreeNetworks();
        press("Ctrl+4");
        const QPointer<QWidget> table = QApplication::focusWidget();
        const auto choose = [&](const QString& entry) {
            m_window->activateWindow();
            table->setFocus();
            QTRY_VERIFY_WITH_TIMEOUT(table->hasFocus(), Patience);
            chooseFromMenuOfRow(1, entry);
        };
        press("F11");
        choose(u"Copy Name"_s);
        const Maybe<LayerId> layer = m_window->currentTrace()->document().selection().current().layer;
        QVERIFY(layer.hasValue());
        QCOMPARE(QGuiApplication::clipboard()->text(), trace().layers[*layer].displayName);
        choose(u"Show in the Other Views"_s);
        QCOMPARE(viewsOnScreen(), u"Graph|Inspector|Layers|Timeline"_s);
        choose(u"Export Chart…"_s);
        QTRY_VERIFY_WITH_TIMEOUT(m_window->findChild<ExportDialog*>(), Patience);
        QCOMPARE(widgetNamed<QComboBox>(*m_window->findChild<ExportDialog*>(), "Chart").currentText(),
                 u"Time by layer"_s);
    }

    void everyToolHasAnIcon()
    {
        int tools = 0;
        for (const QAction* action : m_window->findChild<QToolBar*>()->actions()) {
            if (action->text().isEmpty())
                continue;
            ++tools;
            const QImage picture = action->icon().pixmap(16).toImage();
            QImage blank = picture;
            blank.fill(Qt::transparent);
            QVERIFY2(picture != blank, qPrintable(action->text()));
        }
        QVERIFY(tools >= 7);
    }
};

NNSCOPE_SUITE(TestWorkspace)
#include "tst_workspace.moc"
