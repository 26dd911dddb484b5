// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/connectdialog.h"
#include "app/live/countersdialog.h"
#include "app/window/manualwindow.h"
#include "app/window/settings.h"
#include "app/window/tracetab.h"
#include "tests/app/windowtest.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "views/compare/compareview.h"
#include "views/export/exportdialog.h"
#include "views/inspector/inspector.h"

#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QRegularExpression>
#include <QTabBar>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

namespace {

/// What a screen reader calls it. For a combo box or a tab bar, Qt would give the current entry in place of a name.
QString spokenNameOf(QWidget* widget)
{
    const bool showsEntry = qobject_cast<QComboBox*>(widget) || qobject_cast<QTabBar*>(widget);
    const QString name =
        showsEntry ? widget->accessibleName() : QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
    return name.isEmpty() ? u"UNNAMED "_s + QLatin1String(widget->metaObject()->className()) : name;
}

/// The stops of the Tab key once round the window, from the one with the given name.
QString tabStopsOf(QWidget& window, const QString& first)
{
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 120'000))
        return u"The window did not become active"_s;
    QList<QWidget*> stops;
    // A text keeps the key while it has links, so a stop can take several presses.
    for (int presses = 0; presses < 400; ++presses) {
        QTest::keyClick(window.windowHandle(), Qt::Key_Tab);
        QWidget* stop = QApplication::focusWidget();
        if (!stops.isEmpty() && stop == stops.last())
            continue;
        if (stops.contains(stop))
            break;
        stops << stop;
    }
    QStringList names;
    for (QWidget* stop : std::as_const(stops))
        names << spokenNameOf(stop);
    std::rotate(names.begin(), std::ranges::find(names, first), names.end());
    return names.join(u'|');
}

/// A `*` stands for any stops, so that a view can change its own toolbar. All must have names.
void verifyStops(QWidget& window, const QString& expected)
{
    const QString stops = tabStopsOf(window, expected.section(u'|', 0, 0));
    const QString pattern = QRegularExpression::escape(expected).replace(u"\\*"_s, u".*"_s);
    QVERIFY2(stops.contains(QRegularExpression(QRegularExpression::anchoredPattern(pattern))), qPrintable(stops));
    QVERIFY2(!stops.contains(u"UNNAMED"), qPrintable(stops));
}

} // namespace

class TestKeyboard : public WindowTest {
    Q_OBJECT

    void openRun(const char* name)
    {
        m_window->openFiles({dataPath(name)});
        QVERIFY(waitForExecutions(600));
        const Inspector* inspector = m_window->currentTrace()->findChild<Inspector*>();
        QTRY_VERIFY_WITH_TIMEOUT(!inspector->isBusy(), Patience);
    }

private slots:
    void startPage()
    {
        settings::addRecentInput({u"/runs/a&b.bin"_s});
        startWindow();
        verifyStops(
            *m_window,
            u"Start page|Open…|Paste Report|Profile a Model…|Connect…|Tutorial|SSD MobileNet V3|BlazeFace on Neon|A "
            u"small*|a&b.bin|"
            "Ways to make a capture|What to run|Copy"_s);
    }

    void workspace()
    {
        openRun("residual-slower.23.08.bin");
        verifyStops(*m_window,
                    u"Search|What the figures cover|Look here first|*Network graph|*Timeline|*Inspector|Figures of the "
                    u"selection|"
                    "Group by|Filter rows|Rows|Columns|Layers|Panels"_s);
        press("Ctrl+6");
        verifyStops(*m_window, u"Search|*|Figures of the selection|Findings|Panels"_s);
    }

    void eachPanelHasAKeyThatFocusesIt()
    {
        openRun("residual-slower.23.08.bin");
        QStringList names;
        for (const char* keys : {"Ctrl+7", "Ctrl+6", "Ctrl+5", "Ctrl+4", "Ctrl+3", "Ctrl+2", "Ctrl+1"}) {
            press(keys);
            names << spokenNameOf(QApplication::focusWidget());
        }
        QCOMPARE(names.join(u'|'), u"Problems|Findings|Structure|Layers|Inspector|Network graph|Timeline"_s);
    }

    void comparison()
    {
        CompareView view({loadTrace("residual.23.08.bin"), u"a"_s}, {loadTrace("residual-slower.23.08.bin"), u"b"_s});
        QTRY_VERIFY_WITH_TIMEOUT(view.pair() && !view.isBusy(), Patience);
        verifyStops(view,
                    u"Swap the runs|Add Model…|Warm-up inferences|*Network graph|*Median inferences|Largest changes|"
                    "Filter layers|Only what changed|Changes by layer|Both sides"_s);
    }

    void exportDialog()
    {
        openRun("residual-slower.23.08.bin");
        press("Ctrl+E");
        verifyStops(*m_window->findChild<ExportDialog*>(),
                    u"Chart|Inference|Only a time range|Size|Scale|Theme|Title|Save…|Copy|Cancel"_s);
    }

    void connectDialog()
    {
        ConnectDialog dialog;
        verifyStops(
            dialog,
            u"This machine|Address for ssh|Serial number for adb|TCP address|Command to start|Also record *|Connect|Cancel"_s);
    }

    void countersDialog()
    {
        CountersDialog dialog({false, {u"A"_s}}, {u"A"_s, u"B"_s});
        verifyStops(dialog, u"All counters that an application offers|Counters to sample|Sample every|OK|Cancel"_s);
    }

    void manualWindow()
    {
        ManualWindow manual;
        verifyStops(manual, u"Find on this page|Page of the manual"_s);
    }

    void theLetterOfAMenuEntryWinsOverAKeyOfTheTimeline()
    {
        openRun("residual.23.08.bin");
        press("Alt+F");
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::activePopupWidget(), Patience);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_C);
        QVERIFY(!m_window->currentTrace());
    }

    void noMenuGivesALetterToTwoEntries()
    {
        for (const QMenu* menu : m_window->menuWidget()->findChildren<QMenu*>()) {
            QList<QKeySequence> taken;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                QVERIFY2(letter.isEmpty() || !taken.contains(letter), qPrintable(action->text()));
                taken << letter;
            }
        }
    }
};

NNSCOPE_SUITE(TestKeyboard)
#include "tst_keyboard.moc"
