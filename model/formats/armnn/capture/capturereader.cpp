// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/capturereader.h"

#include "model/base/error.h"
#include "model/formats/armnn/capture/countercollector.h"
#include "model/formats/armnn/capture/linker.h"
#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/problems.h"
#include "model/formats/armnn/runtime.h"
#include "model/formats/problems.h"
#include "model/text/format.h"
#include "model/trace/addressreserve.h"

using namespace Qt::StringLiterals;

namespace nnscope {

struct AnotherRun { };

class CaptureReader::Handler final : public decoder::StreamHandler {
public:
    explicit Handler(Path path)
        : m_path(path)
    {
        m_writer.trace().run.inputs = {u"capture"_s};
    }

    void feed(decoder::Bytes bytes)
    {
        if (!hasStopped())
            guarded([&] { m_decoder.feed(bytes); });
    }

    bool hasStopped() const { return m_stop || m_decoder.hasFailed(); }

    Trace& trace() { return m_writer.trace(); }
    StreamClock& clock() { return m_clock; }

    std::shared_ptr<Trace> snapshot(bool atEnd)
    {
        std::shared_ptr<Trace> trace;
        guarded([&] {
            if (atEnd)
                m_linker.settle();
            trace = m_writer.snapshot(armnn::describeGraph);
        });
        if (!trace)
            trace = m_writer.snapshot(armnn::describeGraph);
        if (m_stop)
            trace->problems.push_back(*m_stop);
        for (const auto& [kind, problem] : m_faults)
            trace->problems.push_back(problem);
        if (atEnd && !hasStopped())
            addEndProblems(trace->problems);
        m_counters.describe(*trace);
        m_linker.describe(*trace, atEnd);
        return trace;
    }

private:
    template <typename Work>
    void guarded(Work&& work)
    {
        try {
            work();
        } catch (const LimitError& error) {
            stop(problem::Limit, {error.message()});
        } catch (const std::bad_alloc&) {
            m_reserve.release();
            stop(problem::OutOfMemory, {u"capture"_s});
        } catch (const AnotherRun&) {
            stop(problem::SecondRun, {});
        }
    }

    void stop(const ProblemKind& kind, const QStringList& details)
    {
        if (!m_stop)
            m_stop.emplace(kind, 1, details, m_decoder.offset());
    }

    void addEndProblems(std::vector<Problem>& problems) const
    {
        if (m_decoder.pendingBytes() > 0) {
            problems.push_back({problem::Truncated, 1, {}, m_packetEnd});
        } else if (!m_hasTimeline) {
            problems.push_back(
                {problem::TimelineOff,
                 1,
                 {u"Switch the timeline option on too: --timeline-profiling for ExecuteNetwork, timeline-profiling for the delegate, or m_TimelineEnabled in C++."_s}});
        } else if (m_writer.trace().inferences.empty()) {
            problems.push_back({problem::NoInferences});
        }
    }

    void onPacket(const decoder::Packet& packet) override
    {
        m_hasTimeline = m_hasTimeline || packet.kind == decoder::PacketKind::TimelineMessages;
        m_packetEnd = m_decoder.offset() + decoder::PacketHeaderSize + packet.body.size();
    }

    void onMetadata(const decoder::StreamMetadata& metadata) override
    {
        RunInfo& run = m_writer.trace().run;
        if (run.processId.value_or(metadata.processId) != metadata.processId)
            throw AnotherRun();
        run.processId = metadata.processId;
        run.processName = printable(QString::fromStdString(metadata.processName));
        run.version = armnn::releaseName(QString::fromStdString(metadata.softwareVersion));
        m_counters.add(metadata);
    }

    void onFault(const decoder::Fault& fault) override
    {
        if (const auto known = m_faults.find(fault.kind); known != m_faults.end()) {
            ++known->second.count;
            return;
        }
        const QStringList detail{QString::fromUtf8(fault.detail.data(), std::ssize(fault.detail))};
        m_faults.emplace(
            fault.kind,
            fault.kind == decoder::Fault::UnknownPacket
                ? Problem(problem::UnknownPackets, 1, {}, fault.offset)
                : Problem(fault.kind == decoder::Fault::DamagedPacket ? problem::DamagedPackets : problem::FramingLost,
                          1, detail, fault.offset));
    }

    void onCounterDirectory(const decoder::CounterDirectory& directory) override { m_counters.add(directory); }
    void onCounterCapture(const decoder::CounterCapture& capture) override { m_counters.add(capture); }
    void onLabel(const decoder::Label& label) override { m_linker.add(label); }
    void onEventClass(const decoder::EventClass& eventClass) override { m_linker.add(eventClass); }
    void onEntity(const decoder::Entity& entity) override { m_linker.add(entity, m_decoder.offset()); }
    void onEvent(const decoder::Event& event) override { m_linker.add(event, m_decoder.offset()); }
    void onRelationship(const decoder::Relationship& link) override { m_linker.add(link, m_decoder.offset()); }
    std::size_t takeSpans(const decoder::SpanRun& run) override
    {
        return m_path == FastPath ? m_linker.takeSpans(run, m_decoder.offset()) : 0;
    }

    AddressReserve m_reserve{48};

    Path m_path;
    TraceWriter m_writer;
    StreamClock m_clock;
    Linker m_linker{m_writer, m_clock};
    CounterCollector m_counters{m_writer, m_clock};
    decoder::StreamDecoder m_decoder{*this};
    std::map<decoder::Fault::Kind, Problem> m_faults;
    std::optional<Problem> m_stop;
    std::uint64_t m_packetEnd = 0;
    bool m_hasTimeline = false;
};

CaptureReader::CaptureReader(Path path)
    : m_handler(std::make_unique<Handler>(path))
{
}

CaptureReader::~CaptureReader() = default;

void CaptureReader::setPurpose(Purpose purpose)
{
    m_handler->trace().purpose = purpose;
}

void CaptureReader::feed(decoder::Bytes bytes)
{
    m_handler->feed(bytes);
}

bool CaptureReader::hasStopped() const
{
    return m_handler->hasStopped();
}

CaptureReader::Mark CaptureReader::mark() const
{
    const Trace& trace = m_handler->trace();
    return {trace.extent.end, trace.inferences.size(), trace.executions.size()};
}

StreamClock& CaptureReader::clock()
{
    return m_handler->clock();
}

std::shared_ptr<Trace> CaptureReader::snapshot()
{
    return m_handler->snapshot(false);
}

std::shared_ptr<Trace> CaptureReader::finalSnapshot()
{
    return m_handler->snapshot(true);
}

} // namespace nnscope
