// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/deviceuse.h"

#include "model/analysis/statistics.h"
#include "model/base/ratio.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// A sample speaks for the inferences if they fill this much of its time. So many such samples are needed.
constexpr double FilledSample = 0.9;
constexpr int FewestFilledSamples = 3;

Nanos overlapOf(TimeRange one, TimeRange other)
{
    return std::max<Nanos>(0, std::min(one.end, other.end) - std::max(one.begin, other.begin));
}

/// When any covered inference ran, in time order and without overlaps.
std::vector<TimeRange> timesInInferences(const Statistics& statistics)
{
    std::vector<TimeRange> spans;
    for (const InferenceId id : statistics.trace->inferences.ids()) {
        if (const Inference& inference = statistics.trace->inferences[id]; statistics.covers(inference))
            spans.push_back(inference.span());
    }
    if (!std::ranges::is_sorted(spans, {}, &TimeRange::begin))
        std::ranges::sort(spans, {}, &TimeRange::begin);
    Nanos reached = std::numeric_limits<Nanos>::min();
    for (TimeRange& span : spans) {
        span.begin = std::max(span.begin, reached);
        reached = span.end = std::max(span.end, span.begin);
    }
    return spans;
}

std::optional<double> meanWithin(const Counter& load, const std::vector<TimeRange>& spans)
{
    double sum = 0;
    Nanos length = 0;
    int filled = 0;
    auto first = spans.begin();
    for (std::size_t position = 1; position < load.samples.size(); ++position) {
        const TimeRange sample{load.samples[position - 1].time, load.samples[position].time};
        while (first != spans.end() && first->end <= sample.begin)
            ++first;
        Nanos inside = 0;
        for (auto span = first; span != spans.end() && span->begin < sample.end; ++span)
            inside += overlapOf(*span, sample);
        if (ratioOf(inside, sample.length()) < FilledSample)
            continue;
        ++filled;
        length += sample.length();
        sum += load.samples[position].value * load.multiplier * double(sample.length());
    }
    return filled < FewestFilledSamples ? std::nullopt : std::optional(sum / double(length));
}

/// The first sample looks back to the first of any track, and a short run may do all its work in that time.
std::optional<double> meanOfWholeRun(const Counter& load, const Trace& trace)
{
    const TimeRange rest = load.summary().extent;
    const std::optional<double> later = meanOver(load, rest);
    if (!later)
        return std::nullopt;
    Nanos begin = rest.begin;
    for (const DeviceTrack& track : trace.device)
        begin = std::min(begin, track.series.summary().extent.begin);
    return std::lerp(*later, load.samples[0].value * load.multiplier, ratioOf(rest.begin - begin, rest.end - begin));
}

QString describeCores(const DeviceUse& use)
{
    if (use.coresInInferences)
        return u"%1 during inferences"_s.arg(*use.coresInInferences, 0, 'f', 1);
    const QString sparse = u"The samples are too sparse to tell for the inferences alone"_s;
    return use.coresOverall ? u"%1; %2 over the whole run"_s.arg(sparse).arg(*use.coresOverall, 0, 'f', 2) : sparse;
}

} // namespace

DeviceUse deviceUseOf(const Statistics& statistics)
{
    const Trace& trace = *statistics.trace;
    DeviceUse use;
    if (const std::optional<CounterSample>& peak = trace.run.peakMemory) {
        use.peakMemory = std::int64_t(peak->value) * 1024;
        use.isPeakEarly = !trace.inferences.empty() && peak->time < trace.inferences[0].span().end;
        use.memoryText = use.isPeakEarly
            ? u"At least %1; the samples are too sparse to tell for the inferences"_s.arg(formatBytes(*use.peakMemory))
            : formatBytes(*use.peakMemory);
    }

    const auto load = std::ranges::find(trace.device, relay::Quantity::ApplicationLoad, &DeviceTrack::quantity);
    if (load != trace.device.end()) {
        use.coresInInferences = meanWithin(load->series, timesInInferences(statistics));
        use.coresOverall = meanOfWholeRun(load->series, trace);
    }
    if (load != trace.device.end() || use.peakMemory)
        use.coresText = describeCores(use);
    return use;
}

std::optional<double> meanOver(const Counter& series, TimeRange range)
{
    double sum = 0;
    Nanos covered = 0;
    std::size_t hole = firstPositionAfter(
        series.holes.size(), [&](std::size_t position) { return series.holes[position].end <= range.begin; });
    for (std::size_t next = std::max<std::size_t>(series.firstSampleFrom(range.begin), 1);
         next < series.samples.size() && series.samples[next - 1].time < range.end; ++next) {
        TimeRange known{series.samples[next - 1].time, series.samples[next].time};
        if (hole < series.holes.size() && series.holes[hole].begin <= known.begin)
            known.begin = std::max(known.begin, series.holes[hole++].end);
        const Nanos length = overlapOf(known, range);
        covered += length;
        sum += series.samples[series.looksBack() ? next : next - 1].value * double(length);
    }
    if (covered <= range.length() / 2)
        return std::nullopt;
    return sum * series.multiplier / double(covered);
}

} // namespace nnscope
