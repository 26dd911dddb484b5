// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QTableWidget>

namespace nnscope {

/// A read-only table whose sentences wrap, for findings and problems. Ctrl+C copies the selected rows, or else all.
class ProseTable : public QTableWidget {
    Q_OBJECT

public:
    enum Content { Name, Figure, Sentences };

    struct Column {
        QString title;
        Content content;
    };

    struct Row {
        QStringList cells;
        QString copiedAs;
        QString toolTip;
    };

    ProseTable(std::vector<Column> columns, QWidget* parent);

    /// Shown while there are no rows.
    const QString& emptyText() const { return m_emptyText; }

    QSize minimumSizeHint() const override { return {120, 48}; }

signals:
    /// By a click, Enter or Space.
    void chosen(int row);

protected:
    void setEmptyText(const QString& text);
    void setRows(std::vector<Row> rows);

    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void copyRows() const;

    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
    QString m_emptyText;
};

} // namespace nnscope
