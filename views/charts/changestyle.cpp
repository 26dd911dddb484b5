// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/charts/changestyle.h"

#include "model/report/figuretext.h"
#include "model/text/format.h"

#include <set>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Says of each box of the graph after how it changed.
class ChangeMarks {
public:
    ChangeMarks(const ComparedPair& pair, const Theme& theme)
        : m_rows(pair.comparison.layers)
        , m_rowOfLayer(pair.changeOfLayer)
        , m_relation(pair.comparison.relation)
        , m_theme(theme)
    {
        for (const LayerChange& row : m_rows) {
            if (row.status != ChangeStatus::Unmatched)
                m_largest = std::max(m_largest, std::abs(row.change()));
        }
    }

    GraphOverlay::Mark ofLayer(LayerId layer) const
    {
        const LayerChange* row = rowOf(layer);
        if (!row || row->status == ChangeStatus::Unmatched)
            return {m_theme.neutral, row ? nameOf(row->status) : QString()};
        if (m_relation == Relation::SameLayers || (m_relation == Relation::SameModel && row->layers.after.size() == 1)
            || !row->isMeasured)
            return {colorOfRow(*row), changeCaption(*row)};
        // The change of a family or a group is not that of each of its layers.
        return {colorOfRow(*row),
                u"Its %1: %2"_s.arg(m_relation == Relation::FamiliesOnly ? u"family" : u"group",
                                    formatChange(row->change()))};
    }

    /// Tells of the largest change inside and those like it, as in `2 slower: +1.20 ms`. The change of the whole box
    /// is unknown, since a layer that was removed lies in no box.
    GraphOverlay::Mark ofGroup(std::span<const LayerId> layers) const
    {
        std::set<const LayerChange*> changed;
        for (const LayerId layer : layers) {
            if (const LayerChange* row = rowOf(layer); row && colorOf(row->status, m_theme) != m_theme.neutral)
                changed.insert(row);
        }
        if (changed.empty())
            return {m_theme.neutral};
        const LayerChange& largest =
            *std::ranges::max(changed, {}, [](const LayerChange* row) { return std::abs(row->change()); });
        std::erase_if(changed, [&](const LayerChange* row) { return row->status != largest.status; });
        const std::set<LayerId> inside(layers.begin(), layers.end());
        const auto isInside = [&](LayerId layer) { return inside.contains(layer); };
        Nanos sum = 0;
        for (const LayerChange* row : changed) {
            if (!row->isMeasured || !std::ranges::all_of(row->layers.after, isInside))
                return {colorOfRow(largest)};
            sum += row->change();
        }
        return {colorOfRow(largest),
                u"%1 %2: %3"_s.arg(formatCount(std::ssize(changed)), nameOf(largest.status), formatChange(sum))};
    }

private:
    const LayerChange* rowOf(LayerId layer) const
    {
        return layer < m_rowOfLayer.size() && m_rowOfLayer[layer] ? &m_rows[*m_rowOfLayer[layer]] : nullptr;
    }

    /// Between runtimes nearly everything differs, so there the colour is as strong as the change is large.
    QColor colorOfRow(const LayerChange& row) const
    {
        const QColor color = colorOf(row.status, m_theme);
        const double strength =
            0.2 + 0.8 * static_cast<double>(std::abs(row.change())) / static_cast<double>(m_largest);
        return m_relation == Relation::SameLayers ? color : Theme::blend(m_theme.neutral, color, strength);
    }

    std::vector<LayerChange> m_rows;
    std::vector<Maybe<Index>> m_rowOfLayer;
    Relation m_relation;
    Theme m_theme;
    Nanos m_largest = 1;
};

/// What ran, and then what is covered.
QStringList particularsOfSide(const Statistics& statistics, Maybe<NetworkId> network, const QString& coverage)
{
    return {describeOrigin(*statistics.trace, network).join(u", "), coverage};
}

std::pair<QStringList, QStringList> particularsOfSides(const ComparedPair& pair)
{
    const NetworkComparison& comparison = pair.comparison;
    return {particularsOfSide(*pair.before, comparison.networks.before, comparison.beforeCoverage),
            particularsOfSide(*pair.after, comparison.networks.after, comparison.afterCoverage)};
}

} // namespace

QColor colorOf(ChangeStatus status, const Theme& theme)
{
    switch (status) {
    case ChangeStatus::Slower:
        return theme.slower;
    case ChangeStatus::Faster:
        return theme.faster;
    case ChangeStatus::Added:
        return Theme::blend(theme.slower, theme.background, 0.5);
    case ChangeStatus::Removed:
        return Theme::blend(theme.faster, theme.background, 0.5);
    case ChangeStatus::Same:
    case ChangeStatus::Unmatched:
        break;
    }
    return theme.neutral;
}

std::vector<LegendEntry> changeLegend(const NetworkComparison& comparison, const Theme& theme)
{
    using enum ChangeStatus;
    std::vector<LegendEntry> legend;
    for (const ChangeStatus status : {Slower, Faster, Added, Removed, Same}) {
        if (std::ranges::find(comparison.layers, status, &LayerChange::status) != comparison.layers.end())
            legend.push_back({colorOf(status, theme), nameOf(status)});
    }
    return legend;
}

QString changeCaption(const LayerChange& layer)
{
    if (!layer.isMeasured)
        return u"not judged"_s;

    return u"%1 (%2)"_s.arg(formatChange(layer.change()),
                            layer.relativeChange() ? layer.relativeText() : nameOf(layer.status));
}

QString comparedSides(const ComparedPair& pair)
{
    const auto [before, after] = particularsOfSides(pair);
    QStringList shared;
    QStringList onlyBefore;
    QStringList onlyAfter;
    for (qsizetype place = 0; place < before.size(); ++place) {
        (before[place] == after[place] ? shared : onlyBefore) << before[place];
        if (before[place] != after[place])
            onlyAfter << after[place];
    }
    QStringList sentences;
    const auto add = [&sentences](const QString& subject, QStringList parts) {
        parts.removeAll(QString());
        if (!parts.isEmpty())
            sentences << u"%1: %2."_s.arg(subject, parts.join(u", "));
    };
    add(u"Before"_s, onlyBefore);
    add(u"After"_s, onlyAfter);
    add(pair.comparison.noise == Noise::BetweenRuns ? u"Each side"_s : u"Each run"_s, shared);
    return sentences.join(u' ');
}

QStringList particularsBefore(const ComparedPair& pair)
{
    std::pair<QStringList, QStringList> sides = particularsOfSides(pair);
    sides.first.removeIf([&](const QString& part) { return part.isEmpty() || sides.second.contains(part); });
    return sides.first;
}

QString changeToolTip(const ComparedPair& pair, const LayerChange& layer)
{
    QStringList lines{layer.name, layer.isMeasured ? nameOf(layer.status) + u": "_s + changeCaption(layer) : QString()};
    const auto addSide = [&](const QString& side, const Trace& trace, const std::vector<LayerId>& layers,
                             const Distribution& time) {
        if (time.count == 0)
            return;
        constexpr std::size_t MostNamed = 6;
        QStringList names;
        for (std::size_t position = 0; position < std::min(layers.size(), MostNamed); ++position)
            names << trace.layers[layers[position]].displayName;
        if (layers.size() > MostNamed)
            names << countOf(static_cast<std::int64_t>(layers.size() - MostNamed), "other");
        const QString figures = formatDuration(time.typical)
            + (time.showsSpread() ? u" (median %1, middle half %2 to %3)"_s.arg(
                   formatDuration(time.median), formatDuration(time.lowerQuartile), formatDuration(time.upperQuartile))
                                  : QString());
        lines << u"%1: %2%3"_s.arg(side, figures,
                                   names == QStringList{layer.name} ? QString() : u", as "_s + names.join(u" + "_s));
    };
    addSide(u"Before"_s, *pair.before->trace, layer.layers.before, layer.before);
    addSide(u"After"_s, *pair.after->trace, layer.layers.after, layer.after);
    lines << layer.remark;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString kindToolTip(const NetworkComparison& comparison, const KindChange& kind)
{
    return u"%1, %2\n%3 → %4 (%5)\nThe largest: %6"_s.arg(
        kind.name, countOf(std::ssize(kind.rows), "row"), formatDuration(kind.before), formatDuration(kind.after),
        formatChange(kind.change()), comparison.layers[kind.rows.front()].name);
}

GraphOverlay changeOverlay(const ComparedPair& pair, const Theme& theme)
{
    GraphOverlay overlay;
    overlay.title = u"Change in the typical inference"_s;
    overlay.coverage = pair.comparison.afterCoverage;
    overlay.legend = changeLegend(pair.comparison, theme);
    // The graph is of the run after, which lacks them.
    std::erase_if(overlay.legend,
                  [](const LegendEntry& entry) { return entry.label == nameOf(ChangeStatus::Removed); });
    if (pair.comparison.relation != Relation::SameLayers)
        overlay.title += u" by %1, stronger where larger"_s.arg(nameOf(pair.comparison.relation));
    const auto marks = std::make_shared<const ChangeMarks>(pair, theme);
    overlay.ofLayer = std::bind_front(&ChangeMarks::ofLayer, marks);
    overlay.ofGroup = std::bind_front(&ChangeMarks::ofGroup, marks);
    return overlay;
}

} // namespace nnscope
