// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/items/layertablemodel.h"
#include "views/charts/chart.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace nnscope {

class NoteLabel;
class RowView;

/// The table of layers, with its grouping, its filter and the notes on what its figures mean.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Document& document, QWidget* parent = nullptr);

    std::vector<ChartOffer> charts();

protected:
    void focusInEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void createControls();
    void createTable();
    void followDocument();
    void applyControls();
    void followModel();
    void fitColumns();
    void revealSelection();
    void choose();
    void showMenu(QPoint position);
    void copyRows(bool all);
    Index chosenNetwork() const;

    Document& m_document;
    LayerTableModel m_model;
    SortedLayerTable m_rows{m_model};
    QComboBox* m_groupBy;
    QSpinBox* m_scopeDepth;
    QComboBox* m_network;
    QLineEdit* m_filter;
    NoteLabel* m_notes;
    RowView* m_view;
    LayerColumn m_rank = LayerColumn::PerInference;
    QString m_columnLayout; ///< What the widths were last fitted to.
    bool m_mustReveal = true;
};

} // namespace nnscope
