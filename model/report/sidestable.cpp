// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/sidestable.h"

#include "model/report/layertable.h"
#include "model/text/format.h"

#include <algorithm>
#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The layers of one side of a row. It may have none.
struct OpenedSide {
    const Statistics& statistics;
    const std::vector<LayerId>& layers;
    QString title;

    /// Each once, of the first few.
    QString listed(const std::function<QString(const Layer&)>& textOf) const
    {
        constexpr qsizetype MostListed = 4;
        QStringList texts;
        for (const LayerId layer : layers)
            texts << printable(textOf(statistics.trace->layers[layer]));
        texts.removeAll(QString());
        texts.removeDuplicates();
        return texts.mid(0, MostListed).join(u", ")
            + (texts.size() > MostListed ? u" and %1 more"_s.arg(formatCount(texts.size() - MostListed)) : QString());
    }

    QString textIn(const Column<LayerRow>& column) const
    {
        if (layers.empty())
            return {};
        const LayerRow row =
            layers.size() == 1 ? rowOfLayer(statistics, layers.front()) : sumOfLayers(statistics, layers);
        return cellText(column.cellOf(row), column.heading.unit);
    }

    /// Empty unless some kernel has a time.
    std::vector<TimePart> kernels() const
    {
        std::vector<TimePart> parts = partsOf(statistics, layers, GroupBy::Kernel);
        std::erase_if(parts, [](const TimePart& part) { return part.time == 0; });
        return std::ranges::all_of(parts, &TimePart::isRest) ? std::vector<TimePart>() : parts;
    }
};

using OpenedSides = std::array<OpenedSide, 2>;

Table tableOfSides(const QString& name, const QString& firstTitle, const OpenedSides& sides, Unit unit)
{
    return {name, {{"name", firstTitle}, {"before", sides[0].title, unit}, {"after", sides[1].title, unit}}};
}

Table figuresOfSides(const OpenedSides& sides)
{
    Table table = tableOfSides(u"figures"_s, {}, sides, Unit::Text);
    const auto add = [&](const QString& title, const std::function<QString(const OpenedSide&)>& textOf) {
        TableRow row{{title, textOf(sides[0]), textOf(sides[1])}};
        if (row.cells[1].isKnown() || row.cells[2].isKnown())
            table.rows.push_back(std::move(row));
    };
    const auto addColumn = [&](std::string_view key) {
        const Column<LayerRow>& column =
            *std::ranges::find_if(layerColumns(), [key](const auto& each) { return each.heading.key == key; });
        add(column.heading.title, [&](const OpenedSide& side) { return side.textIn(column); });
    };
    add(u"Layer"_s,
        [](const OpenedSide& side) { return side.layers.empty() ? u"none"_s : side.listed(&Layer::label); });
    for (const char* key : {"typical_ns", "multiply_accumulates_per_second", "multiply_accumulates", "backend"})
        addColumn(key);
    add(u"Kind"_s,
        [](const OpenedSide& side) { return side.listed([](const Layer& layer) { return layer.details.kind; }); });
    add(u"Output"_s, [](const OpenedSide& side) { return side.listed(outputText); });
    return table;
}

} // namespace

BothSides bothSidesOf(const ComparedPair& pair, const LayerChange& change)
{
    const OpenedSides sides{
        {{*pair.before, change.layers.before, u"Before"_s}, {*pair.after, change.layers.after, u"After"_s}}};
    BothSides both{figuresOfSides(sides), tableOfSides(u"kernels"_s, u"Kernel"_s, sides, Unit::Duration), {}};
    if (!change.remark.isEmpty())
        both.notes << u"Remark: %1."_s.arg(change.remark);
    const std::array kernels{sides[0].kernels(), sides[1].kernels()};
    std::vector<TableRow>& rows = both.kernels.rows;
    const auto unlisted = [&](std::size_t side) { return kernels[side].empty() ? Cell() : Cell(u"not run"_s); };
    for (const bool isRest : {false, true}) {
        for (const std::size_t side : {0, 1}) {
            for (const TimePart& part : kernels[side]) {
                if (part.isRest != isRest)
                    continue;
                auto row = std::ranges::find(rows, part.name, &TableRow::key);
                if (row == rows.end())
                    row = rows.insert(
                        row, {{part.name, cellIf(!isRest, unlisted(0)), cellIf(!isRest, unlisted(1))}, part.name});
                row->cells[side + 1] = part.time;
            }
        }
    }

    for (const std::size_t side : {0, 1}) {
        if (!rows.empty() && kernels[side].empty() && !sides[side].layers.empty())
            both.notes << u"The run %1 has no times of kernels here."_s.arg(sides[side].title.toLower());
    }
    if (!pair.before->trace->has(Content::Details) && !pair.after->trace->has(Content::Details))
        both.notes << u"Kernels and rates need each run's report or model."_s;
    const SetPair& runs = pair.comparison.runs;
    if (runs.before->runs().size() > 1 || runs.after->runs().size() > 1)
        both.notes << u"These figures are of each side's middle run."_s;
    return both;
}

} // namespace nnscope
