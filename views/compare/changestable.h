// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparedpair.h"

#include <QWidget>

class QTreeView;

namespace nnscope {

class SortedTable;
class TableModel;

/// The table of changes with its filters. A change is an Index into NetworkComparison::layers.
class ChangesTable : public QWidget {
    Q_OBJECT

public:
    explicit ChangesTable(QWidget* parent = nullptr);

    void setPair(const ComparedPairPtr& pair);

    /// Without a signal. Absent selects nothing.
    void setCurrent(Maybe<Index> change);

signals:
    void picked(Index change);

private:
    QVariant decorate(std::size_t row, int column, int role) const;
    void copySelected() const;

    ComparedPairPtr m_pair;
    TableModel* m_model;
    SortedTable* m_sorted;
    QTreeView* m_view;
    bool m_following = false;
};

} // namespace nnscope
