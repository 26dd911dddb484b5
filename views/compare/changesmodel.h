// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"

#include <QAbstractTableModel>

namespace nnscope {

/// One row for each of NetworkComparison::layers, in that order.
class ChangesModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Status, Before, After, Change, Relative, Remark, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Null empties the table.
    void setPair(ComparedPairPtr pair);

    /// The rows under a line of headings, with tabs between the cells and times in microseconds.
    QString spreadsheetText(const std::vector<int>& rows) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const LayerChange& changeAt(int row) const { return m_pair->comparison.layers[static_cast<std::size_t>(row)]; }

    ComparedPairPtr m_pair;
};

} // namespace nnscope
