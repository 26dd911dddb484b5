// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/rowview.h"

#include "model/document/items/itemroles.h"
#include "views/common/rowdelegate.h"
#include "views/common/theme.h"
#include "views/common/widgettext.h"

#include <QAccessible>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace nnscope {
namespace {

std::vector<LayerId> layersOfRow(const QModelIndex& index)
{
    return index.data(LayersRole).value<std::vector<LayerId>>();
}

/// Neighbours become one range, since painting a cell looks through all of them.
QItemSelection rangesOfRows(QModelIndexList rows)
{
    std::ranges::sort(rows, [](const QModelIndex& left, const QModelIndex& right) {
        return std::pair(left.parent(), left.row()) < std::pair(right.parent(), right.row());
    });
    QItemSelection ranges;
    for (const QModelIndex& row : std::as_const(rows)) {
        const QModelIndex end = row.siblingAtColumn(row.model()->columnCount() - 1);
        if (!ranges.isEmpty() && ranges.last().parent() == row.parent() && ranges.last().bottom() + 1 >= row.row())
            ranges.last() = {ranges.last().topLeft(), end};
        else
            ranges << QItemSelectionRange(row, end);
    }
    return ranges;
}

} // namespace

RowView::RowView(Selection& selection, QWidget* parent)
    : QTreeView(parent)
    , m_selection(selection)
{
    styleRows(*this);
    setSelectionMode(ExtendedSelection);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setMouseTracking(true);
    connect(this, &QTreeView::entered, this,
            [this](const QModelIndex& index) { m_selection.hover(layersOfRow(index)); });
    connect(&selection, &Selection::hoverChanged, viewport(), qOverload<>(&QWidget::update));
}

void RowView::setEmptyText(const QString& text)
{
    if (std::exchange(m_emptyText, text) != text)
        viewport()->update();
}

void RowView::reveal(const QModelIndex& index, const QModelIndexList& others)
{
    if (!index.isValid()) {
        clearSelection();
        return;
    }
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    selectionModel()->select(rangesOfRows(others + QModelIndexList{index}), QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

// It is the row that is chosen, so the columns stay where the user put them.
void RowView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    const int across = horizontalScrollBar()->value();
    QTreeView::scrollTo(index, hint);
    horizontalScrollBar()->setValue(across);
}

// Qt would work out where every one of thousands of rows lies. Only a screen reader needs more from it than a repaint.
void RowView::dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles)
{
    if (QAccessible::isActive())
        QTreeView::dataChanged(first, last, roles);
    else
        viewport()->update();
}

QModelIndexList RowView::chosenRows() const
{
    QModelIndexList rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.left() == 0 && row <= range.bottom(); ++row)
            rows << model()->index(row, 0, range.parent());
    }
    if (const QModelIndex current = currentIndex().siblingAtColumn(0); rows.removeAll(current) > 0)
        rows << current;
    return rows;
}

void RowView::fitColumn(int column, const QString& sample)
{
    const QString title = model()->headerData(column, Qt::Horizontal).toString();
    const int sortArrow = isSortingEnabled() ? 24 : 12;
    setColumnWidth(
        column,
        std::max(fontMetrics().horizontalAdvance(sample) + 14, fontMetrics().horizontalAdvance(title) + sortArrow));
}

void RowView::watch(const std::function<void()>& handle, bool choosesAgain)
{
    const QItemSelection before = selectionModel()->selection();
    handle();
    if (choosesAgain || selectionModel()->selection() != before)
        emit chosen();
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        watch([this] { clearSelection(); }, true);
    else
        watch([&] { QTreeView::keyPressEvent(event); }, event->key() == Qt::Key_Space);
}

void RowView::mousePressEvent(QMouseEvent* event)
{
    // The arrow that unfolds a row lies outside its cell.
    const QPoint position = event->position().toPoint();
    watch([&] { QTreeView::mousePressEvent(event); }, visualRect(indexAt(position)).contains(position));
}

void RowView::mouseMoveEvent(QMouseEvent* event)
{
    watch([&] { QTreeView::mouseMoveEvent(event); });
}

void RowView::mouseReleaseEvent(QMouseEvent* event)
{
    watch([&] { QTreeView::mouseReleaseEvent(event); });
}

bool RowView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_selection.hover({});
    return QTreeView::viewportEvent(event);
}

void RowView::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QTreeView::drawRow(painter, option, index);
    if (!m_selection.hovered().empty()
        && std::ranges::any_of(layersOfRow(index), [this](LayerId layer) { return m_selection.isHovered(layer); }))
        painter->fillRect(QRect(0, option.rect.top(), viewport()->width(), option.rect.height()),
                          Theme::translucent(Theme::current().text, 22));
}

void RowView::keepNamesInSight()
{
    auto* names = new RowView(m_selection, this);
    names->setAccessibleName(accessibleName() + QStringLiteral(": names"));
    names->setModel(model());
    names->setSelectionModel(selectionModel());
    names->setRootIsDecorated(false);
    names->setFocusPolicy(Qt::NoFocus);
    names->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    names->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    names->setAutoScroll(false);
    names->header()->setSectionsClickable(true);
    names->hide();
    connect(names, &RowView::chosen, this, &RowView::chosen);
    connect(names, &RowView::customContextMenuRequested, this, &RowView::customContextMenuRequested);
    connect(names->header(), &QHeaderView::sectionClicked, this, [this] { sortByColumn(0, Qt::AscendingOrder); });
    connect(names->verticalScrollBar(), &QScrollBar::valueChanged, this, [this, names](int value) {
        if (names->isVisible())
            verticalScrollBar()->setValue(value);
    });
    const auto follow = [this, names] {
        const int row = verticalScrollBar()->value();
        names->setColumnWidth(0, columnWidth(0));
        names->setGeometry(0, 0, columnWidth(0), viewport()->geometry().bottom() + 1);
        names->setVisible(horizontalScrollBar()->value() > 0);
        names->verticalScrollBar()->setValue(row);
    };
    for (const QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()}) {
        connect(bar, &QScrollBar::valueChanged, names, follow);
        connect(bar, &QScrollBar::rangeChanged, names, follow);
    }
}

void RowView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    paintWhenEmpty(*this, m_emptyText);
}

} // namespace nnscope
