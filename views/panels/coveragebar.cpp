// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/coveragebar.h"

#include "model/text/format.h"
#include "views/common/theme.h"
#include "views/common/warmupbox.h"
#include "views/panels/notelabel.h"

#include <QBoxLayout>
#include <QEvent>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {

CoverageBar::CoverageBar(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_covered(new NoteLabel)
    , m_useRange(new QToolButton)
    , m_rangeChip(new QToolButton)
{
    auto* warmUp = new WarmUpBox(document);
    auto* label = new QLabel(u"Warm-up"_s);
    label->setBuddy(warmUp);
    m_covered->setAccessibleName(u"What the figures cover"_s);
    m_useRange->setAccessibleName(u"Filter by the measured range"_s);
    m_useRange->setToolTip(u"Limit the figures and the colours to what starts in the measured range"_s);
    m_rangeChip->setAccessibleName(u"Clear the range filter"_s);
    m_rangeChip->setToolTip(u"The figures and the colours cover only what starts in this range. Click to clear it."_s);
    m_rangeChip->setCursor(Qt::PointingHandCursor);
    styleChip();

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{label, warmUp, m_rangeChip, m_useRange})
        layout->addWidget(part);
    layout->addWidget(m_covered, 1);

    connect(m_useRange, &QToolButton::clicked, this, [this] { setRange(m_document.selection().measuredRange()); });
    connect(m_rangeChip, &QToolButton::clicked, this, [this] { setRange(std::nullopt); });

    connect(&document, &Document::coverageChanged, this, &CoverageBar::followDocument);
    connect(&document, &Document::changed, this, &CoverageBar::followDocument);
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
    setEnabled(!trace.onlyDescribes());
    m_covered->setNotes(trace.networks.empty() || trace.onlyDescribes()
                            ? QStringList()
                            : QStringList(u"Figures cover "_s + m_document.statistics()->describeCoverage()));

    const std::optional<TimeRange> range = m_document.coverage().range;
    if (range) {
        const Nanos resolution = std::max<Nanos>(1, range->length() / 100);
        m_rangeChip->setText(u"Only %1 to %2  ✕"_s.arg(formatInstant(range->begin - trace.extent.begin, resolution),
                                                       formatInstant(range->end - trace.extent.begin, resolution)));
    }
    m_rangeChip->setVisible(range.has_value());

    const std::optional<TimeRange> measured = m_document.selection().measuredRange();
    if (measured)
        m_useRange->setText(u"Filter to these %1"_s.arg(formatDuration(measured->length())));
    m_useRange->setVisible(measured && measured != range);
}

void CoverageBar::styleChip()
{
    const Theme& theme = Theme::current();
    m_rangeChip->setStyleSheet(
        u"QToolButton { background: %1; color: %2; border: 1px solid %1; border-radius: 9px; padding: 1px 6px; }"
        "QToolButton:focus, QToolButton:hover { border-color: %3; }"_s.arg(
            theme.accent.name(), Theme::textOn(theme.accent).name(), theme.text.name()));
}

void CoverageBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        styleChip();
    QWidget::changeEvent(event);
}

} // namespace nnscope
