// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/contrast.h"
#include "tests/support/suite.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QTest>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestContrast : public QObject {
    Q_OBJECT

    QStringList m_tooFaint;

    void check(const QColor& ink, const QColor& ground)
    {
        if (const double contrast = contrastOf(ink, ground); contrast < LeastContrast)
            m_tooFaint << u"%1 on %2: %3"_s.arg(ink.name(), ground.name()).arg(contrast);
    }

private slots:
    void init() { m_tooFaint.clear(); }
    void cleanupTestCase() { Theme::apply(Theme::light()); }

    void theRatioIsTheStandardOne()
    {
        QCOMPARE(qRound(100 * contrastOf(Qt::black, Qt::white)), 2100);
        QCOMPARE(qRound(100 * contrastOf(QColor(0x767676), Qt::white)), 454);
    }

    void theColoursOfTextStandOut()
    {
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            for (const QColor& ink : {theme->text, theme->mutedText, theme->accent, theme->mark, theme->warning,
                                      theme->outlier, theme->slower, theme->faster}) {
                for (const QColor& ground : {theme->background, theme->panel, theme->grid})
                    check(ink, ground);
            }
        }
        QCOMPARE(m_tooFaint.join(u", "), QString());
    }

    void soDoThoseOfWidgets()
    {
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            Theme::apply(*theme);
            const QPalette palette = QApplication::palette();
            for (const auto group : {QPalette::Active, QPalette::Inactive}) {
                for (const auto ink :
                     {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                      QPalette::PlaceholderText, QPalette::Link, QPalette::LinkVisited}) {
                    for (const auto ground : {QPalette::Window, QPalette::Base, QPalette::AlternateBase,
                                              QPalette::Button, QPalette::ToolTipBase})
                        check(palette.color(group, ink), palette.color(group, ground));
                }
                check(palette.color(group, QPalette::HighlightedText), palette.color(group, QPalette::Highlight));
            }
        }
        QCOMPARE(m_tooFaint.join(u", "), QString());
    }

    void textIsLegibleOnAnyFill()
    {
        for (QRgb fill = 0; fill <= 0xffffff && m_tooFaint.size() < 5; fill += 97)
            check(Theme::textOn(QColor(fill)), QColor(fill));
        QCOMPARE(m_tooFaint.join(u", "), QString());
    }
};

NNSCOPE_SUITE(TestContrast)
#include "tst_contrast.moc"
