// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QImage>
#include <QStringList>

namespace nnscope::test {

int pixelsOf(const QImage& picture, const QRectF& area, const QColor& color);
int pixelsOf(const QImage& picture, const QColor& color);

/// Empty unless the SVG is well formed.
QStringList textsOfSvg(const QByteArray& svg);

} // namespace nnscope::test
