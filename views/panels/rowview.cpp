// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/rowview.h"

#include "model/items/itemroles.h"
#include "views/common/rowdelegate.h"
#include "views/common/widgettext.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace nnscope {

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
    setItemDelegate(new RowDelegate(this));
    connect(this, &QTreeView::pressed, this, &RowView::chosen);
    connect(this, &QTreeView::entered, this,
            [this](const QModelIndex& index) { m_selection.hover(index.data(LayerIndexRole).toUInt()); });
}

void RowView::setEmptyText(const QString& text)
{
    if (std::exchange(m_emptyText, text) != text)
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
    paintWhenEmpty(*this, m_emptyText);
}

} // namespace nnscope
