// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/search.h"
#include "model/document/items/itemroles.h"
#include "model/report/table.h"
#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace nnscope {

/// Shows any Table.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// What only a view knows of a cell, such as its colour. It gets the row's position in the table.
    using ExtraData = std::function<QVariant(std::size_t row, int column, int role)>;

    explicit TableModel(QObject* parent = nullptr, ExtraData extraData = {});

    const Table& table() const { return m_table; }
    /// Rows with keys keep their places, and so the selection, as long as none has gone.
    void setTable(Table table);
    const TableRow& rowAt(int row) const { return m_table.rows[m_order[static_cast<std::size_t>(row)]]; }
    /// The cell without its case. It lasts until another column is asked for.
    const Cell& sortKey(const QModelIndex& index) const;
    /// For when the extra data has changed.
    void announceValues();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    void take(Table table);

    Table m_table;
    std::vector<std::size_t> m_order; ///< Into Table::rows, in the order in which they first came.
    ExtraData m_extraData;
    mutable int m_sortColumn = -1;
    mutable std::vector<Cell> m_sortKeys; ///< Side by side, since a sort would otherwise mostly wait for memory.
};

/// The rows of a TableModel, filtered and sorted. Unknown values go last in either direction.
class SortedTable : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit SortedTable(TableModel& model, QObject* parent = nullptr);

    /// Keeps the rows whose search text matches `text` as a Query, and that `keeps` does if it is set.
    void setFilter(const QString& text, std::function<bool(const TableRow&)> keeps = {});
    const Table& table() const { return m_model.table(); }
    const TableRow& rowAt(int row) const { return m_model.rowAt(mapToSource(index(row, 0)).row()); }
    /// The row of the layer or the first group with it in; invalid if there is none.
    QModelIndex indexOfLayer(Maybe<LayerId> layer) const;
    /// Tab-separated, with a line of titles.
    QString spreadsheetText(const std::vector<int>& rows) const;

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const TableModel& m_model;
    Query m_query;
    std::function<bool(const TableRow&)> m_keeps;
};

} // namespace nnscope
