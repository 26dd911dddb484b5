// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/changestyle.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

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
    const std::optional<double> relative = layer.relativeChange();
    return u"%1 (%2)"_s.arg(formatChange(layer.change()),
                            relative ? formatRelativeChange(*relative) : nameOf(layer.status));
}

QString comparedCoverage(const ComparedPair& pair)
{
    const QString before = pair.before->describeCoverage(pair.comparison.networks.before);
    const QString after = pair.after->describeCoverage(pair.comparison.networks.after);
    return before == after ? u"Each run: %1."_s.arg(before) : u"Before: %1. After: %2."_s.arg(before, after);
}

QString changeToolTip(const ComparedPair& pair, const LayerChange& layer)
{
    QStringList lines{layer.name, layer.isMeasured ? nameOf(layer.status) + u": "_s + changeCaption(layer) : QString()};
    const auto addSide = [&](const QString& side, const Trace& trace, const std::vector<Index>& layers,
                             const Distribution& time) {
        if (time.count == 0)
            return;
        QStringList names;
        for (const Index id : layers)
            names << trace.layers[id].displayName;
        const QString figures = pair.comparison.isOfMeans
            ? u"mean "_s + formatDuration(time.median)
            : u"median %1, middle half %2 to %3"_s.arg(formatDuration(time.median), formatDuration(time.lowerQuartile),
                                                       formatDuration(time.upperQuartile));
        lines << u"%1: %2%3"_s.arg(side, figures,
                                   names == QStringList{layer.name} ? QString() : u", as "_s + names.join(u" + "_s));
    };
    addSide(u"Before"_s, *pair.before->trace, layer.layers.before, layer.before);
    addSide(u"After"_s, *pair.after->trace, layer.layers.after, layer.after);
    lines << layer.remark;
    lines.removeAll(QString());
    return plainToolTip(lines.join(u'\n'));
}

GraphOverlay changeOverlay(const ComparedPair& pair, const Theme& theme)
{
    GraphOverlay overlay;
    overlay.title = u"Change in %1 time"_s.arg(pair.comparison.figureName());
    overlay.legend = changeLegend(pair.comparison, theme);
    // The graph is of the run after, which lacks them.
    std::erase_if(overlay.legend,
                  [](const LegendEntry& entry) { return entry.label == nameOf(ChangeStatus::Removed); });
    for (const Index change : pair.changeOfLayer) {
        const LayerChange* layer = change == NoIndex ? nullptr : &pair.comparison.layers[change];
        overlay.colors.push_back(layer ? colorOf(layer->status, theme) : theme.neutral);
        overlay.captions.push_back(layer ? changeCaption(*layer) : QString());
    }
    return overlay;
}

} // namespace nnscope
