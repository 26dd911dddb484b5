// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/rowdelegate.h"

#include "model/document/items/itemroles.h"
#include "views/common/theme.h"

#include <QPainter>
#include <QTreeView>

namespace nnscope {

// The style lays a cell's text out three times, which made a table the dearest part of the window to paint.
void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    if (cell.features.testFlag(QStyleOptionViewItem::HasDecoration))
        return QStyledItemDelegate::paint(painter, option, index);

    cell.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &cell, painter, cell.widget);
    // The wider margin keeps a figure off the text in the next column.
    const QRect room = cell.rect.adjusted(3, 0, cell.displayAlignment.testFlag(Qt::AlignRight) ? -7 : -3, 0);
    painter->setFont(cell.font);
    painter->setPen(
        cell.palette.color(cell.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText : QPalette::Text));
    painter->drawText(room, cell.displayAlignment.toInt() | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(cell.text, cell.textElideMode, room.width()));
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return {QStyledItemDelegate::sizeHint(option, index).width() + 4, option.fontMetrics.height() + 5};
}

void RowDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const
{
    QStyledItemDelegate::initStyleOption(option, index);
    if (index.column() == 0 && index.data(MarkedRole).toBool()) {
        const Theme& theme = Theme::current();
        option->backgroundBrush = Theme::blend(theme.background, theme.mark, 0.2);
        option->font.setBold(true);
    }
}

void styleRows(QTreeView& view)
{
    view.setItemDelegate(new RowDelegate(&view));
    view.setFrameShape(QFrame::NoFrame);
    view.setUniformRowHeights(true);
    view.setAlternatingRowColors(true);
    view.setAllColumnsShowFocus(true);
    view.setTextElideMode(Qt::ElideMiddle);
}

} // namespace nnscope
