// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/selection.h"

#include <QTreeView>

namespace nnscope {

/// The look and the manners that the Layers table and the Structure tree share. It understands ItemRole.
class RowView : public QTreeView {
    Q_OBJECT

public:
    explicit RowView(Selection& selection, QWidget* parent = nullptr);

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);

    /// Selects the row and scrolls to it, or for an invalid index selects nothing. It does not emit chosen().
    void reveal(const QModelIndex& index);

    /// Makes the column as wide as its title and the sample need.
    void fitColumn(int column, const QString& sample);

    QSize minimumSizeHint() const override { return {120, 48}; }

signals:
    /// The user went to the row; for an invalid index, cleared the selection.
    void chosen(const QModelIndex& index);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Selection& m_selection;
    QString m_emptyText;
};

} // namespace nnscope
