// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphmetrics.h"

#include <QFontMetricsF>

#include <algorithm>

namespace nnscope::graphmetrics {
namespace {

QFont sceneFont(int pixels)
{
    QFont font;
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting); // Or text would outgrow its node at some zooms.
    return font;
}

} // namespace

QFont nameFont()
{
    return sceneFont(12);
}

QFont detailFont()
{
    return sceneFont(11);
}

QString shortened(const QString& text, const QFontMetricsF& metrics, double width)
{
    constexpr qsizetype Half = 300;
    return metrics.elidedText(text.size() > 2 * Half ? text.left(Half) + u'…' + text.right(Half) : text,
                              Qt::ElideMiddle, width);
}

QString shortenedPath(const QString& text, const QFontMetricsF& metrics, double width)
{
    constexpr qsizetype LongestMeasured = 300;
    QString rest = text;
    qsizetype slash = text.indexOf(u'/', std::max<qsizetype>(1, text.size() - LongestMeasured));
    while (slash >= 0 && slash + 1 < text.size() && metrics.horizontalAdvance(rest.left(LongestMeasured)) > width) {
        rest = u'…' + text.mid(slash);
        slash = text.indexOf(u'/', slash + 1);
    }
    return shortened(rest, metrics, width);
}

} // namespace nnscope::graphmetrics
