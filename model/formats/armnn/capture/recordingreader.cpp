// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/recordingreader.h"

namespace nnscope {
namespace {

TimeRange spanOfGap(const Trace& trace, const CaptureReader::Mark& mark)
{
    Nanos end = trace.extent.end;
    if (mark.executions < trace.executions.size())
        end = std::min(end, trace.executions[ExecutionId(mark.executions)].start);
    if (mark.inferences < trace.inferences.size() && trace.inferences[InferenceId(mark.inferences)].started)
        end = std::min(end, trace.inferences[InferenceId(mark.inferences)].own.begin);
    return {mark.latest, std::max(mark.latest, end)};
}

} // namespace

RecordingReader::RecordingReader(const QString& path)
    : m_companion(path, clock())
{
}

CompanionReader::Clock RecordingReader::clock()
{
    return [this](std::uint64_t timestamp) { return m_capture.clock().timeOf(timestamp); };
}

bool RecordingReader::takeCompanion(const companion::Packed& packed)
{
    m_companion = CompanionReader(packed, clock());
    return true;
}

void RecordingReader::feed(decoder::Bytes bytes)
{
    // A gap is written before the bytes that follow it, so all those within these bytes are known after this.
    m_companion.readOn();
    const auto pass = [&](std::size_t size) {
        m_capture.feed(bytes.first(size));
        bytes = bytes.subspan(size);
        m_fed += size;
    };
    const std::vector<CompanionReader::StoredGap>& gaps = m_companion.gaps();
    while (m_marks.size() < gaps.size() && gaps[m_marks.size()].offset <= m_fed + bytes.size()) {
        pass(std::max(gaps[m_marks.size()].offset, m_fed) - m_fed);
        m_marks.push_back(m_capture.mark());
    }
    pass(bytes.size());
}

std::shared_ptr<Trace> RecordingReader::completed(std::shared_ptr<Trace> trace, bool atEnd)
{
    feed({});
    m_companion.describe(*trace, atEnd);

    // Where the stream itself shows a gap that was stored, it is one gap and not two.
    std::vector<Gap> stored;
    for (std::size_t gap = 0; gap < std::min(m_marks.size(), m_companion.gaps().size()); ++gap)
        stored.push_back({spanOfGap(*trace, m_marks[gap]), m_companion.gaps()[gap].kind});
    std::erase_if(trace->gaps, [&](const Gap& seen) {
        return std::ranges::any_of(stored, [&](const Gap& gap) { return gap.span.overlaps(seen.span); });
    });
    trace->gaps.insert(trace->gaps.end(), stored.begin(), stored.end());
    std::ranges::stable_sort(trace->gaps, {}, [](const Gap& gap) { return gap.span.begin; });
    return trace;
}

} // namespace nnscope
