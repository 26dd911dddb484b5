// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/join/join.h"

#include "model/base/error.h"
#include "model/join/modelmatch.h"
#include "model/join/runmatch.h"
#include "model/text/format.h"
#include "model/trace/tracewriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

/// Everything but times.
void lendDescription(const Layer& from, Layer& to)
{
    to.details.kind = from.details.kind;
    to.details.tensors = from.details.tensors;
    to.details.parameters = from.details.parameters;
    to.details.multiplyAccumulates = from.details.multiplyAccumulates;
    if (from.backend == to.backend)
        to.details.convolutionMethod = from.details.convolutionMethod;
    to.isConstant = to.isConstant || from.isConstant;
}

/// Moves what a report measured in one network onto the capture of the same run.
class RunJoiner {
public:
    RunJoiner(TraceWriter& writer, const Trace& capture, const Trace& report, const RunMatch& match)
        : m_writer(writer)
        , m_capture(capture)
        , m_report(report)
        , m_match(match)
        , m_hasInstants(!report.networks[match.reportNetwork].instantsEstimated)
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
            details.gpuWaits = renumbered(from.details.gpuWaits);
            // GPU kernels stand for their layer's time, so they must not be known for only some of its runs.
            if (m_coversCapture || from.backend != u"GpuAcc") {
                for (const Kernel& kernel : from.details.kernels)
                    details.kernels.push_back({kernel.name, renumbered(kernel.durations)});
            }
        }

        for (const InferencePair& pair : m_match.inferences) {
            for (const auto& [reported, captured] : pairExecutions(m_capture, m_report, m_match, pair))
                m_executions.emplace(reported, Counterpart{captured, pair.offset});
        }
        const Thread& thread = m_report.threads[m_report.inferences[m_match.inferences.front().inReport].thread];
        for (std::size_t depth = 0; depth < thread.activitiesBelow.size(); ++depth)
            thread.activitiesBelow[depth].forEach([&](Index id) { addBelow(m_report.activities[id], depth); });
        for (std::size_t depth = 0; m_hasInstants && depth < thread.activitiesAbove.size(); ++depth)
            thread.activitiesAbove[depth].forEach([&](Index id) { addAbove(m_report.activities[id], depth); });
    }

private:
    struct Counterpart {
        Index execution = NoIndex;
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

    void addBelow(const Activity& activity, std::size_t depth)
    {
        const auto found = m_executions.find(activity.execution);
        if (found == m_executions.end())
            return;
        const Execution& outer = m_capture.executions[found->second.execution];
        const TimeRange inner = m_report.executions[activity.execution].span();
        const Nanos earliest = outer.start - inner.begin;
        const Nanos latest = std::max(earliest, outer.span().end - inner.end);
        add(activity, m_hasInstants ? std::clamp(found->second.offset, earliest, latest) : earliest,
            {static_cast<Index>(outer.thread), TraceWriter::BelowExecutions, depth, found->second.execution,
             activity.estimated});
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
        const Index firstInference = m_report.networks[m_match.reportNetwork].inferences[0];
        const bool isInside = spanOf(*pair).contains(activity.start);
        if (isInside || activity.start < m_report.inferences[firstInference].span().begin) {
            add(activity, pair->offset,
                {m_capture.inferences[pair->inCapture].thread, TraceWriter::AboveExecutions, depth, NoIndex,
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

QString someNames(const QStringList& names)
{
    return u"%1, such as \"%2\""_s.arg(countOf(names.size(), "layer"), printable(names.front()));
}

class ReportJoiner {
public:
    ReportJoiner(const Trace& capture, const Trace& report)
        : m_capture(capture)
        , m_report(report)
        , m_writer(capture)
        , m_isTaken(capture.networks.size())
    {
    }

    TracePtr join()
    {
        // Twin networks have the same names, so those that times tell apart choose first.
        std::vector<Index> otherRuns;
        for (Index network = 0; network < m_report.networks.size(); ++network) {
            if (!joinSameRun(network))
                otherRuns.push_back(network);
        }
        const bool isSameRun = !m_notes.isEmpty();
        QStringList mismatches;
        for (const Index network : otherRuns) {
            if (!joinSameModel(network))
                mismatches.append(whatDiffers(network));
        }
        if (m_notes.isEmpty())
            throw Error(u"The report does not belong to this capture: "_s + mismatches.value(0, u"it is empty"_s)
                        + u'.');

        Trace& joined = m_writer.trace();
        m_notes.removeDuplicates();
        joined.run.hasReport = true;
        joined.run.reportNote = m_notes.join(u' ');
        if (!mismatches.isEmpty()) {
            joined.problems.push_back({u"report-network-not-joined"_s, mismatches.size(),
                                       u"A network of the report is left out: "_s + mismatches.front() + u'.'});
        }
        if (isSameRun) {
            joined.run.fallbacks = m_report.run.fallbacks;
            joined.problems.insert(joined.problems.end(), m_report.problems.begin(), m_report.problems.end());
        }
        return m_writer.snapshot();
    }

private:
    bool joinSameRun(Index network)
    {
        for (Index candidate = 0; candidate < m_capture.networks.size(); ++candidate) {
            auto match = m_isTaken[candidate] ? std::nullopt : matchLayers(m_capture, candidate, m_report, network);
            if (match)
                matchInferences(m_capture, m_report, *match);
            if (!match || match->inferences.empty())
                continue;

            RunJoiner joiner(m_writer, m_capture, m_report, *match);
            joiner.join();
            m_isTaken[candidate] = true;
            m_notes.append(
                u"The report is of the same run, joined by %1."_s.arg(match->byGuid ? u"workload GUID" : u"order"));
            if (!joiner.coversCapture()) {
                const std::int64_t count = m_capture.networks[candidate].tally.count - std::ssize(match->inferences);
                m_writer.trace().problems.push_back(
                    {u"report-lacks-inferences"_s, count,
                     u"Inferences of the capture are not in the report, so they add nothing to the kernel times."_s});
            }
            return true;
        }
        return false;
    }

    bool joinSameModel(Index network)
    {
        for (Index candidate = 0; candidate < m_capture.networks.size(); ++candidate) {
            const ModelMatch match =
                m_isTaken[candidate] ? ModelMatch() : matchNames(m_capture, candidate, m_report, network);
            if (!match.isSameModel())
                continue;
            for (const auto& [reported, captured] : match.captureLayerOf.asKeyValueRange())
                lendDescription(m_report.layers[reported], m_writer.trace().layers[captured]);
            m_isTaken[candidate] = true;
            const QString note = u"The report is of another run with the same layer names. It lends kinds, shapes and "
                                 u"parameters, but no times."_s;
            m_notes.append(note);
            m_writer.trace().problems.push_back({u"report-of-another-run"_s, 1, note});
            return true;
        }
        return false;
    }

    QString whatDiffers(Index network) const
    {
        std::optional<ModelMatch> closest;
        Index closestNetwork = NoIndex;
        for (Index candidate = 0; candidate < m_capture.networks.size(); ++candidate) {
            ModelMatch match = matchNames(m_capture, candidate, m_report, network);
            if (!m_isTaken[candidate] && (!closest || match.common > closest->common)) {
                closest = std::move(match);
                closestNetwork = candidate;
            }
        }
        if (!closest)
            return u"the capture has no network to match it"_s;

        if (closest->common == 0 && closest->onlyInReport.isEmpty()) {
            if (matchLayers(m_capture, closestNetwork, m_report, network))
                return u"its times are those of another run, and it has no layer names to match by"_s;
            return u"it has no layer names, and its %1 do not match the capture's %2 in order"_s.arg(
                countOf(std::ssize(m_report.networks[network].layers), "workload"),
                countOf(std::ssize(m_capture.networks[closestNetwork].layers), "layer"));
        }
        QStringList differences;
        if (!closest->onlyInReport.isEmpty())
            differences.append(u"only the report has "_s + someNames(closest->onlyInReport));
        if (!closest->onlyInCapture.isEmpty())
            differences.append(u"only the capture has "_s + someNames(closest->onlyInCapture));
        return differences.join(u"; ");
    }

    const Trace& m_capture;
    const Trace& m_report;
    TraceWriter m_writer;
    std::vector<bool> m_isTaken; ///< By the capture's network.
    QStringList m_notes;
};

} // namespace

TracePtr joinReport(const Trace& capture, const Trace& report)
{
    try {
        return ReportJoiner(capture, report).join();
    } catch (const std::bad_alloc&) {
        auto alone = std::make_shared<Trace>(capture);
        alone->problems.push_back(
            {u"out-of-memory"_s, 1, u"There is not enough memory to join the report, so this is the capture alone."_s});
        return alone;
    }
}

} // namespace nnscope
