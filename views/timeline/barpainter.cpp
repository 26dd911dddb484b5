// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/barpainter.h"

#include <QImage>
#include <QPainter>

#include <algorithm>

namespace nnscope {

BarPainter::BarPainter(QPainter& painter, double width, bool vector)
    : m_painter(painter)
    , m_vector(vector)
    , m_pixelRatio(vector ? 1 : std::clamp(painter.deviceTransform().m11(), 1.0, 4.0))
    , m_columns(std::max(1, static_cast<int>(width * m_pixelRatio)))
{
}

void BarPainter::add(int first, int end, QRgb color)
{
    if (!m_bars.empty() && m_bars.back().end == first && m_bars.back().color == color)
        m_bars.back().end = end;
    else
        m_bars.push_back({first, end, color});
}

void BarPainter::flush(const QRectF& area)
{
    constexpr std::size_t MostRectangles = 64;
    if (m_vector || m_bars.size() <= MostRectangles) {
        const double columnWidth = area.width() / m_columns;
        for (const Bar& bar : m_bars) {
            m_painter.fillRect(QRectF(area.left() + bar.first * columnWidth, area.top(),
                                      (bar.end - bar.first) * columnWidth, area.height()),
                               QColor(bar.color));
        }
    } else {
        drawAsImage(area);
    }
    m_bars.clear();
}

// The image has the device's size, since stretching one is several times slower than copying it.
void BarPainter::drawAsImage(const QRectF& area)
{
    QImage image(m_columns, std::max(1, qRound(area.height() * m_pixelRatio)), QImage::Format_ARGB32_Premultiplied);
    std::vector<QRgb> line(m_columns);
    for (const Bar& bar : m_bars)
        std::fill(line.begin() + bar.first, line.begin() + bar.end, bar.color);
    for (int y = 0; y < image.height(); ++y)
        std::ranges::copy(line, reinterpret_cast<QRgb*>(image.scanLine(y)));
    m_painter.drawImage(area, image);
}

} // namespace nnscope
