// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/layertablemodel.h"

#include "model/document/items/itemroles.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {

LayerTableModel::LayerTableModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent)
    , m_document(document)
    , m_table{.statistics = document.statistics()}
{
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        beginResetModel();
        m_order.clear();
        m_table.rows.clear();
        m_table.rowByKey.clear();
        endResetModel();
    });
    connect(&document, &Document::changed, this, &LayerTableModel::compute);
    connect(&document.selection(), &Selection::markedChanged, this, &LayerTableModel::announceValues);
    connect(&m_job, &BackgroundJob::failed, this, &LayerTableModel::failed);
    compute();
}

void LayerTableModel::setGrouping(Grouping grouping)
{
    if (grouping == m_wantedGrouping)
        return;
    m_wantedGrouping = grouping;
    m_job.cancel();
    compute();
}

LayerTableModel::Table LayerTableModel::makeTable(const StatisticsPtr& statistics, Grouping grouping,
                                                  const std::stop_token& stop)
{
    Table table{statistics, grouping, layerRows(*statistics, grouping, stop)};
    for (std::size_t position = 0; position < table.rows.size(); ++position) {
        const LayerRow& row = table.rows[position];
        table.rowByKey.insert(row.key, position);
        table.largestShare = std::max(table.largestShare, row.share);
        for (std::size_t column = 0; column < table.known.size(); ++column) {
            const CellValue& value =
                table.values[column].emplace_back(cellValue(*statistics->trace, row, static_cast<LayerColumn>(column)));
            table.known[column] = table.known[column] || !std::holds_alternative<std::monostate>(value);
        }
    }
    return table;
}

void LayerTableModel::compute()
{
    m_job.enqueue([statistics = m_document.statistics(), grouping = m_wantedGrouping](
                      const std::stop_token& stop) { return makeTable(statistics, grouping, stop); },
                  [this](Table table) { show(std::move(table)); });
}

void LayerTableModel::show(Table table)
{
    std::vector<std::size_t> kept;
    std::vector<bool> isKept(table.rows.size());
    for (const std::size_t position : m_order) {
        const auto found = table.rowByKey.constFind(m_table.rows[position].key);
        if (found != table.rowByKey.constEnd() && !isKept[*found]) {
            kept.push_back(*found);
            isKept[*found] = true;
        }
    }

    if (kept.empty() || kept.size() < m_order.size() || table.grouping != m_table.grouping) {
        beginResetModel();
        m_table = std::move(table);
        m_order.resize(m_table.rows.size());
        std::iota(m_order.begin(), m_order.end(), 0);
        endResetModel();
    } else {
        m_table = std::move(table);
        m_order = std::move(kept);
        announceValues();
        if (m_table.rows.size() > m_order.size()) {
            beginInsertRows({}, rowCount(), static_cast<int>(m_table.rows.size()) - 1);
            for (std::size_t position = 0; position < isKept.size(); ++position) {
                if (!isKept[position])
                    m_order.push_back(position);
            }
            endInsertRows();
        }
    }
    emit refreshed();
}

void LayerTableModel::announceValues()
{
    if (!m_order.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, LayerColumnCount - 1));
}

bool LayerTableModel::hasColumn(LayerColumn column) const
{
    if (column == LayerColumn::Network)
        return m_table.statistics->networks.size() > 1;
    if ((column == LayerColumn::Backend && grouping().by == GroupBy::Backend)
        || (column == LayerColumn::Runs && m_table.statistics->trace->onlyDescribes()))
        return false;
    if (column == LayerColumn::Order && !std::ranges::all_of(m_table.statistics->trace->networks, &Network::orderKnown))
        return false;
    // A live trace has no figures yet, but will.
    const Trace& trace = *m_table.statistics->trace;
    const bool isAlwaysShown = !trace.onlyDescribes() && std::ranges::none_of(trace.networks, &Network::hasOnlyTotals)
        && column != LayerColumn::Kind && column != LayerColumn::KernelTime && column <= LayerColumn::Total;
    return isAlwaysShown || m_table.known[static_cast<std::size_t>(column)];
}

int LayerTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int LayerTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : LayerColumnCount;
}

QVariant LayerTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const LayerRow& row = rowAt(index.row());
    const auto column = static_cast<LayerColumn>(index.column());
    const auto text = [&] { return cellText(valueAt(index.row(), column), column); };
    switch (role) {
    case Qt::DisplayRole:
        return text();
    case Qt::ToolTipRole: {
        const QString explanation = timingExplanation(*m_table.statistics->trace, row.timing);
        const QString tip = column == LayerColumn::Name              ? row.fullName
            : isTextColumn(column) && column != LayerColumn::Backend ? text()
                                                                     : explanation;
        return tip.isEmpty() ? QVariant() : plainToolTip(tip);
    }
    case Qt::TextAlignmentRole:
        return ((isTextColumn(column) ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    case MarkedRole:
        return std::ranges::any_of(row.layers, [this](Index layer) { return m_document.selection().isMarked(layer); });
    case ShareRole:
        return row.share;
    case BarRole:
        return m_table.largestShare > 0 ? row.share / m_table.largestShare : 0.0;
    case LayerIndexRole:
        return grouping().by == GroupBy::Layer ? row.layers.front() : NoIndex;
    default:
        return {};
    }
}

QVariant LayerTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= LayerColumnCount)
        return {};
    const auto column = static_cast<LayerColumn>(section);
    switch (role) {
    case Qt::DisplayRole:
        return columnTitle(column, grouping().by);
    case Qt::ToolTipRole:
        return columnExplanation(column, grouping().by);
    case Qt::TextAlignmentRole:
        return ((isTextColumn(column) ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    case Qt::InitialSortOrderRole:
        return isTextColumn(column) || column == LayerColumn::Order ? Qt::AscendingOrder : Qt::DescendingOrder;
    default:
        return {};
    }
}

SortedLayerTable::SortedLayerTable(LayerTableModel& table)
    : m_table(table)
{
    setSourceModel(&table);
}

bool SortedLayerTable::setFilter(const QString& text, Index network)
{
    if (text == m_text && network == m_network)
        return false;
    m_text = text;
    m_network = network;
    // One change of layout, where invalidateFilter() would signal each of thousands of scattered rows.
    invalidate();
    return true;
}

bool SortedLayerTable::hasColumn(LayerColumn column) const
{
    return m_table.hasColumn(column) && (column != LayerColumn::Network || m_network == NoIndex);
}

QModelIndex SortedLayerTable::indexOfLayer(Index layer) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (std::ranges::binary_search(rowAt(row).layers, layer))
            return index(row, 0);
    }
    return {};
}

QString SortedLayerTable::spreadsheetText(const std::vector<int>& rows) const
{
    const auto lineOf = [this](const auto& cellOf) {
        QStringList cells;
        for (int section = 0; section < LayerColumnCount; ++section) {
            if (const auto column = static_cast<LayerColumn>(section); hasColumn(column))
                cells << cellOf(column);
        }
        return QString(cells.join(u'\t') + u'\n');
    };
    QString text = lineOf([this](LayerColumn column) { return spreadsheetTitle(column, m_table.grouping().by); });
    for (const int row : rows) {
        text += lineOf([&](LayerColumn column) {
            return spreadsheetCell(column == LayerColumn::Name
                                       ? rowAt(row).fullName
                                       : m_table.valueAt(mapToSource(index(row, 0)).row(), column),
                                   column);
        });
    }
    return text;
}

bool SortedLayerTable::filterAcceptsRow(int row, const QModelIndex&) const
{
    const LayerRow& layers = m_table.rowAt(row);
    return (m_network == NoIndex || layers.network == m_network)
        && layers.searchText.contains(m_text, Qt::CaseInsensitive);
}

bool SortedLayerTable::lessThan(const QModelIndex& left, const QModelIndex& right) const
{
    const auto column = static_cast<LayerColumn>(left.column());
    const CellValue& first = m_table.valueAt(left.row(), column);
    const CellValue& second = m_table.valueAt(right.row(), column);
    if (first.index() != second.index())
        return std::holds_alternative<std::monostate>(first) == (sortOrder() == Qt::DescendingOrder);
    if (const auto* text = std::get_if<QString>(&first))
        return text->compare(std::get<QString>(second), Qt::CaseInsensitive) < 0;
    return first < second;
}

} // namespace nnscope
