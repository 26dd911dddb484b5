// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/gaptrack.h"

#include "model/text/format.h"

#include <QPainter>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Wide enough to be seen, also at the very end. Empty outside the view.
QRectF columnOfGap(const TimelineScene& scene, const Gap& gap)
{
    constexpr double Narrowest = 3;
    const TimeScale& scale = scene.scale;
    if (!gap.span.overlaps(scale.visible))
        return {};
    const double from = std::min(std::floor(scale.clampedX(gap.span.begin)), scale.right() - Narrowest);
    const double width = std::max(std::round(scale.clampedX(gap.span.end)) - from, Narrowest);
    return {from, TimelineScene::RulerHeight, width, scene.room()};
}

} // namespace

void paintGaps(QPainter& painter, Lettering& lettering, const TimelineScene& scene)
{
    const Row* row = scene.trace().gaps.empty() ? nullptr : scene.rows.find({RowKind::Gaps});
    if (!row)
        return;
    const QColor color = scene.theme->warning;
    const QColor tint = Theme::translucent(color, 28);
    const QRectF lane = scene.laneRect(*row, 0);
    double reached = 0;
    for (const Gap& gap : scene.trace().gaps) {
        QRectF column = columnOfGap(scene, gap);
        column.setLeft(std::max(column.left(), reached));
        if (column.width() <= 0)
            continue;
        reached = column.right();
        painter.fillRect(column, tint);
        const QRectF block(column.left(), lane.top(), column.width(), lane.height());
        painter.fillRect(block, color);
        const QString label = formatDuration(gap.span.length()) + u" missing"_s;
        if (block.width() > 40 && block.height() >= 11 && lettering.width(painter, label) + 8 < block.width())
            lettering.draw(painter, block.adjusted(4, 0, 0, 0), label, Theme::textOn(color));
    }
}

QString describeGapAt(const TimelineScene& scene, double x)
{
    const Trace& trace = scene.trace();
    const auto gap = std::ranges::find_if(trace.gaps, [&](const Gap& each) {
        const QRectF column = columnOfGap(scene, each);
        return !column.isEmpty() && column.left() - 2 <= x && x <= column.right() + 2;
    });
    if (gap == trace.gaps.end())
        return {};
    const auto problem = std::ranges::find(trace.problems, gap->problem, &Problem::kind);
    return u"Missing from %1 to %2\n%3"_s.arg(formatDuration(gap->span.begin - trace.extent.begin),
                                              formatDuration(gap->span.end - trace.extent.begin),
                                              problem == trace.problems.end() ? QString() : problem->message);
}

} // namespace nnscope
