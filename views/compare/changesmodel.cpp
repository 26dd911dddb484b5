// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/changesmodel.h"

#include "model/document/items/itemroles.h"
#include "model/document/items/spreadsheet.h"
#include "model/text/format.h"
#include "views/compare/changestyle.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString changeCellText(const LayerChange& layer, int column)
{
    switch (column) {
    case ChangesModel::Name:
        return layer.label;
    case ChangesModel::Status:
        return nameOf(layer.status);
    case ChangesModel::Before:
        return layer.before.count > 0 ? formatDuration(layer.before.median) : QString();
    case ChangesModel::After:
        return layer.after.count > 0 ? formatDuration(layer.after.median) : QString();
    case ChangesModel::Change:
        return layer.isMeasured ? formatChange(layer.change()) : QString();
    case ChangesModel::Relative:
        return layer.relativeText();
    default:
        return layer.remark;
    }
}

QVariant changeSortKey(const LayerChange& layer, int column)
{
    switch (column) {
    case ChangesModel::Before:
        return static_cast<qint64>(layer.before.median);
    case ChangesModel::After:
        return static_cast<qint64>(layer.after.median);
    case ChangesModel::Change:
        return static_cast<qint64>(std::abs(layer.change()));
    case ChangesModel::Relative:
        return layer.relativeChange().value_or(0);
    default:
        return changeCellText(layer, column);
    }
}

QVariant changeAlignment(int column)
{
    const bool isFigure = column >= ChangesModel::Before && column <= ChangesModel::Relative;
    return (Qt::AlignVCenter | (isFigure ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

void ChangesModel::setPair(ComparedPairPtr pair)
{
    beginResetModel();
    m_pair = std::move(pair);
    endResetModel();
}

QString ChangesModel::spreadsheetText(const std::vector<int>& rows) const
{
    const auto microseconds = [](bool known, Nanos time) {
        return known ? spreadsheetNumber(static_cast<double>(time) / 1000, 3) : QString();
    };
    QString text = u"Layer\tStatus\tBefore (µs)\tAfter (µs)\tChange (µs)\tRelative (%)\tRemark\n"_s;
    for (const int row : rows) {
        const LayerChange& layer = changeAt(row);
        const std::optional<double> relative = layer.relativeChange();
        const QStringList cells{spreadsheetWords(layer.name),
                                nameOf(layer.status),
                                microseconds(layer.before.count > 0, layer.before.median),
                                microseconds(layer.after.count > 0, layer.after.median),
                                microseconds(layer.isMeasured, layer.change()),
                                relative ? spreadsheetNumber(*relative * 100, 1) : QString(),
                                spreadsheetWords(layer.remark)};
        text += cells.join(u'\t') + u'\n';
    }
    return text;
}

int ChangesModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_pair ? 0 : static_cast<int>(m_pair->comparison.layers.size());
}

int ChangesModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ChangesModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const LayerChange& layer = changeAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
        return changeCellText(layer, index.column());
    case Qt::DecorationRole:
        return index.column() == Status ? colorOf(layer.status, Theme::current()) : QVariant();
    case Qt::TextAlignmentRole:
        return changeAlignment(index.column());
    case Qt::ToolTipRole:
        return changeToolTip(*m_pair, layer);
    case SortRole:
        return changeSortKey(layer, index.column());
    case SearchRole:
        return QString(layer.label + u'\n' + layer.name);
    case FlaggedRole:
        return layer.status != ChangeStatus::Same;
    default:
        return {};
    }
}

QVariant ChangesModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList headings{u"Layer"_s,  u"Status"_s,   u"Before"_s, u"After"_s,
                                      u"Change"_s, u"Relative"_s, u"Remark"_s};
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole)
        return changeAlignment(section);
    if (role == Qt::ToolTipRole && (section == Before || section == After))
        return u"The time per inference: the median, or the mean if a side has only totals"_s;
    if (role == Qt::ToolTipRole && section == Change)
        return u"Sorts by size, whatever the sign"_s;
    if (role == Qt::DisplayRole && section == Name && m_pair && m_pair->comparison.relation != Relation::SameLayers)
        return m_pair->comparison.relation == Relation::SameModel ? u"Operator"_s : u"Family"_s;
    return role == Qt::DisplayRole ? headings.value(section) : QVariant();
}

} // namespace nnscope
