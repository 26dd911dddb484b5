// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/rankingreport.h"

#include "model/analysis/compare/explanation.h"
#include "model/formats/configuration.h"
#include "model/report/comparereport.h"
#include "model/text/format.h"

#include <QDir>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct RankingRow {
    const Ranking& ranking;
    const RankedSide& side;

    bool isFirst() const { return &side == &ranking.sides.front(); }
};

QString resultOf(const RankingRow& row)
{
    const std::vector<RankedSide>& sides = row.ranking.sides;
    const bool isShared = std::ranges::count(sides, row.side.place, &RankedSide::place) > 1;
    if (!row.side.isRanked())
        return u"failed"_s;
    if (row.side.place > 1)
        return row.side.verdict != Verdict::Slower ? u"undecided"_s
            : isShared && row.side.interval        ? u"slower, tie"_s
                                                   : u"slower"_s;
    if (!isShared)
        return sides.size() > 1 && sides[1].isRanked() ? u"fastest"_s : u"alone"_s;
    const RankedSide& judged = row.isFirst() ? sides[1] : row.side;
    return judged.verdict == Verdict::Same || judged.interval ? u"tie"_s : u"undecided"_s;
}

QString describeBackends(const RankedSide& side)
{
    QStringList parts;
    for (const auto& [name, share] : side.backends)
        parts << (side.backends.size() == 1 ? name : name + u' ' + formatPercent(share));
    return parts.isEmpty() && side.isRanked() ? u"not known"_s : parts.join(u", ");
}

const std::vector<Column<RankingRow>>& rankingColumns()
{
    using Row = const RankingRow&;
    static const std::vector<Column<RankingRow>> columns{
        {{"label", u"Side"_s}, [](Row row) { return row.side.label(); }},
        {{"place", u"Place"_s, Unit::Count, u"Those that the runs cannot tell apart share one"_s},
         [](Row row) { return cellIf(row.side.isRanked(), row.side.place); }},
        {{"typical_ns", u"Inference"_s, Unit::Duration, u"The typical inference of the typical runs"_s},
         [](Row row) { return cellIf(row.side.isRanked(), row.side.typical); }},
        {{"behind", u"Against the fastest"_s, Unit::Relative, u"With the interval in which it lies"_s},
         [](Row row) {
             return cellIf(row.side.isRanked() && !row.isFirst(),
                           {row.side.behind, describeBehind(row.ranking, row.side)});
         }},
        {{"runs", u"Runs"_s, Unit::Count}, [](Row row) { return row.side.runs; }},
        {{"result", u"Result"_s}, resultOf},
        {{"backends", u"Ran on"_s, Unit::Text, u"By their shares of the operators' time"_s},
         [](Row row) { return describeBackends(row.side); }},
    };
    return columns;
}

QJsonArray partsJson(const std::vector<KindChange>& parts)
{
    QJsonArray json;
    for (const KindChange& part : parts) {
        json << QJsonObject{
            {u"name"_s, part.name}, {u"fastest_ns"_s, qint64(part.before)}, {u"typical_ns"_s, qint64(part.after)}};
    }
    return json;
}

QJsonObject rankedSideJson(const RankedSide& side)
{
    const auto ifRanked = [&](const QJsonValue& value) { return side.isRanked() ? value : QJsonValue(); };
    QJsonArray backends;
    for (const auto& [name, share] : side.backends)
        backends << QJsonObject{{u"name"_s, name}, {u"share"_s, share}};
    return {{u"path"_s, side.path},
            {u"label"_s, side.label()},
            {u"place"_s, ifRanked(side.place)},
            {u"runs"_s, qint64(side.runs)},
            {u"typical_ns"_s, ifRanked(qint64(side.typical))},
            {u"verdict"_s, ifRanked(Verdict{side.verdict}.name())},
            {u"typical_change_percent"_s, ifRanked(side.behind * 100)},
            {u"interval_percent"_s, intervalJson(side.interval)},
            {u"backends"_s, backends},
            {u"blocks"_s, partsJson(side.blocks)},
            {u"kinds"_s, partsJson(side.kinds)},
            {u"remarks"_s, QJsonArray::fromStringList(side.remarks)}};
}

} // namespace

QString describeBehind(const Ranking& ranking, const RankedSide& row)
{
    if (&row == &ranking.sides.front() || !row.isRanked())
        return {};
    const auto text = [&](double change) {
        return row.behind >= 1 ? u'×' + formatFigure(change + 1) : formatRelativeChange(change);
    };
    if (!row.interval)
        return text(row.behind);
    if (row.interval->isByGap)
        return u"%1 (at least %2)"_s.arg(text(row.behind), text(row.interval->low));
    return u"%1 (%2 to %3)"_s.arg(text(row.behind), text(row.interval->low), text(row.interval->high));
}

QStringList reasonsOf(const Ranking& ranking, const RankedSide& row)
{
    const QString blocks = namedAdditions(row.blocks);
    const QString kinds = namedAdditions(row.kinds);
    const QString difference = formatChange(row.typical - ranking.sides.front().typical);
    QStringList reasons;
    if (!blocks.isEmpty() && !kinds.isEmpty())
        reasons << u"Its %1 lie mainly in %2. By kind: %3."_s.arg(difference, blocks, kinds);
    else if (!(blocks + kinds).isEmpty())
        reasons << u"Its %1 lie mainly in %2."_s.arg(difference, blocks + kinds);
    return reasons + row.remarks;
}

QString titleOfRanking(const QStringList& paths)
{
    const auto folderOf = [](const QString& path) { return QFileInfo(QDir::cleanPath(path)).absoluteDir(); };
    const QDir first = folderOf(paths.value(0));
    const bool isOneFolder = std::ranges::count(paths, first, folderOf) == paths.size();
    return u"Ranking of "_s + (isOneFolder ? printable(first.dirName()) : countOf(paths.size(), "side"));
}

Table rankingTable(const Ranking& ranking)
{
    Table table = tableWith(u"ranking"_s, rankingColumns());
    if (!configurationNamed(ranking.sides.front().side.title).name.isEmpty())
        table.columns.front().title = u"Configuration"_s;
    for (const RankedSide& side : ranking.sides)
        table.rows.push_back({.cells = cellsOf(rankingColumns(), {ranking, side}), .searchText = side.label()});
    return table;
}

Table rankingReasonsTable(const Ranking& ranking)
{
    Table table{u"reasons"_s, {{"label", u"Side"_s}, {"reasons", u"Why"_s, Unit::Sentences}}};
    for (const RankedSide& side : ranking.sides) {
        const QString reasons = reasonsOf(ranking, side).join(u' ');
        const auto same = std::ranges::find(table.rows, reasons, [](const TableRow& row) { return row.cells[1].text; });
        if (same != table.rows.end())
            same->cells[0].text += u" · "_s + side.label();
        else if (!reasons.isEmpty())
            table.rows.push_back({{side.label(), reasons}});
    }
    return table;
}

Report rankingReport(const Ranking& ranking)
{
    return {u"Ranking"_s,
            {{{}, {ranking.headline(), rankingTable(ranking)}},
             {u"Why"_s, {rankingReasonsTable(ranking)}},
             {{}, {ranking.notes.begin(), ranking.notes.end()}}}};
}

QJsonObject rankingJson(const Ranking& ranking)
{
    QJsonArray sides;
    for (const RankedSide& side : ranking.sides)
        sides << rankedSideJson(side);
    return {{u"headline"_s, ranking.headline()},
            {u"sides"_s, sides},
            {u"notes"_s, QJsonArray::fromStringList(ranking.notes)},
            {u"warnings"_s, QJsonArray::fromStringList(ranking.warnings)}};
}

} // namespace nnscope
