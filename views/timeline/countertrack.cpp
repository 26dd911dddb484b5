// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/countertrack.h"

#include <QPainter>

namespace nnscope {
namespace {

SampleSummary summaryOfSample(const CounterSample& sample)
{
    return {{sample.time, sample.time}, sample.value, sample.value, sample.value, sample.value};
}

/// One summary for each pixel that has samples, and the sample just outside each end.
std::vector<SampleSummary> samplesByPixel(const Counter& counter, const TimeScale& scale)
{
    std::vector<SampleSummary> pixels;
    if (const std::size_t first = counter.firstSampleFrom(scale.visible.begin); first > 0)
        pixels.push_back(summaryOfSample(counter.samples[first - 1]));

    const double pixelsPerNano = scale.pixelsPerNano();
    const auto onePixel = static_cast<Nanos>(1 / pixelsPerNano);
    int current = -1;
    const auto take = [&](const SampleSummary& block) {
        const auto pixel =
            static_cast<int>(static_cast<double>(block.extent.begin - scale.visible.begin) * pixelsPerNano);
        if (std::exchange(current, pixel) == pixel)
            pixels.back().extend(block);
        else
            pixels.push_back(block);
    };
    counter.summaries.walk(
        [&](const SampleSummary& block) {
            if (!block.extent.overlaps(scale.visible))
                return false;
            if (block.extent.length() > 2 * onePixel || !scale.visible.contains(block.extent.begin)
                || !scale.visible.contains(block.extent.end))
                return true;
            take(block);
            return false;
        },
        [&](std::size_t position) {
            if (scale.visible.contains(counter.samples[position].time))
                take(summaryOfSample(counter.samples[position]));
        });

    if (const std::size_t next = counter.firstSampleFrom(scale.visible.end + 1); next < counter.samples.size())
        pixels.push_back(summaryOfSample(counter.samples[next]));
    return pixels;
}

/// The area, less the whole pixels in which the counter could not be measured.
QRegion withoutHoles(const Counter& counter, const TimeScale& scale, const QRectF& area)
{
    const QRect all = area.toAlignedRect().adjusted(0, -2, 0, 2);
    QRegion region(all);
    for (double x = scale.left; x < scale.right(); ++x) {
        const Nanos time = scale.timeAt(x);
        const std::size_t next = firstPositionAfter(
            counter.holes.size(), [&](std::size_t position) { return counter.holes[position].end <= time; });
        if (next == counter.holes.size())
            break;
        const int from = qCeil(scale.clampedX(counter.holes[next].begin));
        const int to = qFloor(scale.clampedX(counter.holes[next].end));
        region -= QRect(from, all.top(), std::max(to - from, 0), all.height());
        x = std::max<double>(x, to);
    }
    return region;
}

} // namespace

std::uint32_t counterTop(const Counter& counter)
{
    const std::uint64_t steps = (std::uint64_t(counter.summary().max) + counter.scaleStep - 1) / counter.scaleStep;
    return std::uint32_t(std::clamp<std::uint64_t>(steps * counter.scaleStep, counter.scaleStep, UINT32_MAX));
}

QPolygonF counterCurve(const Counter& counter, const TimeScale& scale)
{
    QPolygonF curve;
    const auto add = [&](double x, double value) {
        if (curve.isEmpty() || curve.back() != QPointF(x, value))
            curve << QPointF(x, value);
    };
    const std::vector<SampleSummary> pixels = samplesByPixel(counter, scale);
    for (std::size_t position = 0; position < pixels.size(); ++position) {
        const SampleSummary& pixel = pixels[position];
        const double x = scale.clampedX(pixel.extent.begin);
        if (position > 0) {
            const SampleSummary& previous = pixels[position - 1];
            const double previousX = scale.clampedX(previous.extent.end);
            const auto valueAt = [&](Nanos time) -> double {
                if (counter.isStep)
                    return counter.looksBack() ? pixel.first : previous.last;
                const auto part = static_cast<double>(time - previous.extent.end)
                    / static_cast<double>(std::max<Nanos>(pixel.extent.begin - previous.extent.end, 1));
                return std::lerp(static_cast<double>(previous.last), static_cast<double>(pixel.first), part);
            };
            add(previousX, valueAt(std::max(previous.extent.end, scale.visible.begin)));
            add(x, valueAt(std::min(pixel.extent.begin, scale.visible.end)));
        }
        if (pixel.extent.overlaps(scale.visible)) {
            for (const std::uint32_t value : {pixel.first, pixel.min, pixel.max, pixel.last})
                add(x, value);
        }
    }
    return curve;
}

void paintCounter(QPainter& painter, const Counter& counter, const TimeScale& scale, const QRectF& area,
                  const Theme& theme)
{
    QPolygonF curve = counterCurve(counter, scale);
    if (curve.isEmpty())
        return;
    const double peak = counterTop(counter);
    for (QPointF& point : curve)
        point.setY(area.bottom() - area.height() * point.y() / peak);

    // Filling a jagged polygon is slow, so the area follows only the top of each pixel.
    QPolygonF under{{curve.front().x(), area.bottom()}};
    for (qsizetype first = 0, last = 0; first < curve.size(); first = last + 1) {
        double top = curve[first].y();
        for (last = first; last + 1 < curve.size() && curve[last + 1].x() - curve[first].x() < 1; ++last)
            top = std::min(top, curve[last + 1].y());
        if (last - first < 3)
            under << curve[first] << curve[last];
        else
            under << QPointF(curve[first].x(), top);
    }
    under << QPointF(curve.back().x(), area.bottom());

    const bool isSparse = static_cast<double>(curve.size()) < scale.width / 4;
    painter.save();
    if (!counter.holes.empty())
        painter.setClipRegion(withoutHoles(counter, scale, area),
                              painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::blend(theme.background, theme.accent, 0.22));
    // And it is filled in slices, because the cost grows with the square of the number of peaks.
    constexpr qsizetype SlicePoints = 24;
    for (qsizetype first = 0; first + 1 < under.size(); first += SlicePoints) {
        QPolygonF slice = under.mid(first, SlicePoints + 1);
        slice << QPointF(slice.back().x(), area.bottom()) << QPointF(slice.front().x(), area.bottom());
        painter.drawPolygon(slice);
    }
    painter.setRenderHint(QPainter::Antialiasing, isSparse && !counter.isStep);
    painter.setPen(QPen(theme.accent, 0));
    painter.drawPolyline(curve);
    if (curve.size() == 1)
        painter.fillRect(QRectF(curve.front() - QPointF(2, 2), QSizeF(4, 4)), theme.accent);
    painter.restore();
}

} // namespace nnscope
