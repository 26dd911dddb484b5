// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/items/structuremodel.h"

#include <QWidget>

namespace nnscope {

class RowView;

/// The tree network > layer > workload > execution, linked to the selection.
class StructurePanel : public QWidget {
    Q_OBJECT

public:
    explicit StructurePanel(Document& document, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void fitColumns();
    void choose();
    void showMenu(QPoint position);
    void revealSelection();
    void unfoldOnlyNetwork();

    Document& m_document;
    StructureModel m_model;
    RowView* m_view;
    QList<QPersistentModelIndex> m_unfoldedToReveal;
    bool m_hasEstimates = false;
    bool m_mustReveal = true;
    bool m_hasUnfoldedNetwork = false;
};

} // namespace nnscope
