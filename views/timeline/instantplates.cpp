// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/instantplates.h"

#include "model/text/format.h"
#include "views/charts/plotstyle.h"

#include <qcustomplot.h>

using namespace Qt::StringLiterals;

namespace nnscope {

std::vector<InstantPlate> instantPlates(const TimelineScene& scene)
{
    const Trace& trace = scene.trace();
    const TimeScale& scale = scene.scale;
    const SpanRef span = scene.selectedSpan;
    if (!hasPlaceInTime(trace, span))
        return {};
    const TimeRange time = timeOf(trace, span);
    const Nanos finest = time.length() > 0 ? std::min(time.length(), scale.visible.length()) : scale.visible.length();
    const Nanos resolution = roundStep(static_cast<double>(finest) / 2000);

    const auto plateFor = [&](const QString& word, Nanos instant, bool isKnown) {
        InstantPlate plate{u"no %1 recorded"_s.arg(word)};
        if (isKnown) {
            plate.text = word + (isEstimatedSpan(trace, span) ? u" ≈ "_s : u" "_s)
                + formatInstant(instant - trace.extent.begin, resolution);
            if (scale.visible.contains(instant))
                plate.x = std::min(scale.x(instant), scale.right() - 1);
            else
                plate.text = instant < scale.visible.begin ? u"‹ "_s + plate.text : plate.text + u" ›"_s;
        }
        plate.rect = {0, 1, std::ceil(QFontMetricsF(timelineFont()).horizontalAdvance(plate.text)) + 10, 16};
        return plate;
    };
    const double from = std::floor(scale.clampedX(time.begin));
    if (time.length() == 0 && hasEnd(trace, span)) {
        InstantPlate only = plateFor(u"at"_s, time.begin, true);
        only.rect.moveLeft(std::min(from, scale.right() - only.rect.width()));
        return {only};
    }
    InstantPlate start = plateFor(u"start"_s, time.begin, hasStart(trace, span));
    InstantPlate end = plateFor(u"end"_s, time.end, hasEnd(trace, span));
    start.rect.moveLeft(std::max(scale.left, from + 1 - start.rect.width()));
    end.rect.moveLeft(std::min(std::max(std::floor(scale.clampedX(time.end)), start.rect.right() + 2),
                               scale.right() - end.rect.width()));
    start.rect.moveRight(std::min(start.rect.right(), end.rect.left() - 2));
    return {start, end};
}

void paintInstantPlates(QPainter& painter, Lettering& lettering, const TimelineScene& scene, const QCPAxis& axis)
{
    const Theme& theme = *scene.theme;
    const std::vector<InstantPlate> plates = instantPlates(scene);
    const QVector<double> ticks = axis.tickVector();
    const QVector<QString> labels = axis.tickVectorLabels();
    for (qsizetype tick = 0; !plates.empty() && tick < labels.size(); ++tick) {
        const double width = lettering.width(painter, labels[tick]) + 6;
        const QRectF label(axis.coordToPixel(ticks[tick]) - width / 2, 1, width, 16);
        if (std::ranges::any_of(plates, [&](const InstantPlate& plate) { return plate.rect.intersects(label); }))
            painter.fillRect(label, theme.background);
    }

    const QColor guide = Theme::translucent(theme.accent, 70);
    for (const InstantPlate& plate : plates) {
        painter.fillRect(plate.rect, theme.accent);
        lettering.draw(painter, plate.rect, plate.text, Theme::textOn(theme.accent), Qt::AlignHCenter);
        if (!plate.x)
            continue;
        const double x = std::floor(*plate.x);
        painter.fillRect(QRectF(x, plate.rect.bottom(), 1, TimelineScene::RulerHeight - plate.rect.bottom()),
                         theme.accent);
        painter.fillRect(QRectF(x, TimelineScene::RulerHeight, 1, scene.room()), guide);
    }
}

} // namespace nnscope
