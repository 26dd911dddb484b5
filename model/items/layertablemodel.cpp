// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/items/layertablemodel.h"

#include "model/items/figuretext.h"
#include "model/items/itemroles.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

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
        m_shown.clear();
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

void LayerTableModel::setFilter(const QString& text, Index network)
{
    if (text == m_filter && network == m_network)
        return;
    beginResetModel();
    m_filter = text;
    m_network = network;
    m_shown = arranged(m_table);
    endResetModel();
    emit refreshed();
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
            table.known[column] = table.known[column]
                || !std::holds_alternative<std::monostate>(
                                      cellValue(*statistics->trace, row, static_cast<LayerColumn>(column)));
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
    std::vector<std::size_t> wanted = arranged(table);

    // The rows on show first keep their places, then new ones are added, then all are sorted.
    std::vector<bool> isMissing(table.rows.size());
    for (const std::size_t position : wanted)
        isMissing[position] = true;
    std::vector<std::size_t> kept;
    for (const std::size_t position : m_shown) {
        const auto found = table.rowByKey.constFind(m_table.rows[position].key);
        if (found != table.rowByKey.constEnd() && isMissing[*found]) {
            kept.push_back(*found);
            isMissing[*found] = false;
        }
    }

    if (kept.empty() || kept.size() < m_shown.size() || table.grouping != m_table.grouping) {
        beginResetModel();
        m_table = std::move(table);
        m_shown = std::move(wanted);
        endResetModel();
    } else {
        m_table = std::move(table);
        m_shown = std::move(kept);
        if (wanted.size() > m_shown.size()) {
            beginInsertRows({}, rowCount(), static_cast<int>(wanted.size()) - 1);
            std::ranges::copy_if(wanted, std::back_inserter(m_shown),
                                 [&](std::size_t position) { return bool(isMissing[position]); });
            endInsertRows();
        }
        rearrange(std::move(wanted));
        announceValues();
    }
    emit refreshed();
}

std::vector<std::size_t> LayerTableModel::arranged(const Table& table) const
{
    std::vector<std::size_t> shown;
    std::vector<CellValue> values(table.rows.size());
    for (std::size_t position = 0; position < table.rows.size(); ++position) {
        const LayerRow& row = table.rows[position];
        if ((m_network == NoIndex || row.network == m_network)
            && row.searchText.contains(m_filter, Qt::CaseInsensitive)) {
            shown.push_back(position);
            values[position] = cellValue(*table.statistics->trace, row, m_sortColumn);
        }
    }
    // Unknown values go last in either direction.
    const auto unknown = std::stable_partition(shown.begin(), shown.end(), [&](std::size_t position) {
        return !std::holds_alternative<std::monostate>(values[position]);
    });
    const bool isText = isTextColumn(m_sortColumn);
    std::stable_sort(shown.begin(), unknown, [&](std::size_t first, std::size_t second) {
        if (m_sortOrder == Qt::DescendingOrder)
            std::swap(first, second);
        if (isText)
            return std::get<QString>(values[first]).compare(std::get<QString>(values[second]), Qt::CaseInsensitive) < 0;
        return std::get<double>(values[first]) < std::get<double>(values[second]);
    });
    return shown;
}

void LayerTableModel::rearrange(std::vector<std::size_t> shown)
{
    if (shown == m_shown)
        return;
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    std::vector<int> newRows(m_table.rows.size());
    for (std::size_t row = 0; row < shown.size(); ++row)
        newRows[shown[row]] = static_cast<int>(row);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& old : before)
        after << index(newRows[m_shown[static_cast<std::size_t>(old.row())]], old.column());
    m_shown = std::move(shown);
    changePersistentIndexList(before, after);
    emit layoutChanged({}, VerticalSortHint);
}

void LayerTableModel::announceValues()
{
    if (!m_shown.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, LayerColumnCount - 1));
}

void LayerTableModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= LayerColumnCount)
        return;
    m_sortColumn = static_cast<LayerColumn>(column);
    m_sortOrder = order;
    rearrange(arranged(m_table));
}

bool LayerTableModel::hasColumn(LayerColumn column) const
{
    if (column == LayerColumn::Network)
        return m_network == NoIndex && m_table.statistics->networks.size() > 1;
    if (column == LayerColumn::Backend)
        return grouping().by != GroupBy::Backend;
    const bool isAlwaysShown = column != LayerColumn::Kind && column <= LayerColumn::Deviation;
    return isAlwaysShown || m_table.known[static_cast<std::size_t>(column)];
}

QModelIndex LayerTableModel::indexOfLayer(Index layer) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (std::ranges::binary_search(rowAt(row).layers, layer))
            return index(row, 0);
    }
    return {};
}

QString LayerTableModel::spreadsheetText(const std::vector<int>& rows) const
{
    const auto lineOf = [this](const auto& cellOf) {
        QStringList cells;
        for (int section = 0; section < LayerColumnCount; ++section) {
            if (const auto column = static_cast<LayerColumn>(section); hasColumn(column))
                cells << cellOf(column);
        }
        return QString(cells.join(u'\t') + u'\n');
    };
    QString text = lineOf([this](LayerColumn column) { return spreadsheetTitle(column, grouping().by); });
    for (const int row : rows) {
        text += lineOf([&](LayerColumn column) {
            return spreadsheetCell(cellValue(*m_table.statistics->trace, rowAt(row), column), column);
        });
    }
    return text;
}

int LayerTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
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
    const auto text = [&] { return cellText(cellValue(*m_table.statistics->trace, row, column), column); };
    switch (role) {
    case Qt::DisplayRole:
        return text();
    case Qt::ToolTipRole: {
        const QString explanation = timingExplanation(*m_table.statistics->trace, row.timing);
        const QString tip = isTextColumn(column) && column != LayerColumn::Backend ? text() : explanation;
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
    case LayerRole:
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

} // namespace nnscope
