// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/tablemodel.h"
#include "model/jobs/task.h"
#include "model/report/tabledata.h"
#include "model/text/format.h"
#include <algorithm>
#include <numeric>

namespace nnscope {
namespace {

int alignmentOf(const Table& table, const Heading& column)
{
    return ((column.isFigure() && !table.isOfEntries() ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

TableModel::TableModel(QObject* parent, ExtraData extraData)
    : QAbstractTableModel(parent)
    , m_extraData(std::move(extraData))
{
}

void TableModel::setTable(Table table)
{
    QHash<QString, std::size_t> byKey;
    byKey.reserve(std::ssize(table.rows));
    for (std::size_t position = 0; position < table.rows.size(); ++position) {
        if (!table.rows[position].key.isEmpty())
            byKey.insert(table.rows[position].key, position);
    }
    std::vector<std::size_t> kept;
    std::vector<bool> isKept(table.rows.size());
    for (const std::size_t position : m_order) {
        if (const auto found = byKey.constFind(m_table.rows[position].key);
            found != byKey.constEnd() && !isKept[*found]) {
            kept.push_back(*found);
            isKept[*found] = true;
        }
    }

    if (kept.empty() || kept.size() < m_order.size() || table.columns.size() != m_table.columns.size()
        || table.columns.front().title != m_table.columns.front().title) {
        beginResetModel();
        take(std::move(table));
        m_order.resize(m_table.rows.size());
        std::iota(m_order.begin(), m_order.end(), 0);
        endResetModel();
        return;
    }
    take(std::move(table));
    m_order = std::move(kept);
    announceValues();
    if (m_table.rows.size() > m_order.size()) {
        beginInsertRows({}, rowCount(), static_cast<int>(m_table.rows.size()) - 1);
        for (std::size_t position = 0; position < isKept.size(); ++position) {
            if (!isKept[position])
                m_order.push_back(position);
        }
        endInsertRows();
    }
}

void TableModel::take(Table table)
{
    m_sortColumn = -1;
    releaseInBackground(std::make_shared<Table>(std::exchange(m_table, std::move(table))));
}

const Cell& TableModel::sortKey(const QModelIndex& index) const
{
    if (std::exchange(m_sortColumn, index.column()) != index.column()) {
        m_sortKeys.clear();
        for (const TableRow& row : m_table.rows) {
            const Cell& cell = row.cells[index.column()];
            m_sortKeys.push_back(cell.hasNumber() ? Cell(cell.number) : Cell(cell.text.toCaseFolded()));
        }
    }
    return m_sortKeys[m_order[index.row()]];
}

void TableModel::announceValues()
{
    if (!m_order.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_table.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (QVariant extra = m_extraData ? m_extraData(m_order[index.row()], index.column(), role) : QVariant();
        extra.isValid())
        return extra;
    const TableRow& row = rowAt(index.row());
    const Heading& column = m_table.columns[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        return m_table.textAt(row, index.column());
    case Qt::ToolTipRole: {
        const QString tip = index.column() == 0 && !row.fullName.isEmpty() ? row.fullName
            : column.unit == Unit::Text                                    ? row.cells[index.column()].text
                                                                           : row.note;
        return tip.isEmpty() ? QVariant() : plainToolTip(tip);
    }
    case Qt::TextAlignmentRole:
        return alignmentOf(m_table, column);
    case ShareRole:
        return row.cells[index.column()].hasNumber() ? row.cells[index.column()].number : 0;
    case BarRole:
        return row.bar;
    case LayersRole:
        return QVariant::fromValue(row.layers);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Heading& column = m_table.columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return column.title;
    case Qt::ToolTipRole:
        return column.help;
    case Qt::TextAlignmentRole:
        return alignmentOf(m_table, column);
    case Qt::InitialSortOrderRole:
        return column.isFigure() && column.unit != Unit::Position ? Qt::DescendingOrder : Qt::AscendingOrder;
    default:
        return {};
    }
}

SortedTable::SortedTable(TableModel& model, QObject* parent)
    : QSortFilterProxyModel(parent)
    , m_model(model)
{
    setSourceModel(&model);
}

void SortedTable::setFilter(const QString& text, std::function<bool(const TableRow&)> keeps)
{
    m_query = Query(text);
    m_keeps = std::move(keeps);
    // One change of layout, where invalidateFilter() would signal each of thousands of scattered rows.
    invalidate();
}

QModelIndex SortedTable::indexOfLayer(Maybe<LayerId> layer) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (std::ranges::binary_search(rowAt(row).layers, layer))
            return index(row, 0);
    }
    return {};
}

QString SortedTable::spreadsheetText(const std::vector<int>& rows) const
{
    std::vector<const TableRow*> chosen;
    chosen.reserve(rows.size());
    for (const int row : rows)
        chosen.push_back(&rowAt(row));
    return nnscope::spreadsheetText(table(), table().columnsIn(InWindow), chosen);
}

bool SortedTable::filterAcceptsRow(int row, const QModelIndex&) const
{
    const TableRow& own = m_model.rowAt(row);
    return (!m_keeps || m_keeps(own)) && m_query.matches(own.searchText);
}

bool SortedTable::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const Cell& first = m_model.sortKey(left);
    const Cell& second = m_model.sortKey(right);
    if (first.isKnown() != second.isKnown())
        return second.isKnown() == (sortOrder() == Qt::DescendingOrder);
    return first.hasNumber() ? first.number < second.number : first.text < second.text;
}

} // namespace nnscope
