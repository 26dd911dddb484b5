// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/layercolumns.h"

#include "model/document/items/spreadsheet.h"
#include "model/text/format.h"
#include "model/trace/timing.h"

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum class CellUnit { Text, Count, Fraction, Duration, Work };

struct ColumnFacts {
    const char* title;
    CellUnit unit;
    const char* explanation;
};

const ColumnFacts& factsOf(LayerColumn column)
{
    static constexpr std::array<ColumnFacts, LayerColumnCount> Columns{{
        {"", CellUnit::Text, "The name"},
        {"Network", CellUnit::Text, "The network that it belongs to"},
        {"Backend", CellUnit::Text, "Where its workloads ran"},
        {"Kind", CellUnit::Text, "The kind of operation"},
        {"Share", CellUnit::Fraction, "Its part of the summed workload time of its network"},
        {"Per inference", CellUnit::Duration, "Its mean time in one inference"},
        {"Median", CellUnit::Duration, "Half of its executions took at most this long"},
        {"p95", CellUnit::Duration, "95% of its executions took at most this long"},
        {"Min", CellUnit::Duration, "Its shortest execution"},
        {"Max", CellUnit::Duration, "Its longest execution"},
        {"Std dev", CellUnit::Duration, "The sample standard deviation of its executions"},
        {"Kernels", CellUnit::Duration, "The mean time per inference in the backend's kernels"},
        {"Executions", CellUnit::Count, "How many executions the figures cover"},
        {"Total", CellUnit::Duration, "The sum of all those executions"},
        {"MACs", CellUnit::Work, "Multiply-accumulates in one execution, worked out from the shapes"},
        {"MAC/s", CellUnit::Work,
         "The rate achieved, in multiply-accumulates per second. A low one marks an inefficient layer"},
        {"To win (est.)", CellUnit::Duration,
         "An estimate of the time per inference that it would save at the rate of comparable layers in this run"},
        {"Layers", CellUnit::Count, "How many layers are in the group"},
        {"Order", CellUnit::Count, "Its place in the order of execution"},
    }};
    return Columns[static_cast<std::size_t>(column)];
}

template <typename Number>
CellValue cellIf(bool known, Number number)
{
    return known ? CellValue(static_cast<double>(number)) : CellValue();
}

CellValue cellOfText(const QString& text)
{
    return text.isEmpty() ? CellValue() : CellValue(text);
}

} // namespace

CellValue cellValue(const Trace& trace, const LayerRow& row, LayerColumn column)
{
    const bool ran = row.time.count > 0;
    switch (column) {
    case LayerColumn::Name:
        return row.name;
    case LayerColumn::Network:
        return trace.networks[row.network].label;
    case LayerColumn::Backend:
        if (row.timing != Timing::WallClock)
            return u"%1 (%2)"_s.arg(row.backend, timingLabel(row.timing));
        return cellOfText(row.backend);
    case LayerColumn::Kind:
        return cellOfText(row.kind);
    case LayerColumn::Share:
        return cellIf(ran || row.time.total > 0, row.share);
    case LayerColumn::Total:
        return cellIf(ran || row.time.total > 0, row.time.total);
    case LayerColumn::Runs:
        return cellIf(true, row.time.count);
    case LayerColumn::PerInference:
        return cellIf(ran || row.perInference > 0, row.perInference);
    case LayerColumn::Median:
        return cellIf(row.time.hasSpread, row.time.median);
    case LayerColumn::P95:
        return cellIf(row.time.hasSpread, row.time.p95);
    case LayerColumn::Min:
        return cellIf(row.time.hasExtremes, row.time.min);
    case LayerColumn::Max:
        return cellIf(row.time.hasExtremes, row.time.max);
    case LayerColumn::Deviation:
        return cellIf(row.time.hasSpread && row.time.count > 1, row.time.deviation);
    case LayerColumn::KernelTime:
        return cellIf(row.kernelTime.has_value(), row.kernelTime.value_or(0));
    case LayerColumn::MultiplyAccumulates:
        return cellIf(row.multiplyAccumulates.has_value(), row.multiplyAccumulates.value_or(0));
    case LayerColumn::Rate:
        return cellIf(row.rate.has_value(), row.rate.value_or(0));
    case LayerColumn::Recoverable:
        return cellIf(row.recoverable.has_value(), row.recoverable.value_or(0));
    case LayerColumn::Members:
        return cellIf(row.order == 0, row.layers.size());
    case LayerColumn::Order:
        return cellIf(row.order > 0, row.order);
    }
    return {};
}

bool isTextColumn(LayerColumn column)
{
    return factsOf(column).unit == CellUnit::Text;
}

QString columnTitle(LayerColumn column, GroupBy by)
{
    constexpr std::array Names{"Layer", "Backend", "Name scope", "Kind", "Kernel"};
    return QString::fromUtf8(column == LayerColumn::Name ? Names[static_cast<std::size_t>(by)] : factsOf(column).title);
}

QString columnExplanation(LayerColumn column, GroupBy by)
{
    const QString text = QString::fromUtf8(factsOf(column).explanation);
    const bool aboutRuns =
        column == LayerColumn::Runs || (column >= LayerColumn::Median && column <= LayerColumn::Deviation);
    return by != GroupBy::Layer && aboutRuns
        ? text + u". For a group, the sum within one inference counts as one execution"_s
        : text;
}

QString cellText(const CellValue& value, LayerColumn column)
{
    const double* number = std::get_if<double>(&value);
    if (!number)
        return std::holds_alternative<QString>(value) ? std::get<QString>(value) : QString();
    switch (factsOf(column).unit) {
    case CellUnit::Fraction:
        return formatPercent(*number);
    case CellUnit::Duration:
        return formatDuration(*number);
    case CellUnit::Work:
        return formatAmount(*number, "").trimmed();
    default:
        return formatCount(qRound64(*number));
    }
}

QString spreadsheetTitle(LayerColumn column, GroupBy by)
{
    const CellUnit unit = factsOf(column).unit;
    return columnTitle(column, by)
        + (unit == CellUnit::Duration       ? u" (ms)"_s
               : unit == CellUnit::Fraction ? u" (%)"_s
                                            : QString());
}

QString spreadsheetCell(const CellValue& value, LayerColumn column)
{
    const double* number = std::get_if<double>(&value);
    if (!number)
        return spreadsheetWords(cellText(value, column));
    const CellUnit unit = factsOf(column).unit;
    return unit == CellUnit::Duration ? spreadsheetNumber(*number / 1e6, 6)
        : unit == CellUnit::Fraction  ? spreadsheetNumber(*number * 100, 3)
                                      : spreadsheetNumber(*number, 0);
}

} // namespace nnscope
