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

QFont groupFont()
{
    QFont font = nameFont();
    font.setWeight(QFont::DemiBold);
    return font;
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

} // namespace nnscope::graphmetrics
