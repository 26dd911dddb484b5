// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/layertable.h"
#include "model/analysis/search.h"
#include "model/text/format.h"
#include <algorithm>
#include <array>

#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Cell backendCell(const LayerRow& row)
{
    return row.timing == Timing::WallClock ? row.backend : u"%1 (%2)"_s.arg(row.backend, timingLabel(row.timing));
}

Cell blockCell(const LayerRow& row)
{
    const LayerGroups& groups = row.statistics->groupsOf(*row.network);
    return row.layer && groups.blocks.size() > 1 ? groups.blockOf(row.layers.front()).name : QString();
}

Cell outputCell(const LayerRow& row)
{
    return row.layer && row.statistics->trace->onlyDescribes() ? outputText(*row.layer) : QString();
}

Cell workShareCell(const LayerRow& row)
{
    const NetworkWork& work = row.statistics->networks[*row.network].work;
    const bool isKnown = row.statistics->trace->onlyDescribes() && work.isWhole && row.multiplyAccumulates > 0;
    return isKnown ? row.multiplyAccumulates.value_or(0) / work.atLeast : Cell();
}

template <auto Figure>
Cell spreadCell(const LayerRow& row)
{
    return cellIf(row.figures.time.showsSpread(), row.figures.time.*Figure);
}

template <auto Figure>
Cell extremeCell(const LayerRow& row)
{
    return cellIf(row.figures.time.showsExtremes(), row.figures.time.*Figure);
}

/// As `Conv2D 17` does, and `n8` does not. The costly layers decide, since those are the ones in sight.
bool doLabelsTellKinds(const std::vector<LayerRow>& rows)
{
    Nanos balance = 0;
    for (const LayerRow& row : rows) {
        if (!row.layer || row.layer->role != LayerRole::Operator)
            continue;
        const bool tells = row.layer->label.contains(row.layer->details.kind.left(3), Qt::CaseInsensitive);
        balance += (tells ? 1 : -1) * std::max<Nanos>(row.figures.time.typical, 1);
    }
    return balance >= 0;
}

} // namespace

const std::vector<Column<LayerRow>>& layerColumns()
{
    using Row = const LayerRow&;
    // For a figure that JSON and CSV already have under a released name, which often covers every execution.
    constexpr unsigned Shown = Everywhere & ~InData;
    constexpr unsigned Detail = InWindow | InInspector;
    // Scripts count the columns of the CSV, which come in this order, so a new one goes last.
    static const std::vector<Column<LayerRow>> columns{
        {{"label", u"Layer"_s, Unit::Text, u"The name"_s, Shown | Leading}, [](Row row) { return row.name; }},
        {{"network", u"Network"_s, Unit::Text, u"The network that it belongs to"_s, OnPage},
         [](Row row) {
             return cellIf(row.statistics->networks.size() > 1, row.statistics->trace->networks[*row.network].label);
         }},
        {{"backend", u"Backend"_s, Unit::Text, u"Where its workloads ran"_s, Shown}, backendCell},
        {{"kind", u"Kind"_s, Unit::Text, u"The kind of operation"_s, Shown},
         [](Row row) { return row.layer ? printable(row.layer->details.kind) : QString(); }},
        {{"typical_share", u"Share"_s, Unit::Share, u"Its part of the time that its network's layers take"_s,
          Everywhere | Leading},
         [](Row row) { return cellIf(row.hasRun(), row.figures.share); }},
        {{"typical_ns", u"Per inference"_s, Unit::Duration, u"Its time in the typical inference"_s,
          Everywhere | Leading},
         [](Row row) { return cellIf(row.hasRun(), row.figures.time.typical); }},
        {{"recoverable_ns", u"To win (est.)"_s, Unit::Duration,
          u"An estimate of the time per inference that it would save at the rate of comparable layers in this run"_s,
          Everywhere | Leading},
         [](Row row) { return row.efficiency.recoverable == 0 ? Cell(0, u"–"_s) : Cell(row.efficiency.recoverable); }},
        {{"median", u"Median"_s, Unit::Duration, u"Half of its executions took at most this long"_s, Shown},
         spreadCell<&Distribution::median>},
        {{"p95", u"p95"_s, Unit::Duration, u"95% of its executions took at most this long"_s, Shown},
         spreadCell<&Distribution::p95>},
        {{"min", u"Min"_s, Unit::Duration, u"Its shortest execution"_s, Detail}, extremeCell<&Distribution::min>},
        {{"max", u"Max"_s, Unit::Duration, u"Its longest execution"_s, Detail}, extremeCell<&Distribution::max>},
        {{"deviation", u"Std dev"_s, Unit::Duration, u"The sample standard deviation of its executions"_s, Detail},
         spreadCell<&Distribution::deviation>},
        {{"typical_kernel_ns", u"In kernels"_s, Unit::Duration, u"The time per inference in the backend's kernels"_s,
          Detail | InData},
         [](Row row) { return cellIf(row.figures.kernelTime > 0, row.figures.kernelTime); }},
        {{"wall_clock", u"Wall clock"_s, Unit::Duration, {}, InInspector},
         [](Row row) {
             return cellIf(row.layer && row.figures.wallClock != row.figures.time.typical, row.figures.wallClock);
         }},
        {{"gpu_wait", u"GPU wait"_s, Unit::Duration, {}, InInspector},
         [](Row row) { return cellIf(row.figures.gpuWait > 0, row.figures.gpuWait); }},
        {{"count", u"Executions"_s, Unit::Count, u"How many executions the figures cover"_s, Detail},
         [](Row row) { return cellIf(!row.statistics->trace->onlyDescribes(), row.figures.time.count); }},
        {{"total", u"Total"_s, Unit::Duration, u"The sum of all those executions"_s, Detail},
         [](Row row) { return cellIf(row.hasRun(), row.figures.time.total); }},
        {{"work_share", u"Share of work"_s, Unit::Share, u"Its part of the model's multiply-accumulates"_s,
          Shown | Leading},
         workShareCell},
        {{"multiply_accumulates", u"MACs"_s, Unit::Amount,
          u"Multiply-accumulates in one execution, worked out from the shapes"_s, Shown & ~InTerminal},
         [](Row row) { return row.multiplyAccumulates; }},
        {{"multiply_accumulates_per_second", u"MAC/s"_s, Unit::Amount,
          u"The rate achieved, in multiply-accumulates per second. A low one marks an inefficient layer"_s,
          (Everywhere & ~InTerminal) | Leading},
         [](Row row) { return row.efficiency.rate; }},
        {{"weight_bytes", u"Weights"_s, Unit::Bytes, u"Its constants, as the model stores them"_s, Shown | Leading},
         [](Row row) {
             return row.layer && row.statistics->trace->onlyDescribes() && row.layer->details.weightBytes > 0
                 ? row.layer->details.weightBytes
                 : Cell();
         }},
        {{"output", u"Output"_s, Unit::Text, u"Its shape and data type"_s, (Shown & ~InInspector) | Leading},
         outputCell},
        {{"layers", u"Layers"_s, Unit::Count, u"How many layers are in the group"_s, InWindow | Leading},
         [](Row row) { return cellIf(!row.layer, row.layers.size()); }},
        {{"order", u"Order"_s, Unit::Position, u"Its place in the order of execution"_s, InWindow | OnPage | InData},
         [](Row row) { return cellIf(row.order > 0, row.order); }},
        {{"block", u"Block"_s, Unit::Text, u"The block of the network that it lies in"_s,
          InWindow | OnPage | InData | Leading},
         blockCell},
        {{"module", u"Module"_s, Unit::Text, u"The PyTorch module that it comes from"_s,
          InWindow | InInspector | InData},
         [](Row row) { return row.layer ? printable(row.layer->module) : QString(); }},
    };
    return columns;
}

QString outputText(const Layer& layer)
{
    const Tensor* output = layer.details.shaped(TensorRole::Output);
    return output ? (output->shapeText() + u' ' + layer.details.dataType).trimmed() : QString();
}

Table layerTable(const std::vector<LayerRow>& rows, GroupBy by)
{
    constexpr std::array Titles{"Layer", "Block", "Stage", "Backend", "Kind", "Kernel", "Processor"};
    Table table = tableWith(u"layers"_s, layerColumns());
    table.columns.front().title = QString::fromLatin1(Titles[static_cast<std::size_t>(by)]);
    QSet<QString> backends;
    for (const LayerRow& row : rows)
        backends << backendCell(row).text;
    if (backends.size() > (backends.contains(QString()) ? 2 : 1))
        table.columns[table.columnOf("backend")].places |= Leading;
    else if (by == GroupBy::Layer && !doLabelsTellKinds(rows))
        table.columns[table.columnOf("kind")].places |= Leading;
    if (by == GroupBy::Backend)
        table.columns[table.columnOf("backend")].places = 0;
    table.sortedBy = table.columnOf(
        !rows.empty() && rows.front().statistics->trace->onlyDescribes() ? "multiply_accumulates" : "typical_ns");
    table.columns[table.sortedBy].places |= InTerminal | Leading;

    // The bars of several networks share one scale, which their shares do not.
    Nanos longest = 1;
    for (const LayerRow& row : rows)
        longest = std::max(longest, row.figures.time.typical);
    for (const LayerRow& row : rows) {
        table.rows.push_back(
            {.cells = cellsOf(layerColumns(), row),
             .key = row.layer ? QString::number(row.layers.front()) : QString::number(*row.network) + u':' + row.name,
             .fullName = row.layer ? row.layer->displayName : row.name,
             .searchText =
                 row.layer ? searchTextOf(*row.statistics, row.layers.front()) : row.name + u'\n' + row.backend,
             .note = timingExplanation(*row.statistics->trace, row.timing),
             .network = row.network,
             .layers = row.layers,
             .bar = static_cast<double>(row.figures.time.typical) / static_cast<double>(longest)});
    }
    return table;
}

void rankLayerRows(std::vector<LayerRow>& rows)
{
    std::ranges::stable_sort(rows, std::greater(), [](const LayerRow& row) {
        return std::pair(row.figures.time.typical, row.multiplyAccumulates.value_or(0));
    });
}

} // namespace nnscope
