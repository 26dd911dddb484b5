// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QRectF>
#include <QRgb>

#include <vector>

class QPainter;

namespace nnscope {

/// Draws bars that stand side by side on pixel columns. Qt fills a thin upright rectangle slowly, so many of them go
/// into one image, a line at a time.
class BarPainter {
public:
    /// With `vector` it never uses an image.
    BarPainter(QPainter& painter, double width, bool vector);

    /// One for each of the device's pixels.
    int columns() const { return m_columns; }

    /// From left to right.
    void add(int first, int end, QRgb color);

    /// Draws the bars added since the last call.
    void flush(const QRectF& area);

private:
    struct Bar {
        int first = 0;
        int end = 0;
        QRgb color = 0;
    };

    void drawAsImage(const QRectF& area);

    QPainter& m_painter;
    bool m_vector;
    double m_pixelRatio;
    int m_columns;
    std::vector<Bar> m_bars;
};

} // namespace nnscope
