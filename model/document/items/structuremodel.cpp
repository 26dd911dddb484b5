// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/structuremodel.h"

#include "model/document/items/itemroles.h"
#include "model/text/format.h"

#include <array>

namespace nnscope {
namespace {

int alignmentOfStructureColumn(int section)
{
    const auto column = static_cast<StructureColumn>(section);
    using enum StructureColumn;
    const bool isFigure = column != Name && column != Thread && column != Backend && column != Details;
    return ((isFigure ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

void StructureModel::Node::renumber(std::size_t from)
{
    for (std::size_t position = from; position < children.size(); ++position)
        children[position]->row = static_cast<int>(position);
}

StructureModel::StructureModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent)
    , m_document(document)
    , m_statistics(document.statistics())
    , m_root(std::make_unique<Node>())
{
    connect(&document, &Document::replaced, this, [this] {
        beginResetModel();
        m_statistics = m_document.statistics();
        m_root = std::make_unique<Node>();
        endResetModel();
    });
    connect(&document, &Document::changed, this, &StructureModel::follow);
    connect(&document.selection(), &Selection::markedChanged, this, &StructureModel::announceMarks);
}

StructureModel::Node& StructureModel::nodeAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : *m_root;
}

QModelIndex StructureModel::indexOfNode(const Node& node) const
{
    return node.parent ? createIndex(node.row, 0, &node) : QModelIndex();
}

StructureModel::Node& StructureModel::filled(Node& node) const
{
    if (!std::exchange(node.isFilled, true)) {
        for (const StructureKey& key : childKeys(*m_statistics->trace, node.key))
            node.children.push_back(std::make_unique<Node>(Node{key, &node}));
        node.renumber(0);
    }
    return node;
}

void StructureModel::follow()
{
    if (m_statistics == m_document.statistics())
        return;
    m_statistics = m_document.statistics();
    update(*m_root);
}

void StructureModel::update(Node& node)
{
    if (!node.isFilled)
        return;
    const std::vector<StructureKey> wanted = childKeys(*m_statistics->trace, node.key);
    const QModelIndex parent = indexOfNode(node);
    auto& children = node.children;

    // Both lists are sorted, so one pass finds each run of rows that went or came.
    std::size_t row = 0;
    while (row < children.size() || row < wanted.size()) {
        const auto place = children.begin() + static_cast<std::ptrdiff_t>(row);
        std::size_t gone = row;
        while (gone < children.size() && (row == wanted.size() || children[gone]->key < wanted[row]))
            ++gone;
        if (gone > row) {
            beginRemoveRows(parent, static_cast<int>(row), static_cast<int>(gone) - 1);
            children.erase(place, children.begin() + static_cast<std::ptrdiff_t>(gone));
            node.renumber(row);
            endRemoveRows();
            continue;
        }
        std::vector<std::unique_ptr<Node>> added;
        for (std::size_t next = row; next < wanted.size() && (place == children.end() || wanted[next] < (*place)->key);
             ++next)
            added.push_back(std::make_unique<Node>(Node{wanted[next], &node}));
        if (added.empty()) {
            update(*children[row++]);
            continue;
        }
        beginInsertRows(parent, static_cast<int>(row), static_cast<int>(row + added.size()) - 1);
        children.insert(place, std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
        node.renumber(row);
        endInsertRows();
        row += added.size();
    }
    if (!children.empty())
        emit dataChanged(index(0, 0, parent), index(children.back()->row, StructureColumnCount - 1, parent));
}

void StructureModel::announceMarks()
{
    for (const auto& network : m_root->children) {
        if (!network->children.empty()) {
            emit dataChanged(indexOfNode(*network->children.front()), indexOfNode(*network->children.back()),
                             {MarkedRole});
        }
    }
}

Selected StructureModel::selectedAt(const QModelIndex& index) const
{
    return selectionOf(*m_statistics->trace, nodeAt(index).key);
}

QModelIndex StructureModel::indexOf(const Selected& selected) const
{
    if (!isCurrent())
        return {};
    const Node* node = &filled(*m_root);
    for (const StructureKey& key : pathTo(*m_statistics->trace, selected)) {
        const auto& children = filled(nodeAt(indexOfNode(*node))).children;
        const auto child = std::ranges::lower_bound(children, key, {}, [](const auto& each) { return each->key; });
        if (child == children.end() || (*child)->key != key)
            return {};
        node = child->get();
    }
    return indexOfNode(*node);
}

QModelIndex StructureModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, nodeAt(parent).children[static_cast<std::size_t>(row)].get());
}

QModelIndex StructureModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOfNode(*nodeAt(child).parent) : QModelIndex();
}

int StructureModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(filled(nodeAt(parent)).children.size());
}

int StructureModel::columnCount(const QModelIndex&) const
{
    return StructureColumnCount;
}

bool StructureModel::hasChildren(const QModelIndex& parent) const
{
    const Node& node = nodeAt(parent);
    // The top is always filled in, because no dataChanged() could tell a view that it has rows now.
    if (node.isFilled || !node.parent)
        return rowCount(parent) > 0;
    return parent.column() == 0 && hasChildKeys(*m_statistics->trace, node.key);
}

QVariant StructureModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const StructureKey key = nodeAt(index).key;
    const auto column = static_cast<StructureColumn>(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return structureText(*m_statistics, key, column);
    case Qt::ToolTipRole: {
        const bool isLayerName = key.kind == StructureKey::Layer && column == StructureColumn::Name;
        const QString text = isLayerName ? m_statistics->trace->layers[LayerId(key.number)].displayName
                                         : structureText(*m_statistics, key, column);
        return text.isEmpty() ? QVariant() : plainToolTip(text);
    }
    case Qt::TextAlignmentRole:
        return alignmentOfStructureColumn(index.column());
    case MarkedRole:
        return key.kind == StructureKey::Layer && m_document.selection().isMarked(LayerId(key.number));
    case LayersRole:
        return QVariant::fromValue(
            presentOf<LayerId>({key.kind == StructureKey::Layer ? LayerId(key.number) : Maybe<LayerId>()}));
    default:
        return {};
    }
}

QVariant StructureModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    constexpr std::array<std::pair<const char*, const char*>, StructureColumnCount> Headers{{
        {"Name", "Networks, their inferences and layers, the layers' workloads and every execution of those"},
        {"Per inference", "Its time in the typical inference"},
        {"Start of life", "From the beginning of the run. That of a network is when it was loaded"},
        {"End of life", "From the beginning of the run. That of a network is when it was unloaded"},
        {"Duration", "From its start of life to its end of life"},
        {"Thread", "Where its life began"},
        {"GUID", "The runtime's number for it"},
        {"Backend", "Where it ran"},
        {"Count", "Every finished inference or execution, whatever the warm-up and the range filter leave out"},
        {"Total", "The sum of all those, as the runtime timed them"},
        {"Details", "Remarks, and labels of kinds that nnscope does not know"},
    }};
    if (orientation != Qt::Horizontal || section < 0 || section >= StructureColumnCount)
        return {};
    const auto& [title, explanation] = Headers[static_cast<std::size_t>(section)];
    if (role == Qt::DisplayRole || role == Qt::ToolTipRole)
        return QString::fromUtf8(role == Qt::DisplayRole ? title : explanation);
    return role == Qt::TextAlignmentRole ? alignmentOfStructureColumn(section) : QVariant();
}

} // namespace nnscope
