// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/rowview.h"

#include "model/items/itemroles.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace nnscope {
namespace {

class MarkedRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {QStyledItemDelegate::sizeHint(option, index).width(), option.fontMetrics.height() + 5};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->displayAlignment.testFlag(Qt::AlignRight))
            option->text += QChar::Nbsp; // Keeps a figure off the text in the next column.
        if (index.column() == 0 && index.data(MarkedRole).toBool()) {
            const Theme& theme = Theme::current();
            option->backgroundBrush = Theme::blend(theme.background, theme.mark, 0.2);
            option->font.setBold(true);
        }
    }
};

} // namespace

RowView::RowView(Selection& selection, QWidget* parent)
    : QTreeView(parent)
    , m_selection(selection)
{
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setMouseTracking(true);
    setItemDelegate(new MarkedRowDelegate(this));
    connect(this, &QTreeView::pressed, this, &RowView::chosen);
    connect(this, &QTreeView::entered, this,
            [this](const QModelIndex& index) { m_selection.hover(index.data(LayerRole).toUInt()); });
}

void RowView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void RowView::reveal(const QModelIndex& index)
{
    if (!index.isValid()) {
        clearSelection();
        return;
    }
    const int across = horizontalScrollBar()->value();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index);
    horizontalScrollBar()->setValue(across);
}

void RowView::fitColumn(int column, const QString& sample)
{
    const QString title = model()->headerData(column, Qt::Horizontal).toString();
    const int sortArrow = isSortingEnabled() ? 24 : 12;
    setColumnWidth(
        column,
        std::max(fontMetrics().horizontalAdvance(sample) + 14, fontMetrics().horizontalAdvance(title) + sortArrow));
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        clearSelection();
        emit chosen({});
        return;
    }
    const QPersistentModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    if (currentIndex().isValid() && (currentIndex() != before || event->key() == Qt::Key_Space))
        emit chosen(currentIndex());
}

bool RowView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_selection.hover(NoIndex);
    return QTreeView::viewportEvent(event);
}

void RowView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(Theme::current().mutedText);
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
    }
}

} // namespace nnscope
