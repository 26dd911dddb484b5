// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/splitbar.h"

#include "model/base/ratio.h"
#include "model/text/format.h"
#include "model/text/shortnames.h"
#include "views/common/layercolors.h"
#include "views/common/widgettext.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double SplitBarHeight = 16;
constexpr double LegendTop = SplitBarHeight + 4;
constexpr double LegendLineHeight = 16;
constexpr std::size_t LegendColumns = 2;
constexpr double Paling = 0.24;

QString describePart(const TimePart& part)
{
    return part.name + u' ' + formatDuration(part.time);
}

} // namespace

SplitBar::SplitBar(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
{
    setAccessibleName(u"Where it goes"_s);
    setMouseTracking(true);
    connect(&document, &Document::changed, this, &SplitBar::followDocument);
    connect(&document.selection(), &Selection::networkChanged, this, &SplitBar::followDocument);
    connect(&document.selection(), &Selection::colorModeChanged, this, &SplitBar::followDocument);
    followDocument();
}

void SplitBar::followDocument()
{
    const Statistics& statistics = *m_document.statistics();
    m_parts.clear();
    if (const Maybe<NetworkId> selected = m_document.selectedNetwork()) {
        const NetworkId network = *selected;
        const ColorMode mode = m_document.selection().colorMode();
        const GroupBy byPlace = statistics.groupsOf(network).blocks.size() > 1 ? GroupBy::Stage : GroupBy::Layer;
        m_by = mode == ColorMode::Backend          ? GroupBy::Backend
            : spansProcessors(statistics, network) ? GroupBy::Processor
            : mode == ColorMode::Kind              ? GroupBy::Kind
                                                   : byPlace;
        m_parts = splitOfInference(statistics, network, m_by, 2 * LegendColumns);
    }

    m_whole = 0;
    QStringList names;
    QStringList descriptions;
    for (const TimePart& part : m_parts) {
        m_whole += part.time;
        names << part.name;
        descriptions << describePart(part);
    }
    m_names = shortFormsOf(names);
    setAccessibleDescription(descriptions.join(u", "));
    update();
}

QColor SplitBar::colorOf(std::size_t part) const
{
    const Theme& theme = Theme::current();
    if (m_parts[part].isRest)
        return m_parts[part].members.empty() ? theme.border : theme.neutral;
    if (m_by == GroupBy::Stage || m_by == GroupBy::Layer)
        return Theme::blend(theme.inference, theme.panel, Paling * static_cast<double>(part));
    const auto categoryOf = [&](const TimePart& each) {
        if (each.isRest)
            return QColor();
        const auto costliest = std::ranges::max_element(each.members, {}, &TimePart::Member::time);
        return LayerColors::ofCategory(m_document.trace(), *costliest->layer,
                                       m_by == GroupBy::Kind ? ColorMode::Kind : ColorMode::Backend, theme);
    };
    // Kinds of one family have one colour, and so have the backends of one processor.
    const QColor color = categoryOf(m_parts[part]);
    const auto earlier = std::ranges::count(std::span(m_parts).first(part), color, categoryOf);
    return Theme::blend(color, theme.panel, Paling * static_cast<double>(earlier));
}

QRectF SplitBar::barOf(std::size_t part) const
{
    Nanos before = 0;
    for (std::size_t earlier = 0; earlier < part; ++earlier)
        before += m_parts[earlier].time;
    return {width() * ratioOf(before, m_whole), 0, width() * ratioOf(m_parts[part].time, m_whole), SplitBarHeight};
}

QRectF SplitBar::legendOf(std::size_t part) const
{
    const double columnWidth = static_cast<double>(width()) / LegendColumns;
    const std::size_t line = part / LegendColumns;
    return {columnWidth * static_cast<double>(part % LegendColumns),
            LegendTop + LegendLineHeight * static_cast<double>(line), columnWidth - 6, LegendLineHeight};
}

const TimePart* SplitBar::partAt(QPointF point) const
{
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        if (barOf(part).contains(point) || legendOf(part).contains(point))
            return &m_parts[part];
    }
    return nullptr;
}

void SplitBar::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(Theme::current().text);
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        painter.fillRect(barOf(part).adjusted(0, 0, barOf(part).width() > 3 ? -1 : 0, 0), colorOf(part));
        QRectF legend = legendOf(part);
        painter.fillRect(QRectF(legend.left(), legend.center().y() - 4, 9, 9), colorOf(part));
        legend.setLeft(legend.left() + 14);
        const QString figure = u' ' + formatDuration(m_parts[part].time);
        const double room = legend.width() - fontMetrics().horizontalAdvance(figure);
        QString name = fittingForm(m_names[part], QFontMetricsF(font()), room);
        if (name.isEmpty())
            name = fontMetrics().elidedText(m_names[part].last(), Qt::ElideRight, static_cast<int>(room));
        painter.drawText(legend, Qt::AlignVCenter, name + figure);
    }
}

bool SplitBar::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const TimePart* part = partAt(help->pos());
    QToolTip::showText(help->globalPos(), part ? plainToolTip(describePart(*part) + u" per inference"_s) : QString(),
                       this);
    return true;
}

void SplitBar::mouseMoveEvent(QMouseEvent* event)
{
    const TimePart* part = partAt(event->position());
    m_document.selection().hover(part ? part->layers() : std::vector<LayerId>());
}

void SplitBar::mousePressEvent(QMouseEvent* event)
{
    if (const TimePart* part = partAt(event->position()); part && !part->members.empty())
        m_document.selection().selectLayers(m_document.trace(), part->layers(), this);
}

void SplitBar::leaveEvent(QEvent*)
{
    m_document.selection().hover({});
}

} // namespace nnscope
