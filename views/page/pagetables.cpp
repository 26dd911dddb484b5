// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/figuretext.h"
#include "model/document/items/layercolumns.h"
#include "model/text/format.h"
#include "views/page/htmltable.h"
#include "views/page/sections.h"

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Those that tell something about the rows. What matters most comes first, where a phone shows it.
std::vector<LayerColumn> columnsOnPage(const Trace& trace, const std::vector<LayerRow>& rows)
{
    using enum LayerColumn;
    std::vector columns{Name, PerInference, Share,   Median, P95,     MultiplyAccumulates,
                        Rate, Recoverable,  Backend, Kind,   Network, Order};
    std::erase_if(columns, [&](LayerColumn column) {
        if ((column == Network && trace.networks.size() == 1)
            || (column == Order && !std::ranges::all_of(trace.networks, &nnscope::Network::orderKnown)))
            return true;
        return std::ranges::all_of(rows, [&](const LayerRow& row) {
            return std::holds_alternative<std::monostate>(cellValue(trace, row, column));
        });
    });
    return columns;
}

HtmlTable layerTable(const Trace& trace, const std::vector<LayerRow>& rows)
{
    const std::vector<LayerColumn> columns = columnsOnPage(trace, rows);
    HtmlTable table{u"layers"_s};
    for (const LayerColumn column : columns) {
        if (!table.sortedBy && (column == LayerColumn::PerInference || column == LayerColumn::MultiplyAccumulates))
            table.sortedBy = table.columns.size();
        table.columns.push_back(
            {columnTitle(column, GroupBy::Layer), columnExplanation(column, GroupBy::Layer), !isTextColumn(column)});
    }
    const double largestShare = std::ranges::max_element(rows, {}, &LayerRow::share)->share;
    for (const LayerRow& row : rows) {
        HtmlTable::Row line{{}, row.fullName, row.searchText};
        for (const LayerColumn column : columns) {
            const CellValue value = cellValue(trace, row, column);
            HtmlTable::Cell cell{cellText(value, column)};
            if (const double* number = std::get_if<double>(&value))
                cell.value = *number;
            if (column == LayerColumn::Share && largestShare > 0)
                cell.bar = row.share / largestShare;
            line.cells.push_back(std::move(cell));
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

} // namespace

PageSection networksSection(const Statistics& statistics)
{
    constexpr std::size_t MostNetworks = 200;
    PageSection section{u"networks"_s, u"Networks"_s};
    if (featuredNetworks(statistics).size() == statistics.networks.size())
        return section;
    std::vector<Index> networks(statistics.networks.size());
    std::iota(networks.begin(), networks.end(), 0);
    std::ranges::stable_sort(networks, std::greater(), [&](Index id) { return statistics.networks[id].time.total; });
    networks.resize(std::min(networks.size(), MostNetworks));

    HtmlTable table{u"networks"_s,
                    {{u"Network"_s, {}},
                     {u"Inference"_s, u"The median, or the mean if the input has only totals"_s, true},
                     {u"Total"_s, u"The sum of the inferences that the figures cover"_s, true},
                     {u"Layers"_s, {}, true},
                     {u"Figures cover"_s, {}}}};
    table.sortedBy = 2;
    for (const Index id : networks) {
        const Network& network = statistics.trace->networks[id];
        const NetworkStatistics& figures = statistics.networks[id];
        const auto timeCell = [&](Nanos time) {
            const QString text = formatDuration(time) + (figures.estimated ? u" (estimated)"_s : QString());
            return figures.time.count > 0 ? HtmlTable::Cell{text, static_cast<double>(time)} : HtmlTable::Cell();
        };
        table.rows.push_back({{{network.label},
                               timeCell(figures.time.typical()),
                               timeCell(figures.time.total),
                               {formatCount(std::ssize(network.layers)), static_cast<double>(network.layers.size())},
                               {statistics.describeCoverage(id)}}});
    }
    section.parts = {table.toHtml() + leftOutLine(MostNetworks, statistics.networks.size(), "network")};
    return section;
}

PageSection layersSection(const Statistics& statistics, const std::stop_token& stop)
{
    constexpr std::size_t MostLayers = 2000;
    PageSection section{u"layers"_s, u"Layers"_s};
    std::vector<LayerRow> rows = layerRows(statistics, {}, stop);
    if (rows.empty())
        return section;
    const std::size_t all = rows.size();
    std::ranges::stable_sort(rows, std::greater(), [](const LayerRow& row) {
        return std::pair(row.perInference, row.multiplyAccumulates.value_or(0));
    });
    rows.resize(std::min(all, MostLayers));
    section.parts = {elementIfAny("p.note", figureNotes(statistics, NoIndex).join(u" · "))
                     + layerTable(*statistics.trace, rows).toHtml() + leftOutLine(MostLayers, all, "layer")};
    return section;
}

} // namespace nnscope
