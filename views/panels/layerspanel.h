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

namespace nnscope {

class NoteLabel;
class RowView;

/// The table of layers, with its grouping, its filter and the notes on what its figures mean.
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
    Maybe<NetworkId> chosenNetwork() const;

    Document& m_document;
    TableModel m_model;
    SortedTable m_rows{m_model};
    GroupBy m_grouping = GroupBy::Layer;
    std::pair<QString, Maybe<NetworkId>> m_filtered; ///< The text and the network that the rows are kept by.

    QComboBox* m_groupBy;
    QComboBox* m_network;
    QLineEdit* m_filter;
    NoteLabel* m_notes;
    RowView* m_view;
    int m_rank = -1; ///< The column by which the table last came ranked.

    QString m_columnLayout; ///< What the widths were last fitted to.
    bool m_mustReveal = true;
    BackgroundJob m_job;
};

} // namespace nnscope
