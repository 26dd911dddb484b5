// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/items/tablemodel.h"
#include <QTableView>
#include <QTimer>

namespace nnscope {

/// A read-only table whose sentences wrap, for findings and problems. Ctrl+C copies the selected rows, or else all.
class ProseTable : public QTableView {
    Q_OBJECT

public:
    /// The table gives its columns.
    ProseTable(const Table& table, QWidget* parent);

    int rowCount() const { return m_model.rowCount(); }
    /// Shown while there are no rows.
    const QString& emptyText() const { return m_emptyText; }

    QSize minimumSizeHint() const override { return {120, 48}; }

signals:
    /// By a click, Enter or Space.
    void chosen(int row);

protected:
    void setEmptyText(const QString& text);
    void setTable(Table table);

    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fitNextRows();
    void copyRows() const;

    TableModel m_model;
    QString m_emptyText;
    int m_fittedRows = 0;
    QTimer m_fitting;
};

} // namespace nnscope
