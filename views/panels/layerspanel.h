// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/parts.h"
#include "model/document/document.h"
#include "model/document/items/tablemodel.h"
#include "model/jobs/backgroundjob.h"
#include "views/charts/chart.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QMenu;

namespace nnscope {

class RowView;

/// The table of the selected network's layers, with its grouping, its filter and its choice of columns.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Document& document, QWidget* parent = nullptr);

    std::vector<ChartOffer> charts();
    bool isBusy() const { return m_job.isBusy(); }

protected:
    void focusInEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void createControls();
    void createTable();
    void followDocument();
    void applyControls();
    void compute();
    void followModel();
    void fitColumns();
    void revealSelection();
    void choose();
    void showMenu(QPoint position);
    void copyRows(bool all);
    bool isWanted(int column) const;
    void listColumns(QMenu& menu);

    Document& m_document;
    TableModel m_model;
    SortedTable m_rows{m_model};
    GroupBy m_grouping = GroupBy::Layer;
    QString m_filtered; ///< The text that the rows are kept by.
    QVariantMap m_chosenColumns; ///< By key: whether the user wants it, where they have said.
    QComboBox* m_groupBy;
    QLineEdit* m_filter;
    RowView* m_view;
    int m_rank = -1; ///< The column by which the table last came ranked.

    QString m_columnLayout; ///< What the widths were last fitted to.
    bool m_mustReveal = true;
    BackgroundJob m_job;
};

} // namespace nnscope
