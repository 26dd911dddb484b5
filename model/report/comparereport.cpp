// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/comparereport.h"
#include "model/analysis/compare/explanation.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/text/format.h"
#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

const std::vector<Column<LayerChange>>& changeColumns()
{
    using Row = const LayerChange&;
    const QString typical = u"Its time in the typical inference"_s;
    static const std::vector<Column<LayerChange>> columns{
        {{"label"}, [](Row row) { return row.label; }},
        {{"status", u"Status"_s}, [](Row row) { return nameOf(row.status); }},
        {{"before", u"Before"_s, Unit::Duration, typical},
         [](Row row) { return cellIf(row.before.count > 0, row.before.typical); }},
        {{"after", u"After"_s, Unit::Duration, typical},
         [](Row row) { return cellIf(row.after.count > 0, row.after.typical); }},
        {{"change", u"Change"_s, Unit::Change, u"The time after, less the time before"_s},
         [](Row row) { return cellIf(row.isMeasured, row.change()); }},
        {{"relative", u"Relative"_s, Unit::Relative},
         [](Row row) {
             return cellIf(row.relativeChange().has_value(), {row.relativeChange().value_or(0), row.relativeText()});
         }},
        {{"remark", u"Remark"_s, Unit::Text, {}, Everywhere & ~InTerminal}, [](Row row) { return row.remark; }},
    };
    return columns;
}

/// With a bar for each, so that the terminal has the picture too.
Table kindsTable(const NetworkComparison& network, bool everyKind)
{
    constexpr std::size_t KindsListed = 8;
    constexpr double LongestBar = 20;
    Table table{u"kinds"_s,
                {{"kind", u"Kind"_s},
                 {"before", u"Before"_s, Unit::Duration},
                 {"after", u"After"_s, Unit::Duration},
                 {"change", u"Change"_s, Unit::Change},
                 {"bar"}}};
    const auto largest = static_cast<double>(std::max<Nanos>(std::abs(network.kinds.front().change()), 1));
    for (const KindChange& kind : largestKinds(network, everyKind ? network.kinds.size() : KindsListed)) {
        const auto length = std::lround(LongestBar * static_cast<double>(std::abs(kind.change())) / largest);
        // A remainder can be below 0, and is then no time that anything took.
        table.rows.push_back(
            {{kind.isMatched ? u"%1 (%2)"_s.arg(kind.name, countOf(std::ssize(kind.rows), "row")) : kind.name,
              cellIf(kind.before >= 0, kind.before), cellIf(kind.after >= 0, kind.after), kind.change(),
              QString(length, kind.change() < 0 ? u'-' : u'+')}});
    }
    return table;
}

void addChanges(ReportSection& section, const NetworkComparison& network, bool everyLayer)
{
    constexpr std::size_t AlwaysListed = 10;
    // Between runtimes or backends nearly every row is flagged.
    const bool listsFlagged = network.yardstick == Yardstick::OtherLayers;
    Table table = changesTable(network);
    std::vector<TableRow> rows = std::exchange(table.rows, {});
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const LayerChange& layer = network.layers[row];
        if (!layer.remark.isEmpty())
            rows[row].cells.front().text += u" (%1)"_s.arg(layer.remark);
        if (everyLayer || row < AlwaysListed || (listsFlagged && layer.status != ChangeStatus::Same))
            table.rows.push_back(std::move(rows[row]));
    }
    const std::int64_t rest = std::ssize(rows) - std::ssize(table.rows);
    section.parts.emplace_back(std::move(table));
    if (rest > 0) {
        section.parts.emplace_back(u"%1%2 (--all lists them)"_s.arg(
            countOf(rest, network.relation == Relation::SameLayers ? "more layer" : "more row"),
            listsFlagged ? u" not flagged"_s : QString()));
    }
}

ReportSection sectionOfChange(const CompareResult& result, const NetworkComparison& network, bool everyLayer)
{
    QStringList notes{network.headline()};
    if (network.isMatched())
        notes << network.describeVerdict() << explain(network)
              << u"Before: %1. After: %2."_s.arg(network.beforeCoverage, network.afterCoverage);
    notes << network.describeLayers() << network.warnings;
    if (network.relation == Relation::FamiliesOnly && !network.modelHint.isEmpty())
        notes << compareHint(result);
    ReportSection section{network.name, {notes.begin(), notes.end()}};
    if (network.relation == Relation::SameModel && !network.kinds.empty())
        section.parts.emplace_back(kindsTable(network, everyLayer));
    addChanges(section, network, everyLayer);
    return section;
}

} // namespace

Table changesTable(const NetworkComparison& network)
{
    Table table = tableWith(u"changes"_s, changeColumns());
    table.columns.front().title = capitalised(nameOf(network.relation));
    for (const LayerChange& layer : network.layers)
        table.rows.push_back({.cells = cellsOf(changeColumns(), layer),
                              .fullName = layer.name,
                              .searchText = layer.label + u'\n' + layer.name,
                              .tone = nameOf(layer.status)});
    return table;
}

Report compareReport(const CompareResult& result, bool everyLayer)
{
    const QStringList overall = result.overall();
    Report report{u"%1 → %2"_s.arg(result.beforePath, result.afterPath), {{{}, {overall.begin(), overall.end()}}}};
    for (const NetworkComparison& network : result.networks)
        report.sections.push_back(sectionOfChange(result, network, everyLayer));
    return report;
}

QString compareHint(const CompareResult& result)
{
    const SetPair& pair = result.sides->pairs.front();
    const bool canShare =
        canShareModel(*pair.before->trace(), *pair.after->trace()) && !pair.after->trace()->run.runtime.compilesAhead;
    for (const NetworkComparison& network : result.networks) {
        if (!network.modelHint.isEmpty())
            return network.modelHint + (canShare ? u" Give it as --model FILE."_s : QString());
    }
    if (canShare && !pair.after->trace()->has(Content::Model)
        && !std::ranges::all_of(result.networks, &NetworkComparison::isMatched))
        return u"If a run's networks are the partitions of one model, --model FILE compares them as one."_s;
    return {};
}

} // namespace nnscope
