// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/sharedelegate.h"

#include "model/document/items/itemroles.h"
#include "views/common/layercolors.h"

#include <QPainter>

namespace nnscope {

ShareDelegate::ShareDelegate(const Document& document, QObject* parent)
    : RowDelegate(parent)
    , m_document(document)
{
}

void ShareDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    RowDelegate::paint(painter, option, index);
    const double fraction = index.data(BarRole).toDouble();
    const int figureWidth = option.fontMetrics.horizontalAdvance(QStringLiteral("100.0%")) + 10;
    QRect bar = option.rect.adjusted(4, 4, -figureWidth, -4);
    if (fraction <= 0 || bar.width() <= 0)
        return;
    bar.setWidth(std::max(1, qRound(bar.width() * fraction)));

    const Theme& theme = Theme::current();
    const Index layer = index.data(LayerIndexRole).toUInt();
    const ColorMode mode = m_document.selection().colorMode();
    if (option.state & QStyle::State_Selected)
        painter->fillRect(bar.adjusted(-1, -1, 1, 1), theme.background);
    painter->fillRect(bar,
                      mode != ColorMode::Time && layer != NoIndex
                          ? LayerColors::ofCategory(m_document.trace(), layer, mode, theme)
                          : LayerColors::ofShare(index.data(ShareRole).toDouble(), theme));
}

} // namespace nnscope
