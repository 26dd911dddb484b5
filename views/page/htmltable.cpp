// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/page/htmltable.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr qsizetype LongestCell = 160;
constexpr qsizetype LongestRowName = 500;

Html breakingAtScopes(const QString& name)
{
    return Html::fromMarkup(QString(Html(name).markup()).replace(u'/', u"/<wbr>"_s));
}

Html tableHead(const HtmlTable& table)
{
    Html cells;
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const HtmlTable::Column& column = table.columns[place];
        cells += element(column.isFigure ? "th.figure" : "th", column.title,
                         {{"scope", u"col"_s},
                          {"title", column.explanation},
                          {"aria-sort", place == table.sortedBy ? u"descending"_s : QString()}});
    }
    return element("thead", element("tr", cells));
}

Html tableRow(const HtmlTable& table, const HtmlTable::Row& row)
{
    const QString& name = row.cells.front().text;
    Html cells = element(
        "th", breakingAtScopes(shortenedTo(LongestCell, name)),
        {{"scope", u"row"_s}, {"title", row.fullName == name ? QString() : shortenedTo(LongestRowName, row.fullName)}});
    for (std::size_t place = 1; place < row.cells.size(); ++place) {
        const HtmlTable::Cell& cell = row.cells[place];
        cells += element(table.columns[place].isFigure ? "td" : "td.words", shortenedTo(LongestCell, cell.text),
                         {{"data-value", cell.value ? QString::number(*cell.value, 'g', 10) : QString()},
                          {"style", cell.bar ? u"--bar:%1%"_s.arg(qRound(*cell.bar * 100)) : QString()}});
    }
    return element("tr", cells,
                   {{"class", row.tone}, {"data-search", shortenedTo(LongestRowName, row.searchText.simplified())}});
}

} // namespace

Html HtmlTable::toHtml() const
{
    Html body;
    for (const Row& row : rows)
        body += tableRow(*this, row) + Html::fromMarkup(u"\n"_s);
    return element("div.table", element("table", tableHead(*this) + element("tbody", body)),
                   {{"role", u"group"_s}, {"aria-label", name}, {"tabindex", u"0"_s}});
}

} // namespace nnscope
