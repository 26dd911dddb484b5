// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/items/layercolumns.h"

#include <QAbstractTableModel>

#include <bitset>

namespace nnscope {

/// The figures of a document's layers, or of groups of them. Rows are worked out in the background, and keep their
/// identity through new snapshots and sorting.
class LayerTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit LayerTableModel(Document& document, QObject* parent = nullptr);

    /// That of the rows on show; a change takes effect once its rows are ready.
    Grouping grouping() const { return m_table.grouping; }
    void setGrouping(Grouping grouping);

    /// Keeps the rows whose name, backend, kind or kernels hold the text, in one network or for NoIndex in all.
    void setFilter(const QString& text, Index network);

    bool isBusy() const { return m_job.isBusy(); }

    /// Whether the column tells anything about the rows.
    bool hasColumn(LayerColumn column) const;

    const LayerRow& rowAt(int row) const { return m_table.rows[m_shown[static_cast<std::size_t>(row)]]; }

    /// The row of the layer or the first group with it in; invalid if there is none.
    QModelIndex indexOfLayer(Index layer) const;

    /// Tab-separated, with a line of titles.
    QString spreadsheetText(const std::vector<int>& rows) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;
    void sort(int column, Qt::SortOrder order) override;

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
        std::bitset<LayerColumnCount> known;
        double largestShare = 0;
    };

    static Table makeTable(const StatisticsPtr& statistics, Grouping grouping, const std::stop_token& stop);
    void compute();
    void show(Table table);
    std::vector<std::size_t> arranged(const Table& table) const;
    void rearrange(std::vector<std::size_t> shown);
    void announceValues();

    Document& m_document;
    Grouping m_wantedGrouping;
    QString m_filter;
    Index m_network = NoIndex;
    LayerColumn m_sortColumn = LayerColumn::Total;
    Qt::SortOrder m_sortOrder = Qt::DescendingOrder;
    Table m_table;
    std::vector<std::size_t> m_shown; ///< Into Table::rows, filtered and sorted.
    BackgroundJob m_job;
};

} // namespace nnscope
