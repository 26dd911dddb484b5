// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/reporthtml.h"
#include <algorithm>
#include <span>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype LongestCell = 160;
constexpr qsizetype LongestRowName = 500;

Html breakingAtScopes(const QString& name)
{
    return Html::fromMarkup(QString(Html(name).markup()).replace(u'/', u"/<wbr>"_s));
}

Html headHtml(const Table& table, const std::vector<int>& columns)
{
    Html cells;
    for (const int place : columns) {
        const Heading& column = table.columns[place];
        cells += element(column.isFigure() ? "th.figure" : "th", column.title,
                         {{"scope", u"col"_s},
                          {"title", column.help},
                          {"aria-sort", place == table.sortedBy ? u"descending"_s : QString()}});
    }
    return element("thead", element("tr", cells));
}

Html rowHtml(const Table& table, const TableRow& row, std::span<const int> columns)
{
    const QString name = table.textAt(row, 0);
    Html cells = element(
        "th", breakingAtScopes(shortenedTo(LongestCell, name)),
        {{"scope", u"row"_s}, {"title", row.fullName == name ? QString() : shortenedTo(LongestRowName, row.fullName)}});
    for (const int place : columns.subspan(1)) {
        const Heading& column = table.columns[place];
        const Cell& cell = row.cells[place];
        cells += element(
            column.unit == Unit::Change ? "td.change"
                : column.isFigure()     ? "td"
                                        : "td.words",
            shortenedTo(LongestCell, table.textAt(row, place)),
            {{"data-value", cell.hasNumber() ? QString::number(cell.number, 'g', 10) : QString()},
             {"style",
              column.unit == Unit::Share && row.bar > 0 ? u"--bar:%1%"_s.arg(qRound(row.bar * 100)) : QString()}});
    }
    return element("tr", cells,
                   {{"class", row.tone},
                    {"data-layers", layerRanges(row.layers)},
                    {"data-search", shortenedTo(LongestRowName, row.searchText.simplified())}});
}

Html entryHtml(const Table& table, const TableRow& row, std::span<const int> columns)
{
    Html head = element("h3", table.textAt(row, 0));
    Html sentences;
    for (const int place : columns.subspan(1)) {
        const Heading& column = table.columns[place];
        const QString text = table.textAt(row, place);
        if (!column.isFigure())
            sentences += elementIfAny(sentences.isEmpty() ? "p" : "p.next", text);
        else if (row.cells[place].isKnown())
            head += element("p.note", row.cells[place].text.isEmpty() ? column.title + u' ' + text : text);
    }
    return element("li", element("div", head) + element("div", sentences));
}

} // namespace

QString layerRanges(std::vector<LayerId> layers)
{
    std::ranges::sort(layers);
    QStringList ranges;
    for (auto first = layers.begin(); first != layers.end();) {
        auto last = first;
        while (last + 1 != layers.end() && *(last + 1) <= *last + 1)
            ++last;
        ranges << QString::number(*first) + (*last == *first ? QString() : u'-' + QString::number(*last));
        first = last + 1;
    }
    return ranges.join(u' ');
}

Html tableHtml(const Table& table)
{
    if (table.rows.empty())
        return {};
    std::vector<int> columns = table.columnsIn(OnPage);
    // What matters most comes first, where a phone shows it.
    std::ranges::stable_sort(columns, {}, [&](int column) {
        const Heading& heading = table.columns[column];
        return column == 0                                             ? 0
            : column == table.sortedBy || heading.unit == Unit::Change ? 1
            : heading.isFigure()                                       ? 2
                                                                       : 3;
    });
    const bool isOfEntries = table.isOfEntries();
    Html body;
    for (const TableRow& row : table.rows)
        body += (isOfEntries ? entryHtml : rowHtml)(table, row, columns) + Html::fromMarkup(u"\n"_s);
    if (isOfEntries)
        return element("ul.card.entries", body);
    return element("div.table", element("table", headHtml(table, columns) + element("tbody", body)),
                   {{"role", u"group"_s}, {"aria-label", table.name}, {"tabindex", u"0"_s}});
}

Html factsHtml(const FactSection& section)
{
    constexpr qsizetype LongestFact = 300;
    Html facts;
    for (const FactLine& fact : section.facts) {
        facts += element("div",
                         element("dt", shortenedTo(LongestFact, fact.key), {{"title", fact.fullName}})
                             + element("dd", shortenedTo(LongestFact, fact.value)));
    }
    if (facts.isEmpty())
        return {};
    return element("div",
                   elementIfAny("h3", section.heading)
                       + element(section.form == FactSection::List ? "dl.list" : "dl", facts)
                       + elementIfAny("p.note", section.note));
}

} // namespace nnscope
