// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/lettering.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace nnscope {

QFont timelineFont(bool bold)
{
    QFont font;
    font.setPixelSize(11);
    font.setBold(bold);
    return font;
}

double Lettering::width(const QPainter& painter, const QString& text)
{
    return shaped(painter.font(), text).width;
}

QString Lettering::fitting(const QPainter& painter, const QStringList& forms, double room)
{
    const auto found = std::ranges::find_if(forms, [&](const QString& form) { return width(painter, form) <= room; });
    return found == forms.end() ? QString() : *found;
}

double Lettering::draw(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color,
                       Qt::Alignment alignment)
{
    const QFont& font = painter.font();
    const Line* line = &shaped(font, text);
    if (line->width > rect.width())
        line = &shaped(font, elided(font, text, static_cast<int>(rect.width())));
    const double slack = rect.width() - line->width;
    const double x = rect.left() + (alignment & Qt::AlignRight ? slack : alignment & Qt::AlignHCenter ? slack / 2 : 0);
    const double baseline = std::round(rect.center().y() + line->capHeight / 2);
    painter.setPen(color);
    painter.drawStaticText(QPointF(std::round(x), baseline - line->ascent), line->glyphs);
    return line->width;
}

const Lettering::Line& Lettering::shaped(const QFont& font, const QString& text)
{
    const Key key(font, text);
    if (const Line* line = m_lines.object(key))
        return *line;
    const QFontMetricsF metrics(font);
    QStaticText glyphs(text);
    glyphs.setTextFormat(Qt::PlainText);
    m_lines.insert(key, new Line{glyphs, metrics.horizontalAdvance(text), metrics.ascent(), metrics.capHeight()});
    return *m_lines.object(key);
}

QString Lettering::elided(const QFont& font, const QString& text, int room)
{
    const std::pair key(Key(font, text), room);
    if (!m_elisions.contains(key))
        m_elisions.insert(key, new QString(QFontMetricsF(font).elidedText(text, Qt::ElideRight, room)));
    return *m_elisions.object(key);
}

} // namespace nnscope
