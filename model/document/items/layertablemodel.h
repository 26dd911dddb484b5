// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/items/layercolumns.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

#include <array>
#include <bitset>

namespace nnscope {

/// The figures of a document's layers, or of groups of them. Rows are worked out in the background, and keep their
/// places through new snapshots.
class LayerTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit LayerTableModel(Document& document, QObject* parent = nullptr);

    /// That of the rows on show; a change takes effect once its rows are ready.
    Grouping grouping() const { return m_table.grouping; }
    void setGrouping(Grouping grouping);

    bool isBusy() const { return m_job.isBusy(); }

    /// Whether the column tells anything about the rows.
    bool hasColumn(LayerColumn column) const;

    const LayerRow& rowAt(int row) const { return m_table.rows[m_order[static_cast<std::size_t>(row)]]; }
    const CellValue& valueAt(int row, LayerColumn column) const
    {
        return m_table.values[static_cast<std::size_t>(column)][m_order[static_cast<std::size_t>(row)]];
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

signals:
    /// The rows, or the answers of hasColumn(), may be others.
    void refreshed();
    void failed(const QString& message);

private:
    struct Table {
        StatisticsPtr statistics;
        Grouping grouping;
        std::vector<LayerRow> rows;
        QHash<QString, std::size_t> rowByKey;
        std::array<std::vector<CellValue>, LayerColumnCount> values; ///< Made once, since a sort asks many times.
        std::bitset<LayerColumnCount> known;
        double largestShare = 0;
    };

    static Table makeTable(const StatisticsPtr& statistics, Grouping grouping, const std::stop_token& stop);
    void compute();
    void show(Table table);
    void announceValues();

    Document& m_document;
    Grouping m_wantedGrouping;
    Table m_table;
    std::vector<std::size_t> m_order; ///< Into Table::rows, in the order in which they first came.
    BackgroundJob m_job;
};

/// The rows of a LayerTableModel, filtered and sorted. Unknown values go last in either direction.
class SortedLayerTable : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit SortedLayerTable(LayerTableModel& table);

    /// Keeps the rows whose name, backend, kind or kernels hold the text, in one network or for NoIndex in all.
    /// Returns whether that is a change.
    bool setFilter(const QString& text, Index network);

    /// Whether the column tells anything about the rows that are kept.
    bool hasColumn(LayerColumn column) const;

    const LayerRow& rowAt(int row) const { return m_table.rowAt(mapToSource(index(row, 0)).row()); }

    /// The row of the layer or the first group with it in; invalid if there is none.
    QModelIndex indexOfLayer(Index layer) const;

    /// Tab-separated, with a line of titles.
    QString spreadsheetText(const std::vector<int>& rows) const;

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    const LayerTableModel& m_table;
    QString m_text;
    Index m_network = NoIndex;
};

} // namespace nnscope
