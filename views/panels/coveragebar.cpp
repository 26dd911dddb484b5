// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/coveragebar.h"

#include "model/text/format.h"
#include "views/common/warmupbox.h"

#include <QFormLayout>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

using namespace Qt::StringLiterals;

namespace nnscope {

CoverageBar::CoverageBar(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_covered(new QToolButton(this))
{
    auto* menu = new QMenu(this);
    auto* form = new QWidget;
    auto* warmUp = new WarmUpBox(document);
    (new QFormLayout(form))->addRow(u"Warm-up"_s, warmUp);
    auto* warmUpAction = new QWidgetAction(menu);
    warmUpAction->setDefaultWidget(form);
    menu->addAction(warmUpAction);
    form->setFocusProxy(warmUp);
    form->setFocusPolicy(Qt::TabFocus);
    m_useRange = menu->addAction(u"Only the Measured &Range"_s, this,
                                 [this] { setRange(m_document.selection().measuredRange()); });
    m_clearRange = menu->addAction(u"The &Whole Run"_s, this, [this] { setRange(std::nullopt); });

    m_covered->setAccessibleName(u"What the figures cover"_s);
    m_covered->setMenu(menu);
    m_covered->setPopupMode(QToolButton::InstantPopup);
    m_covered->setAutoRaise(true);
    m_covered->setFocusPolicy(Qt::TabFocus);
    m_covered->setForegroundRole(QPalette::Link);
    setFixedHeight(fontMetrics().height() + 6);

    connect(&document, &Document::coverageChanged, this, &CoverageBar::followDocument);
    connect(&document, &Document::changed, this, &CoverageBar::followDocument);
    connect(&document.selection(), &Selection::networkChanged, this, &CoverageBar::followDocument);
    connect(&document.selection(), &Selection::measuredRangeChanged, this, &CoverageBar::followDocument);
    followDocument();
}

void CoverageBar::setRange(std::optional<TimeRange> range)
{
    m_document.setCoverage({m_document.coverage().warmUp, range});
}

void CoverageBar::followDocument()
{
    const Trace& trace = m_document.trace();
    const std::optional<TimeRange> range = m_document.coverage().range;
    const std::optional<TimeRange> measured = m_document.selection().measuredRange();
    m_text = m_document.statistics()->describeCoverage(m_document.selectedNetwork());
    m_covered->setToolTip(plainToolTip(u"The figures cover %1."_s.arg(m_text)));
    if (range)
        m_text.prepend(u"Only "_s);
    m_covered->setVisible(!trace.onlyDescribes());
    m_useRange->setEnabled(measured && measured != range);
    m_clearRange->setEnabled(range.has_value());
    showText();
}

void CoverageBar::showText()
{
    constexpr int ForArrow = 22;
    m_covered->setText(fontMetrics().elidedText(m_text, Qt::ElideRight, width() - ForArrow));
    m_covered->setGeometry(-ForArrow / 3, 0, fontMetrics().horizontalAdvance(m_covered->text()) + ForArrow, height());
}

void CoverageBar::resizeEvent(QResizeEvent*)
{
    showText();
}

} // namespace nnscope
