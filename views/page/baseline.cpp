// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/base/error.h"
#include "model/compare/explanation.h"
#include "model/compare/verdict.h"
#include "model/items/itemroles.h"
#include "views/compare/changecharts.h"
#include "views/compare/changesmodel.h"
#include "views/compare/changestyle.h"
#include "views/compare/comparisonexport.h"
#include "views/page/htmltable.h"
#include "views/page/sections.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

FactSection largestFlagged(const NetworkComparison& comparison)
{
    constexpr std::size_t MostFlagged = 5;
    FactSection section{u"Largest flagged changes"_s, FactSection::List};
    for (const LayerChange& layer : comparison.layers) {
        const bool isFlagged = layer.status != ChangeStatus::Same && layer.status != ChangeStatus::Unmatched;
        if (isFlagged && layer.isMeasured && section.facts.size() < MostFlagged)
            section.facts.push_back({layer.label, changeCaption(layer), {}, layer.name});
    }
    return section;
}

Html changeCard(const ComparedPair& pair, const QString& runs)
{
    const NetworkComparison& comparison = pair.comparison;
    const Verdict verdict = verdictOf(comparison);
    const Html lead = element("strong", formatRelativeChange(comparison.relativeChange())) + Html(u" "_s)
        + element("span", comparison.name);
    const Html change = element("h2", u"Against the baseline"_s)
        + element("p", lead, {{"class", u"lead "_s + verdict.name()}}) + element("p.headline", comparison.headline());
    Html words = element("p", verdict.text())
        + element("p", QStringList{explain(comparison), comparison.describeLayers()}.join(u' ').trimmed());
    for (const QString& warning : comparison.warnings)
        words += element("p.caveat", warning);
    words +=
        element("p.note", QStringList{runs + u'.', comparedCoverage(pair), comparison.modelHint}.join(u' ').trimmed());
    return element("div.card.answer",
                   element("div", change) + factsHtml(largestFlagged(comparison)) + element("div.across", words));
}

Html changesHtml(const ComparedPairPtr& pair)
{
    constexpr int MostChanges = 500;
    ChangesModel model;
    model.setPair(pair);
    HtmlTable table{u"changes"_s};
    table.sortedBy = ChangesModel::Change;
    for (int column = 0; column < model.columnCount(); ++column) {
        const auto header = [&](int role) { return model.headerData(column, Qt::Horizontal, role); };
        table.columns.push_back({header(Qt::DisplayRole).toString(), header(Qt::ToolTipRole).toString(),
                                 (header(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0});
    }
    for (int row = 0; row < std::min(model.rowCount(), MostChanges); ++row) {
        HtmlTable::Row& line = table.rows.emplace_back();
        line.fullName = pair->comparison.layers[row].name;
        for (int column = 0; column < model.columnCount(); ++column) {
            const QModelIndex index = model.index(row, column);
            HtmlTable::Cell& cell = line.cells.emplace_back(HtmlTable::Cell{index.data().toString()});
            if (table.columns[column].isFigure && !cell.text.isEmpty())
                cell.value = index.data(SortRole).toDouble();
        }
        line.tone = nameOf(pair->comparison.layers[row].status);
    }
    return table.rows.empty() ? Html()
                              : table.toHtml() + leftOutLine(MostChanges, pair->comparison.layers.size(), "row");
}

void addChangeDetails(PageSection& section, const ComparedPairPtr& pair)
{
    const NetworkComparison& comparison = pair->comparison;
    const auto addChart = [&](ChartId id) {
        const auto make = [&](const ChartOptions& options) {
            Chart chart = comparisonChart(id, pair, {}, options);
            // The card has said all the rest.
            chart.subtitle = comparison.name + u" · "_s + comparison.headline();
            return chart;
        };
        section.parts.emplace_back(PageFigure(make, {}, PageFigure::Full));
    };
    if (!comparison.kinds.empty())
        addChart(ChartId::Difference);
    if (comparison.basis != Basis::Families && !comparison.layers.empty())
        addChart(ChartId::Changes);
    if (comparison.basis != Basis::Families && whyNoMedianInferences(*pair).isEmpty())
        addChart(ChartId::MedianInferences);
    section.parts.emplace_back(changesHtml(pair));
}

} // namespace

BaselineParts baselineParts(const PageSource& source, const std::stop_token& stop)
{
    constexpr std::size_t MostCompared = 4;
    const PageBaseline& baseline = *source.baseline;
    const StatisticsPtr& after = source.statistics;
    std::vector<NetworkMatch> matches =
        baseline.chosen ? std::vector{*baseline.chosen} : matchNetworks(*baseline.statistics, *after, stop);
    for (const auto side : {&NetworkMatch::before, &NetworkMatch::after}) {
        if (std::ranges::all_of(matches, [side](const NetworkMatch& match) { return match.*side == NoIndex; })) {
            throw Error(u"The %1 has no complete inference to compare, apart from warm-up."_s.arg(
                side == &NetworkMatch::before ? u"baseline" : u"run"));
        }
    }

    QStringList alone;
    std::erase_if(matches, [&](const NetworkMatch& match) {
        if (match.before == NoIndex)
            alone << after->trace->networks[match.after].label + u" is only in this run."_s;
        else if (match.after == NoIndex)
            alone << baseline.statistics->trace->networks[match.before].label + u" is only in the baseline."_s;
        return match.before == NoIndex || match.after == NoIndex;
    });
    if (matches.empty())
        alone.prepend(u"No network is in both runs, so nothing is compared (%1)."_s.arg(baseline.runs));
    std::ranges::stable_sort(matches, std::greater(),
                             [&](const NetworkMatch& match) { return after->networks[match.after].time.total; });

    BaselineParts parts{{}, {u"changes"_s, u"Changes"_s}};
    const RunSets sets{measuredLike(baseline.sets.before, *baseline.statistics, stop),
                       measuredLike(baseline.sets.after, *after, stop)};
    alone += sets.unused();
    for (std::size_t place = 0; place < std::min(matches.size(), MostCompared); ++place) {
        const ComparedPairPtr pair = comparePair(baseline.statistics, after, matches[place], sets, stop);
        if (stop.stop_requested())
            return {};
        parts.answer += changeCard(*pair, baseline.runs);
        addChangeDetails(parts.details, pair);
    }
    parts.answer +=
        leftOutLine(MostCompared, matches.size(), "comparison") + elementIfAny("p.caveat", alone.join(u' '));
    return parts;
}

} // namespace nnscope
