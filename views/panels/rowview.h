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

    /// Selects the row and scrolls to it, or for an invalid index selects nothing. `others` are selected with it.
    /// It does not emit chosen().
    void reveal(const QModelIndex& index, const QModelIndexList& others = {});

    /// The first cell of each selected row, the current one last.
    QModelIndexList chosenRows() const;

    /// Makes the column as wide as its title and the sample need.
    void fitColumn(int column, const QString& sample);

    /// The first column stays where it is while the others scroll. For a flat table, once it has its model.
    void keepNamesInSight();

    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles = {}) override;
    QSize minimumSizeHint() const override { return {120, 48}; }

signals:
    /// The user changed chosenRows(), or chose the same again.
    void chosen();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Emits chosen() if handling the event changes the selection.
    void watch(const std::function<void()>& handle, bool choosesAgain = false);

    Selection& m_selection;
    QString m_emptyText;
};

} // namespace nnscope
