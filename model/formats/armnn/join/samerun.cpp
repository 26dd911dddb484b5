// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/join/samerun.h"

#include <QSet>

namespace nnscope {

namespace {

/// How far the two clocks may drift apart in this time. Only the capture's is slewed by NTP.
Nanos clockDrift(Nanos elapsed)
{
    return 500 + std::abs(elapsed) / 1000;
}

/// The layers in the order in which they ran, from the first inference that has `count` executions.
std::vector<Maybe<LayerId>> executionOrder(const Trace& capture, NetworkId network, std::size_t count)
{
    std::vector<Maybe<LayerId>> layers;
    for (const InferenceId inference : capture.networks[network].inferences) {
        if (capture.inferences[inference].executionCount != count)
            continue;
        for (const ExecutionId execution : capture.executionsOf(inference))
            layers.push_back(capture.layerOf(capture.executions[execution]));
        break;
    }
    return layers;
}

// The reports of other backends do not always give them the name that the capture does.
bool mayBeSameLayer(const Trace& report, const Layer& reported, const Layer& captured)
{
    return (reported.name.isEmpty() || reported.name == captured.name)
        && (report.backendNamed(reported.backend).processor != Backend::Cpu || reported.backend == captured.backend);
}

class InferenceAligner {
public:
    InferenceAligner(const Trace& capture, const Trace& report, const RunMatch& match)
        : m_capture(capture)
        , m_report(report)
        , m_match(match)
        , m_captured(capture.networks[match.captureNetwork].inferences)
        , m_reported(report.networks[match.reportNetwork].inferences)
        , m_hasInstants(!report.networks[match.reportNetwork].instantsEstimated())
    {
    }

    // Either may have started later, so one's first inferences are looked for all along the other.
    std::vector<InferencePair> align() const
    {
        constexpr std::size_t Anchors = 3;
        const std::size_t shorter = std::min(m_captured.size(), m_reported.size());
        if (shorter == 0)
            return {};
        // So few inferences would fit somewhere in a long run by chance.
        const std::size_t shifts = shorter < Anchors ? 1 : std::max(m_captured.size(), m_reported.size());
        for (std::size_t first = 0; first < std::min(Anchors, shorter); ++first) {
            for (std::size_t shift = 0; shift < shifts; ++shift) {
                std::vector<InferencePair> pairs = alignFrom(first + shift, first);
                if (pairs.size() * 2 <= shorter && shift > 0)
                    pairs = alignFrom(first, first + shift);
                if (pairs.size() * 2 > shorter)
                    return pairs;
            }
        }
        return {};
    }

private:
    enum class Fit { None, Loose, Close };

    std::vector<InferencePair> alignFrom(std::size_t reported, std::size_t captured) const
    {
        std::vector<InferencePair> pairs;
        std::size_t misfits = 0;
        std::size_t loose = 0;
        while (reported < m_reported.size() && captured < m_captured.size()) {
            InferencePair pair{m_reported[reported], m_captured[captured], 0};
            const int order = pairs.empty() || !m_hasInstants ? 0 : compareInTime(pair, pairs.back().offset);
            reported += order <= 0 ? 1 : 0;
            captured += order >= 0 ? 1 : 0;
            if (order != 0 || (!pairs.empty() && m_capture.inferences[pair.inCapture].executionCount == 0))
                continue;
            const Fit fit = fitOf(pair, pairs.empty() ? nullptr : &pairs.back());
            if (fit != Fit::None)
                pairs.push_back(pair);
            misfits += fit == Fit::None ? 1 : 0;
            loose += fit == Fit::Loose ? 1 : 0;
            if (misfits * 10 > pairs.size() || loose > pairs.size() / 2 + 3)
                return {};
        }
        return loose * 2 > pairs.size() + 1 ? std::vector<InferencePair>() : pairs;
    }

    /// Negative if the report's inference is over before the capture's, and 0 if they overlap.
    int compareInTime(const InferencePair& pair, Nanos offset) const
    {
        const Inference& captured = m_capture.inferences[pair.inCapture];
        // The report's inference also holds steps that the capture's does not, and those can be most of it.
        const Inference& inReport = m_report.inferences[pair.inReport];
        const TimeRange reported = inReport.executionCount > 0 ? inReport.work : inReport.span();
        const Nanos middle = reported.begin + reported.length() / 2 + offset;
        const TimeRange span = captured.span();
        return middle < span.begin ? -1 : middle > span.end ? 1 : 0;
    }

    /// Whether one offset puts every event inside its execution. If so, it is set.
    Fit fitOf(InferencePair& pair, const InferencePair* previous) const
    {
        const auto executions = pairExecutions(m_capture, m_report, m_match, pair);
        if (executions.empty())
            return Fit::None;
        std::optional<TimeRange> offsets;
        Nanos lastStart = 0;
        Nanos slack = 0;
        Nanos total = 0;
        for (const auto& [inReport, inCapture] : executions) {
            const TimeRange inner = m_report.executions[inReport].span();
            const TimeRange outer = m_capture.executions[inCapture].span();
            const Nanos drift = clockDrift(outer.length());
            if (inner.length() > outer.length() + drift)
                return Fit::None;
            slack += outer.length() - inner.length();
            total += outer.length();
            if (!m_hasInstants)
                continue;

            TimeRange allowed{outer.begin - inner.begin - drift, outer.end - inner.end + drift};
            if (offsets) {
                const Nanos widening = std::abs(outer.begin - lastStart) / 1000;
                allowed = {std::max(allowed.begin, offsets->begin - widening),
                           std::min(allowed.end, offsets->end + widening)};
            }
            if (allowed.length() < 0)
                return Fit::None;
            offsets = allowed;
            lastStart = outer.begin;
        }
        // The capture's durations exceed the report's by the cost of recording an event, unless the thread was held up.
        constexpr Nanos Overhead = 100'000;
        const Fit fit = slack <= total / 100 + Overhead * std::ssize(executions) ? Fit::Close : Fit::Loose;
        if (!offsets)
            return fit;

        pair.offset = offsets->begin + offsets->length() / 2;
        if (!previous)
            return fit;
        const Nanos elapsed = lastStart - m_capture.inferences[previous->inCapture].work.begin;
        constexpr Nanos Uncertainty = 20'000;
        const Nanos change = std::abs(pair.offset - previous->offset);
        return change <= clockDrift(elapsed) + offsets->length() + Uncertainty ? fit : Fit::None;
    }

    const Trace& m_capture;
    const Trace& m_report;
    const RunMatch& m_match;
    const AppendList<InferenceId>& m_captured;
    const AppendList<InferenceId>& m_reported;
    bool m_hasInstants;
};

} // namespace

std::optional<RunMatch> matchLayers(const Trace& capture, NetworkId captureNetwork, const Trace& report,
                                    NetworkId reportNetwork)
{
    QHash<std::uint64_t, Maybe<LayerId>> layerOfGuid;
    for (const LayerId layer : capture.networks[captureNetwork].layers) {
        for (const WorkloadId workload : capture.layers[layer].workloads) {
            if (const auto guid = capture.workloads[workload].guid)
                layerOfGuid.insert(*guid, layer);
        }
    }
    const std::vector<LayerId>& layers = report.networks[reportNetwork].layers;
    const std::vector<Maybe<LayerId>> order = executionOrder(capture, captureNetwork, layers.size());

    RunMatch match{reportNetwork, captureNetwork};
    QSet<LayerId> taken;
    for (std::size_t position = 0; position < layers.size(); ++position) {
        const Layer& layer = report.layers[layers[position]];
        const auto guid = layer.workloads.empty() ? std::nullopt : report.workloads[layer.workloads.front()].guid;
        const Maybe<LayerId> partner = guid ? layerOfGuid.value(*guid, std::nullopt)
            : position < order.size()       ? order[position]
                                            : Maybe<LayerId>();
        if (!partner && !guid)
            continue;
        if (!partner || !mayBeSameLayer(report, layer, capture.layers[*partner]))
            return std::nullopt;
        match.byGuid = match.byGuid || guid;
        if (!taken.contains(*partner))
            match.captureLayerOf.insert(layers[position], *partner);
        taken.insert(*partner);
    }
    return match.captureLayerOf.isEmpty() ? std::nullopt : std::optional(match);
}

void matchInferences(const Trace& capture, const Trace& report, RunMatch& match)
{
    match.inferences = InferenceAligner(capture, report, match).align();
}

std::vector<std::pair<ExecutionId, ExecutionId>> pairExecutions(const Trace& capture, const Trace& report,
                                                                const RunMatch& match, const InferencePair& inferences)
{
    QHash<Maybe<LayerId>, ExecutionId> executionOfLayer;
    for (const ExecutionId execution : capture.executionsOf(inferences.inCapture))
        executionOfLayer.insert(capture.layerOf(capture.executions[execution]), execution);

    std::vector<std::pair<ExecutionId, ExecutionId>> pairs;
    for (const ExecutionId execution : report.executionsOf(inferences.inReport)) {
        const auto layer = match.captureLayerOf.constFind(*report.layerOf(report.executions[execution]));
        if (layer != match.captureLayerOf.cend() && executionOfLayer.contains(*layer))
            pairs.emplace_back(execution, executionOfLayer[*layer]);
    }
    return pairs;
}

} // namespace nnscope
