// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/timeline.h"

#include "model/base/error.h"
#include "model/formats/executorch/dumplayers.h"
#include "model/formats/executorch/problems.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/problems.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

class TimelineWriter {
public:
    TimelineWriter(const Dump& dump, double clockRate, const ReadingTerms& terms)
        : m_dump(dump)
        , m_terms(terms)
        , m_nanosInTick(clockRate > 0 ? 1e9 / clockRate : 1)
        , m_layers(dump, m_writer)
    {
        m_trace.purpose = terms.purpose;
        m_trace.run = {.runtime = runtime(), .inputs = {u"profile"_s}, .version = Name, .clockRate = clockRate};
    }

    std::shared_ptr<Trace> write()
    {
        try {
            addPasses();
        } catch (const LimitError& error) {
            m_trace.problems.push_back({problem::Limit, 1, {error.message()}});
        }
        if (m_loads.size() == 1 && m_trace.networks.size() == 1)
            m_trace.networks.front().loadTime = m_loads.front();
        m_layers.stateShares();
        m_trace.run.hasDetails = !m_trace.layers.empty();
        addProblem(m_trace.problems, {problem::SecondRun, m_dump.hasSecondDump ? 1 : 0});
        addProblem(m_trace.problems, {problem::UnfinishedSpans, std::ssize(m_trace.unfinished)});
        addProblem(m_trace.problems, {problem::NoInferences, m_trace.inferences.empty() ? 1 : 0});
        m_writer.settle();
        return m_writer.snapshot([](Trace& trace) {
            for (const NetworkId network : trace.networks.ids())
                stateDelegates(trace, network, {});
        });
    }

private:
    void addPasses()
    {
        constexpr std::size_t Reports = 20;
        // What was parsed before a stop is still shown.
        const bool wasStopped = m_terms.stop.stop_requested();
        const std::vector<Pass> passes = m_layers.sortIntoNetworks();
        for (std::size_t done = 0; done < passes.size() && (wasStopped || !m_terms.stop.stop_requested()); ++done) {
            addPass(passes[done]);
            if (m_terms.progress && done % (passes.size() / Reports + 1) == 0)
                m_terms.progress(std::lerp(ShareOfParsing, 1, double(done) / double(passes.size())));
        }
    }

    Nanos instantOf(std::uint64_t ticks) const
    {
        const auto possible = static_cast<Nanos>(std::min<std::uint64_t>(ticks, limits::Instant));
        const double scaled = std::min(static_cast<double>(possible) * m_nanosInTick, double(limits::Instant));
        return (m_nanosInTick == 1 ? possible : std::llround(scaled)) + m_shift;
    }

    TimeRange spanOf(const Event& event) const { return {instantOf(event.start), instantOf(event.end)}; }

    static bool isPossible(TimeRange span)
    {
        return limits::isInstant(span.end) && span.length() >= 0 && span.length() <= limits::Duration;
    }

    void addPass(const Pass& pass)
    {
        const Event& last = m_dump.events[pass.last];
        Maybe<InferenceId> inference{};
        if (last.sort == Event::Inference) {
            if (!isPossible(spanOf(last)))
                return countImpossible();
            keepAfterTheLast(spanOf(last));
        }
        if (pass.network) {
            inference = m_writer.addInference(0);
            m_writer.assignInference(*inference, *pass.network);
        }

        std::size_t inner = pass.first;
        std::vector<const Event*> outside;
        for (std::size_t position = pass.first; position < pass.last; ++position) {
            const Event& event = m_dump.events[position];
            if (event.sort != Event::Kernel && event.sort != Event::Call)
                continue;
            addInstruction(*pass.network, *inference, std::exchange(inner, position + 1), position, outside);
        }
        for (; inner < pass.last; ++inner) {
            if (m_dump.events[inner].sort == Event::Other)
                outside.push_back(&m_dump.events[inner]);
        }
        addActivities(outside, std::nullopt);

        if (last.sort == Event::Inference) {
            m_writer.startInference(*inference, spanOf(last).begin, m_thread);
            m_writer.finishInference(*inference, spanOf(last).end);
        } else if (inference && m_trace.inferences[*inference].executionCount > 0) {
            m_trace.unfinished.push_back({m_trace.inferences[*inference].work, m_thread, std::nullopt, inference});
        }
    }

    void countImpossible() { m_writer.addActivity({1, 0}, Activity::Vendor, 0, {}); }

    void keepAfterTheLast(TimeRange inference)
    {
        const Nanos overlap = std::max<Nanos>(m_endOfInferences - inference.begin, 0);
        if (overlap > 0)
            noteProblem(m_trace.problems, {problem::ClockWentBack});
        m_shift += overlap;
        m_endOfInferences = inference.end + overlap;
    }

    /// The events from `first` on ended since the instruction before. Those that are not inside it go to `outside`.
    void addInstruction(NetworkId network, InferenceId inference, std::size_t first, std::size_t position,
                        std::vector<const Event*>& outside)
    {
        const Event& event = m_dump.events[position];
        const TimeRange span = spanOf(event);
        const DumpLayers::Slot& slot = m_layers.slotOf(network, event);
        // The times that a call encloses must be listed in order.
        const AppendList<EnclosedTime>& enclosed = m_trace.layers[*slot.layer].details.enclosed;
        if (!isPossible(span) || (!enclosed.empty() && span.begin < enclosed.back().start))
            return countImpossible();
        const Maybe<ExecutionId> execution = m_writer.addExecution(span, m_thread, slot.workload, inference);

        std::vector<const Event*> inside;
        Nanos inSteps = 0;
        for (; first < position; ++first) {
            const Event& inner = m_dump.events[first];
            if (inner.sort == Event::Other) {
                (inner.start >= event.start ? inside : outside).push_back(&inner);
            } else if (isStepOf(event, inner) && slot.hasTimedSteps() && execution) {
                m_writer.addNestedExecution(spanOf(inner), m_thread, m_layers.slotOf(network, inner).workload,
                                            inference);
                inSteps += spanOf(inner).length();
            }
        }
        if (slot.hasTimedSteps())
            m_trace.layers[*slot.layer].details.enclosed.append({span.begin, inference, inSteps});
        addActivities(inside, execution);
    }

    void addActivities(const std::vector<const Event*>& events, Maybe<ExecutionId> execution)
    {
        constexpr std::size_t Deepest = 8;
        // Backwards, each comes before those inside it.
        std::vector<std::size_t> depths(events.size());
        std::vector<const Event*> open;
        for (std::size_t position = events.size(); position-- > 0;) {
            while (!open.empty() && events[position]->start < open.back()->start)
                open.pop_back();
            depths[position] = std::min(open.size(), Deepest);
            open.push_back(events[position]);
        }
        for (std::size_t position = 0; position < events.size(); ++position) {
            const QString& name = m_dump.names[events[position]->name];
            const TimeRange span = spanOf(*events[position]);
            if (name == u"Program::load_method" && isPossible(span))
                m_loads.push_back(span.length());
            const bool isOwn = name.startsWith(u"Method::") || name.startsWith(u"Program::");
            m_writer.addActivity(span, isOwn ? Activity::RuntimeStep : Activity::Vendor, m_writer.name(name),
                                 {m_thread, execution ? TraceWriter::BelowExecutions : TraceWriter::AboveExecutions,
                                  depths[position], execution});
        }
    }

    const Dump& m_dump;
    const ReadingTerms& m_terms;
    double m_nanosInTick;
    TraceWriter m_writer;
    Trace& m_trace = m_writer.trace();
    Index m_thread = m_writer.addUnnamedThread(u"Calling thread"_s);
    DumpLayers m_layers;
    std::vector<Nanos> m_loads;
    Nanos m_shift = 0;
    Nanos m_endOfInferences = 0;
};

} // namespace

std::shared_ptr<Trace> traceOfDump(const Dump& dump, double clockRate, const ReadingTerms& terms)
{
    if (dump.names.empty() && terms.stop.stop_requested())
        return nullptr;
    if (dump.names.empty())
        throw Error(u"has no timed events. "_s + howToGetProfile());
    return TimelineWriter(dump, clockRate, terms).write();
}

} // namespace nnscope::executorch
