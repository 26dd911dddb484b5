// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/manualpage.h"
#include "app/window/manualwindow.h"
#include "tests/app/windowtest.h"
#include "tests/support/suite.h"

#include <QAction>
#include <QLineEdit>
#include <QScrollBar>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestHelp : public WindowTest {
    Q_OBJECT

    ManualPage* openFromHelp(QStringView entry) const
    {
        actionNamed(entry)->trigger();
        return m_window->findChild<ManualPage*>();
    }

private slots:
    void helpFollowsALinkToItsHeadingAndBack()
    {
        ManualPage* page = openFromHelp(u"Manual");
        QVERIFY(page->isVisible() && page->toPlainText().startsWith(u"The nnscope manual"));
        page->setSource(QUrl(u"capturing.md#stopping-and-resuming"_s));
        const QTextCursor heading = page->document()->find(u"Stopping and resuming"_s);
        QVERIFY(page->verticalScrollBar()->value() > 0);
        QVERIFY2(qAbs(page->cursorRect(heading).top()) < 40,
                 qPrintable(QString::number(page->cursorRect(heading).top())));
        page->backward();
        QVERIFY(page->toPlainText().startsWith(u"The nnscope manual"));

        QCOMPARE(openFromHelp(u"Keys"), page);
        auto* wanted = page->window()->findChild<QLineEdit*>();
        QTest::keyClicks(wanted, u"Pin a row"_s);
        for (int time = 0; time < 2; ++time) {
            QTest::keyClick(wanted, Qt::Key_Return);
            QCOMPARE(page->textCursor().selectedText(), u"Pin a row"_s);
        }
    }

    void picturesFitTheWindow()
    {
        ManualPage* page = openFromHelp(u"Tutorial");
        for (const int width : {700, 500}) {
            page->window()->resize(width, 500);
            QTRY_COMPARE_WITH_TIMEOUT(page->width(), width, Patience);
            const QTextCursor picture = page->document()->find(QString(QChar::ObjectReplacementCharacter));
            const qreal shown = picture.charFormat().toImageFormat().width();
            QVERIFY(shown > width - 100 && shown < page->viewport()->width());
        }
    }

    void aMissingManualSaysSo()
    {
        ManualWindow manual;
        manual.showPage(u"absent.md"_s);
        QVERIFY(manual.findChild<ManualPage*>()->toPlainText().startsWith(u"The manual is not installed"));
    }
};

NNSCOPE_SUITE(TestHelp)
#include "tst_help.moc"
