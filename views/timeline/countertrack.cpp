// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/countertrack.h"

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
        [&](const SampleSummary& block, std::size_t) {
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

/// Where the counter is known again, if it has a hole of a pixel or more between two samples.
std::optional<Nanos> endOfHole(const Counter& counter, TimeRange between, const TimeScale& scale)
{
    const std::size_t next = firstPositionAfter(
        counter.holes.size(), [&](std::size_t position) { return counter.holes[position].end <= between.begin; });
    if (next == counter.holes.size() || counter.holes[next].begin >= between.end
        || scale.widthOf(counter.holes[next]) < 1)
        return std::nullopt;
    return std::min(counter.holes[next].end, between.end);
}

} // namespace

std::uint32_t counterTop(const Counter& counter)
{
    const std::uint64_t steps = (std::uint64_t(counter.summary().max) + counter.scaleStep - 1) / counter.scaleStep;
    return std::uint32_t(std::clamp<std::uint64_t>(steps * counter.scaleStep, counter.scaleStep, UINT32_MAX));
}

// The curve is cut at the edges, steps included, since a sample outside can be 10^12 pixels away.
QVector<QCPGraphData> counterCurve(const Counter& counter, const TimeScale& scale)
{
    const TimeRange visible = scale.visible;
    QVector<QCPGraphData> curve;
    const auto add = [&](Nanos time, double value) {
        const auto key = static_cast<double>(std::clamp(time, visible.begin, visible.end) - visible.begin);
        if (curve.isEmpty() || curve.back().key != key || curve.back().value != value)
            curve.append({key, value});
    };
    const auto join = [&](const SampleSummary& previous, const SampleSummary& next) {
        const TimeRange between{previous.extent.end, next.extent.begin};
        const std::optional<Nanos> resumed = endOfHole(counter, between, scale);
        const Nanos from = std::max(resumed.value_or(between.begin), visible.begin);
        const Nanos to = std::min(between.end, visible.end);
        if (resumed)
            add(from, qQNaN());
        if (resumed && from >= to)
            return;
        for (const Nanos time : {from, to}) {
            const double part = counter.isStep
                ? counter.looksBack()
                : static_cast<double>(time - between.begin) / static_cast<double>(std::max<Nanos>(between.length(), 1));
            add(time, std::lerp(static_cast<double>(previous.last), static_cast<double>(next.first), part));
        }
    };
    const std::vector<SampleSummary> pixels = samplesByPixel(counter, scale);
    for (std::size_t position = 0; position < pixels.size(); ++position) {
        const SampleSummary& pixel = pixels[position];
        if (position > 0)
            join(pixels[position - 1], pixel);
        if (pixel.extent.overlaps(visible)) {
            for (const std::uint32_t value : {pixel.first, pixel.min, pixel.max, pixel.last})
                add(pixel.extent.begin, value);
        }
    }
    return curve;
}

// The cost of filling a polygon grows with the square of its peaks. So the area follows only the top of each pixel,
// and NaNs part it into slices.
QVector<QCPGraphData> areaBelow(const QVector<QCPGraphData>& curve, const TimeScale& scale)
{
    constexpr qsizetype SlicePoints = 24;
    const double onePixel = 1 / scale.pixelsPerNano();
    QVector<QCPGraphData> area;
    qsizetype sliceBegin = 0;
    for (auto first = curve.begin(), end = first; first != curve.end(); first = end) {
        end = std::find_if(first + 1, curve.end(), [&](const QCPGraphData& point) {
            return point.key - first->key >= onePixel || std::isnan(point.value) || std::isnan(first->value);
        });
        if (end - first == 1)
            area << *first;
        else if (end - first < 4)
            area << *first << *(end - 1);
        else
            area.append({first->key, std::ranges::max_element(first, end, {}, &QCPGraphData::value)->value});
        if (const QCPGraphData last = area.back(); area.size() - sliceBegin >= SlicePoints) {
            area << QCPGraphData(last.key, qQNaN()) << last;
            sliceBegin = area.size();
        }
    }
    return area;
}

} // namespace nnscope
