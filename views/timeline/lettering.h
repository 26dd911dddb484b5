// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QCache>
#include <QFont>
#include <QStaticText>

class QPainter;

namespace nnscope {

/// The rows have fixed heights, so their text has a fixed size.
QFont timelineFont(bool bold = false);

/// Draws single lines of plain text in the painter's font. Shaping them costs more than the rest of a frame, so it
/// remembers the recent ones: keep it from one frame to the next.
class Lettering {
public:
    double width(const QPainter& painter, const QString& text);

    /// As fittingForm(), with the widths that it remembers.
    QString fitting(const QPainter& painter, const QStringList& forms, double room);

    /// Cuts off the end of a text that does not fit, and returns how wide it came out.
    double draw(QPainter& painter, const QRectF& rect, const QString& text, const QColor& color,
                Qt::Alignment alignment = Qt::AlignLeft);

private:
    static constexpr int Remembered = 2000;

    using Key = std::pair<QFont, QString>;

    struct Line {
        QStaticText glyphs;
        double width = 0;
        double ascent = 0;
        double capHeight = 0;
    };

    /// The result lasts until the next call.
    const Line& shaped(const QFont& font, const QString& text);
    QString elided(const QFont& font, const QString& text, int room);

    QCache<Key, Line> m_lines{Remembered};
    QCache<std::pair<Key, int>, QString> m_elisions{Remembered};
};

} // namespace nnscope
