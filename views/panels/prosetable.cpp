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

ProseTable::ProseTable(const Table& table, QWidget* parent)
    : QTableView(parent)
    , m_model(nullptr, [this](std::size_t, int column, int role) {
        QFont bold = font();
        bold.setBold(true);
        return role == Qt::FontRole && column == 0 ? QVariant(bold) : QVariant();
    })
{
    m_model.setTable(table);
    setModel(&m_model);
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

    m_fitting.setSingleShot(true);
    connect(&m_fitting, &QTimer::timeout, this, &ProseTable::fitNextRows);
    connect(header, &QHeaderView::sectionResized, this, [this] {
        m_fittedRows = 0;
        m_fitting.start();
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) { emit chosen(index.row()); });

    addAction(u"Copy"_s, QKeySequence::Copy, this, &ProseTable::copyRows)->setShortcutContext(Qt::WidgetShortcut);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void ProseTable::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void ProseTable::setTable(Table table)
{
    m_model.setTable(std::move(table));
    horizontalHeader()->setVisible(rowCount() > 0);
    for (int section = 0; const Heading& column : m_model.table().columns) {
        // A cost wraps under its figure, which leaves more room for the sentences.
        const bool isCost = column.unit == Unit::Duration;
        horizontalHeader()->setSectionResizeMode(section,
                                                 column.unit == Unit::Sentences ? QHeaderView::Stretch
                                                     : isCost                   ? QHeaderView::Fixed
                                                                                : QHeaderView::ResizeToContents);
        if (isCost)
            setColumnWidth(section, fontMetrics().horizontalAdvance(u"per inference"_s) + 12);
        ++section;
    }
    m_fittedRows = 0;
    fitNextRows();
}

// A screenful at a time, since wrapping hundreds of sentences would hold the window.
void ProseTable::fitNextRows()
{
    constexpr int RowsAtOnce = 20;
    for (const int end = std::min(m_fittedRows + RowsAtOnce, rowCount()); m_fittedRows < end; ++m_fittedRows)
        resizeRowToContents(m_fittedRows);
    if (m_fittedRows < rowCount())
        m_fitting.start();
}

void ProseTable::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (currentIndex().row() >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        selectRow(currentIndex().row());
        emit chosen(currentIndex().row());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void ProseTable::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    paintWhenEmpty(*this, m_emptyText);
}

void ProseTable::copyRows() const
{
    QStringList lines;
    for (int row = 0; row < rowCount(); ++row) {
        if (selectionModel()->hasSelection() && !selectionModel()->isRowSelected(row))
            continue;
        const std::vector<Cell>& cells = m_model.rowAt(row).cells;
        QString& line = lines.emplace_back(cells.front().text + u':');
        for (std::size_t column = 1; column < cells.size(); ++column) {
            if (m_model.table().columns[column].unit == Unit::Sentences)
                line += u' ' + cells[column].text;
        }
    }
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace nnscope
