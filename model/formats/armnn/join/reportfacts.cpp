// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/join/reportfacts.h"

namespace nnscope {
namespace {

/// Moves what a report measured in one network onto the capture of the same run.
class RunJoiner {
public:
    RunJoiner(TraceWriter& writer, const Trace& capture, const Trace& report, const RunMatch& match)
        : m_writer(writer)
        , m_capture(capture)
        , m_report(report)
        , m_match(match)
        , m_hasInstants(!report.networks[match.reportNetwork].instantsEstimated())
        , m_coversCapture(std::ssize(match.inferences) >= capture.networks[match.captureNetwork].tally.count)
    {
    }

    bool coversCapture() const { return m_coversCapture; }

    void join()
    {
        Trace& joined = m_writer.trace();
        joined.networks[m_match.captureNetwork].optimiseTime = m_report.networks[m_match.reportNetwork].optimiseTime;
        joined.networks[m_match.captureNetwork].loadTime = m_report.networks[m_match.reportNetwork].loadTime;
        for (const auto& [reported, captured] : m_match.captureLayerOf.asKeyValueRange()) {
            const Layer& from = m_report.layers[reported];
            LayerDetails& details = joined.layers[captured].details;
            lendDescription(from, joined.layers[captured]);
            details.waitsIn = from.details.waitsIn;
            details.gpuWaits = renumbered(from.details.gpuWaits);
            // GPU kernels stand for their layer's time, so they must not be known for only some of its runs.
            if (m_coversCapture || !isQueued(from.timing)) {
                for (const Kernel& kernel : from.details.kernels)
                    details.kernels.push_back({kernel.name, renumbered(kernel.durations), kernel.isPreparation});
            }
            Timing& timing = joined.layers[captured].timing;
            if (!details.gpuWaits.empty())
                timing = Timing::WithoutGpuWait;
            else if (isQueued(timing) && !details.kernels.empty())
                timing = Timing::GpuKernels;
        }

        for (const InferencePair& pair : m_match.inferences) {
            for (const auto& [reported, captured] : pairExecutions(m_capture, m_report, m_match, pair))
                m_executions.emplace(reported, Counterpart{captured, pair.offset});
        }
        const Thread& thread = m_report.threads[m_report.inferences[m_match.inferences.front().inReport].thread];
        for (std::size_t depth = 0; depth < thread.activitiesBelow.size(); ++depth)
            addBelow(thread.activitiesBelow[depth], TraceWriter::BelowExecutions, depth);
        addBelow(thread.cpuKernels, TraceWriter::CpuKernels, 0);
        addBelow(thread.gpuKernels, TraceWriter::GpuKernels, 0);
        for (std::size_t depth = 0; m_hasInstants && depth < thread.activitiesAbove.size(); ++depth)
            thread.activitiesAbove[depth].forEach([&](Index id) { addAbove(m_report.activities[id], depth); });
    }

private:
    struct Counterpart {
        Maybe<ExecutionId> execution{};
        Nanos offset = 0;
    };

    AppendList<Nanos> renumbered(const AppendList<Nanos>& byReportInference) const
    {
        AppendList<Nanos> list;
        for (const InferencePair& pair : m_match.inferences) {
            const Index number = m_report.inferences[pair.inReport].number;
            if (number >= byReportInference.size())
                break;
            while (list.size() < m_capture.inferences[pair.inCapture].number)
                list.append(0);
            list.append(byReportInference[number]);
        }
        return list;
    }

    void add(const Activity& activity, Nanos offset, const TraceWriter::ActivityPlace& place)
    {
        m_writer.addActivity({activity.start + offset, activity.span().end + offset}, activity.kind,
                             m_writer.name(m_report.names[activity.name]), place);
    }

    void addBelow(const Track& track, TraceWriter::Side side, std::size_t depth)
    {
        track.forEach([&](Index id) { addBelow(m_report.activities[id], side, depth); });
    }

    void addBelow(const Activity& activity, TraceWriter::Side side, std::size_t depth)
    {
        const auto found = activity.execution ? m_executions.find(*activity.execution) : m_executions.end();
        if (found == m_executions.end())
            return;
        const Execution& outer = m_capture.executions[*found->second.execution];
        const TimeRange inner = m_report.executions[*activity.execution].span();
        const Nanos earliest = outer.start - inner.begin;
        const Nanos latest = std::max(earliest, outer.span().end - inner.end);
        add(activity, m_hasInstants ? std::clamp(found->second.offset, earliest, latest) : earliest,
            {static_cast<Index>(outer.thread), side, depth, found->second.execution, activity.estimated});
    }

    // Optimisation and load come before any inference, and take the offset of the first.
    void addAbove(const Activity& activity, std::size_t depth)
    {
        const auto spanOf = [&](const InferencePair& pair) { return m_report.inferences[pair.inReport].span(); };
        const auto pair = std::partition_point(
            m_match.inferences.begin(), m_match.inferences.end(),
            [&](const InferencePair& candidate) { return spanOf(candidate).end < activity.start; });
        if (pair == m_match.inferences.end())
            return;
        const InferenceId firstInference = m_report.networks[m_match.reportNetwork].inferences[0];
        const bool isInside = spanOf(*pair).contains(activity.start);
        if (isInside || activity.start < m_report.inferences[firstInference].span().begin) {
            add(activity, pair->offset,
                {m_capture.inferences[pair->inCapture].thread, TraceWriter::AboveExecutions, depth, std::nullopt,
                 !isInside});
        }
    }

    TraceWriter& m_writer;
    const Trace& m_capture;
    const Trace& m_report;
    const RunMatch& m_match;
    bool m_hasInstants;
    bool m_coversCapture;
    NumberMap<Counterpart> m_executions; ///< By the report's execution.
};

} // namespace

void lendDescription(const Layer& from, Layer& to)
{
    to.details.kind = from.details.kind;
    to.details.tensors = from.details.tensors;
    to.details.parameters = from.details.parameters;
    to.details.kernelSize = from.details.kernelSize;
    to.details.dataType = from.details.dataType;
    to.details.inputChannels = from.details.inputChannels;
    to.details.outputChannels = from.details.outputChannels;
    to.details.multiplyAccumulates = from.details.multiplyAccumulates;
    if (from.backend == to.backend)
        to.details.convolutionMethod = from.details.convolutionMethod;
    to.details.operation = from.details.operation;
    to.family = from.family;
    to.quantises = from.quantises;
    if (from.name == to.name)
        to.shortName = from.shortName;
    if (!from.details.kind.isEmpty() && !to.isBetweenBackends)
        to.role = from.role;
}

bool lendRun(TraceWriter& writer, const Trace& capture, const Trace& report, const RunMatch& match)
{
    RunJoiner joiner(writer, capture, report, match);
    joiner.join();
    return joiner.coversCapture();
}

} // namespace nnscope
