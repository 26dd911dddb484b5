// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/explanation.h"
#include "model/base/error.h"
#include "model/report/comparereport.h"
#include "model/text/format.h"
#include "views/charts/changecharts.h"
#include "views/charts/changestyle.h"
#include "views/export/charttable.h"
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

/// The few words in large type, which must not say more than the verdict does.
Html leadOf(const NetworkComparison& comparison)
{
    const Verdict& verdict = comparison.verdict;
    const QString words = !verdict.finding.isEmpty() ? verdict.finding
        : verdict.kind == Verdict::Inconclusive      ? u"May be noise"_s
        : verdict.kind == Verdict::Same              ? u"No change"_s
                                                     : QString();
    return words.isEmpty() ? element("strong", formatRelativeChange(comparison.relativeChange()))
                           : element("strong.words", words);
}

Html changeCard(const ComparedPair& pair, const QString& runs)
{
    const NetworkComparison& comparison = pair.comparison;
    const Verdict& verdict = comparison.verdict;
    const Html lead = leadOf(comparison) + Html(u" "_s) + element("span", comparison.name);
    const Html change = element("h2", u"Against the baseline"_s)
        + element("p", lead, {{"class", u"lead "_s + verdict.name()}})
        + element("p.headline", verdict.finding.isEmpty() ? comparison.headline() : comparison.describeInference());
    Html words = element("p", verdict.text())
        + element("p", QStringList{explain(comparison), comparison.describeLayers()}.join(u' ').trimmed());
    for (const QString& warning : comparison.warnings)
        words += element("p.caveat", warning);
    // The page has said the rest, of its own run.
    const QString before = particularsBefore(pair).join(u", ");
    words += element(
        "p.note",
        u"%1.%2 %3"_s.arg(runs, before.isEmpty() ? before : u" The baseline: %1."_s.arg(before), comparison.modelHint)
            .trimmed());
    return element("div.card.answer",
                   element("div", change) + factsHtml(largestFlagged(comparison)) + element("div.across", words));
}

Html changesHtml(const NetworkComparison& comparison, const Trace& pageTrace)
{
    constexpr std::size_t MostChanges = 500;
    Table table = changesTable(comparison);
    table.rows.resize(std::min(table.rows.size(), MostChanges));
    // A folder can have runs of other models than the one that the page draws.
    for (std::size_t row = 0; row < table.rows.size() && comparison.runs.after->trace().get() == &pageTrace; ++row)
        table.rows[row].layers = comparison.layers[row].layers.after;
    return tableHtml(table) + leftOutLine(MostChanges, comparison.layers.size(), "row");
}

void addChangeDetails(PageSection& section, const ComparedPairPtr& pair, const Trace& pageTrace)
{
    const NetworkComparison& comparison = pair->comparison;
    for (const ChartKind& kind : chartTable()) {
        const auto make = [&](const ChartOptions& options) {
            Chart chart = kind.make({.pair = pair}, options, {});
            // The card has said all the rest.
            chart.subtitle = comparison.name;
            if (chart.finding == comparison.headline())
                chart.finding.clear();
            return chart;
        };
        // Families have no rows that stand for the same work, so their difference by kind is all there is to draw.
        const bool isTelling = comparison.relation != Relation::FamiliesOnly || kind.name == u"difference";
        try {
            if (kind.sources == ChartKind::OfComparison && (kind.places & ChartKind::OnPage) != 0 && isTelling
                && !comparison.layers.empty())
                section.parts.emplace_back(PageFigure(make, {}, PageFigure::Full));
        } catch (const Error&) {
            continue;
        }
    }
    section.parts.emplace_back(changesHtml(comparison, pageTrace));
}

} // namespace

BaselineParts baselineParts(const PageSource& source, const std::stop_token& stop)
{
    constexpr std::size_t MostCompared = 4;
    const Comparison& comparison = *source.baseline;
    const QString runs = titleOfSides(comparison.sides->before, comparison.sides->after);
    std::vector<const NetworkComparison*> matched;
    for (const NetworkComparison& network : comparison.networks) {
        if (network.isMatched())
            matched.push_back(&network);
    }
    std::ranges::stable_sort(matched, std::greater(), [](const NetworkComparison* network) {
        return std::pair(network->verdict.kind == Verdict::Slower, network->after.total);
    });

    BaselineParts parts{elementIfAny("p.caveat", comparison.overall().join(u' ')), {u"changes"_s, u"Changes"_s}};
    for (std::size_t place = 0; place < std::min(matched.size(), MostCompared) && !stop.stop_requested(); ++place) {
        const ComparedPairPtr pair = pairToShow(*matched[place]);
        parts.answer += changeCard(*pair, runs);
        addChangeDetails(parts.details, pair, *source.statistics->trace);
    }
    parts.answer += leftOutLine(MostCompared, matched.size(), "comparison")
        + elementIfAny("p.caveat", comparison.otherUnused().join(u' '));
    return parts;
}

} // namespace nnscope
