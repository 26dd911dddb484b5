// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/items/structuretext.h"

#include <QAbstractItemModel>

namespace nnscope {

/// The tree network > layer > workload > execution, with each network's inferences. A row exists only once its parent's
/// rows were asked for, and later snapshots arrive as row inserts.
class StructureModel : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit StructureModel(Document& document, QObject* parent = nullptr);

    Selected selectedAt(const QModelIndex& index) const;

    /// False while the document has a snapshot that this model has yet to hear of.
    bool isCurrent() const { return m_statistics->trace == m_document.statistics()->trace; }

    /// The row of the narrowest thing selected; invalid for nothing.
    QModelIndex indexOf(const Selected& selected) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    struct Node {
        StructureKey key;
        Node* parent = nullptr;
        int row = 0;
        bool isFilled = false;
        std::vector<std::unique_ptr<Node>> children;

        void renumber(std::size_t from);
    };

    Node& nodeAt(const QModelIndex& index) const;
    QModelIndex indexOfNode(const Node& node) const;
    Node& filled(Node& node) const;
    void follow();
    void update(Node& node);
    void announceMarks();

    Document& m_document;
    StatisticsPtr m_statistics;
    std::unique_ptr<Node> m_root;
};

} // namespace nnscope
