// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/lossdetector.h"

#include "model/formats/problems.h"
#include "model/text/format.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// A stalled listener loses the counter samples too, while a switched-off timeline does not.
bool samplesStalled(const Trace& trace)
{
    return std::ranges::any_of(trace.counters, [](const Counter& counter) {
        const AppendList<CounterSample>& samples = counter.samples;
        const auto count = static_cast<Nanos>(samples.size());
        return count > 2 && counter.longestGap > 5 * ((samples.back().time - samples[0].time) / count);
    });
}

Guid guidOfInference(const Trace& trace, std::size_t inference)
{
    return trace.inferenceGuids.of(static_cast<Index>(inference)).value_or(0);
}

/// Between the inferences on both sides of a GUID, which is neither before the first nor the last.
TimeRange timeAroundGuid(const Trace& trace, Guid guid)
{
    const std::size_t next = 1 + firstPositionAfter(trace.inferences.size() - 2, [&](std::size_t position) {
                                 return guidOfInference(trace, position + 1) <= guid;
                             });
    const Nanos begin = trace.inferences[InferenceId(next - 1)].span().end;
    return {begin, std::max(begin, trace.inferences[InferenceId(next)].span().begin)};
}

} // namespace

void LossDetector::excuse(Guid guid)
{
    if (!m_gaps.empty() && m_gaps.back().to == guid)
        m_gaps.pop_back();
    else if (const auto gap = gapAround(guid); gap != m_gaps.end())
        m_gaps.erase(gap);
}

[[gnu::noinline]] void LossDetector::openGap(Guid guid, std::uint64_t offset)
{
    // No counter gets this far: such a GUID is a hash, or some other runtime's own.
    constexpr Guid LargestCounted = Guid(1) << 44;
    constexpr std::size_t MostGaps = 4096;
    if (guid > LargestCounted)
        return;
    if (m_highest > 0 && m_gaps.size() < MostGaps)
        m_gaps.push_back({m_highest, guid, offset});
    m_highest = guid;
}

// Packets of other threads come late, and fill a gap from one side.
[[gnu::noinline]] void LossDetector::narrowGap(Guid guid)
{
    const auto gap = gapAround(guid);
    if (gap == m_gaps.end())
        return;
    (guid - gap->from < gap->to - guid ? gap->from : gap->to) = guid;
    if (gap->to - gap->from < SmallestGap)
        m_gaps.erase(gap);
}

std::vector<LossDetector::GuidGap>::iterator LossDetector::gapAround(Guid guid)
{
    const auto gap = std::ranges::upper_bound(m_gaps, guid, {}, &GuidGap::to);
    return gap != m_gaps.end() && gap->from < guid ? gap : m_gaps.end();
}

void LossDetector::describe(Trace& trace) const
{
    if (m_gaps.empty() || trace.inferences.size() < 2)
        return;
    const Guid first = guidOfInference(trace, 0);
    const Guid last = guidOfInference(trace, trace.inferences.size() - 1);
    Guid missing = 0;
    std::int64_t count = 0;
    std::optional<std::uint64_t> offset;
    for (const GuidGap& gap : m_gaps) {
        if (gap.from < first || gap.to > last)
            continue;
        missing += gap.to - gap.from;
        offset = offset.value_or(gap.offset);
        ++count;
        trace.gaps.push_back({timeAroundGuid(trace, gap.from), problem::LostPackets});
    }
    if (count == 0)
        return;
    const double perInference =
        static_cast<double>(last - first - missing + 1) / static_cast<double>(trace.inferences.size() - 1);
    const auto inferences =
        static_cast<std::int64_t>(std::llround(std::min(1e15, static_cast<double>(missing) / perInference)));
    const QString amount = inferences == 0 ? u"Part of an inference is missing"_s
                                           : u"About %1 %2 missing, going by the GUIDs that never arrived"_s.arg(
                                               countOf(inferences, "inference"), inferences == 1 ? u"is"_s : u"are"_s);
    const QString cause = samplesStalled(trace)
        ? u"Packets were lost because the listener read too slowly, so counts and counter totals are lower bounds."_s
        : u"Packets were lost, or streaming was off for a while, so counts are lower bounds."_s;
    trace.problems.push_back({problem::LostPackets, count, {amount, cause}, offset});
}

} // namespace nnscope
