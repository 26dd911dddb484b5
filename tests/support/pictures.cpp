// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/pictures.h"

#include <QXmlStreamReader>

namespace nnscope::test {

int pixelsOf(const QImage& picture, const QRectF& area, const QColor& color)
{
    const QRect inside = area.toRect() & picture.rect();
    int count = 0;
    for (int y = inside.top(); y <= inside.bottom(); ++y) {
        for (int x = inside.left(); x <= inside.right(); ++x)
            count += picture.pixel(x, y) == color.rgb() ? 1 : 0;
    }
    return count;
}

int pixelsOf(const QImage& picture, const QColor& color)
{
    return pixelsOf(picture, picture.rect(), color);
}

QStringList textsOfSvg(const QByteArray& svg)
{
    QXmlStreamReader reader(svg);
    QStringList texts;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText();
    }
    return reader.hasError() ? QStringList() : texts;
}

} // namespace nnscope::test
