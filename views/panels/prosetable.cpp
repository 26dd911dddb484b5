// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/prosetable.h"

#include "views/common/widgettext.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Keeps rows of several lines apart.
class RoomyDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(16, 10);
    }

protected:
    // The whole row is what is selected, so a frame around one cell would only mislead.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->state.testFlag(QStyle::State_Selected))
            option->state.setFlag(QStyle::State_HasFocus, false);
    }
};

} // namespace

ProseTable::ProseTable(std::vector<Column> columns, QWidget* parent)
    : QTableWidget(0, static_cast<int>(columns.size()), parent)
    , m_columns(std::move(columns))
{
    setFrameShape(NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setItemDelegate(new RoomyDelegate(this));
    verticalHeader()->hide();

    QHeaderView* header = horizontalHeader();
    header->hide();
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    int section = 0;
    for (const Column& column : m_columns) {
        setHorizontalHeaderItem(section, new QTableWidgetItem(column.title));
        header->setSectionResizeMode(
            section++, column.content == Sentences ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
    }
    connect(header, &QHeaderView::sectionResized, this, &QTableView::resizeRowsToContents, Qt::QueuedConnection);
    connect(this, &QTableWidget::cellClicked, this, &ProseTable::chosen);

    addAction(u"Copy"_s, QKeySequence::Copy, this, &ProseTable::copyRows)->setShortcutContext(Qt::WidgetShortcut);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ProseTable::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void ProseTable::setRows(std::vector<Row> rows)
{
    m_rows = std::move(rows);
    setRowCount(static_cast<int>(m_rows.size()));
    horizontalHeader()->setVisible(!m_rows.empty());
    QFont bold = font();
    bold.setBold(true);
    for (int row = 0; row < rowCount(); ++row) {
        const Row& text = m_rows[static_cast<std::size_t>(row)];
        for (int column = 0; column < columnCount(); ++column) {
            auto* item = new QTableWidgetItem(text.cells[column]);
            item->setToolTip(text.toolTip);
            if (m_columns[static_cast<std::size_t>(column)].content == Name)
                item->setFont(bold);
            setItem(row, column, item);
        }
    }
    resizeRowsToContents();
}

void ProseTable::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (currentRow() >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        selectRow(currentRow());
        emit chosen(currentRow());
    } else {
        QTableWidget::keyPressEvent(event);
    }
}

void ProseTable::paintEvent(QPaintEvent* event)
{
    QTableWidget::paintEvent(event);
    paintWhenEmpty(*this, m_emptyText);
}

void ProseTable::copyRows() const
{
    QStringList lines;
    for (int row = 0; row < rowCount(); ++row) {
        if (!selectionModel()->hasSelection() || selectionModel()->isRowSelected(row))
            lines << m_rows[static_cast<std::size_t>(row)].copiedAs;
    }
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace nnscope
