// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/profilewriter.h"

#include "model/base/error.h"
#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/report/workloaddetails.h"
#include "model/formats/armnn/report/workloadname.h"
#include "model/trace/limits.h"

#include <QRegularExpression>

#include <malloc.h>

using namespace Qt::StringLiterals;

namespace nnscope {

using armnn::Event;
using armnn::Series;

namespace {

bool startsAreUsable(const Event& event)
{
    if (event.starts.size() < event.durations.size())
        return false;
    Nanos previous = 0;
    for (Series::Cursor starts(event.starts), durations(event.durations); !durations.atEnd();) {
        const Nanos start = starts.next();
        if (durations.next() == Series::Missing)
            continue;
        // A start that is negative or goes back is the sign of a 32-bit clock that wraps.
        if (start < previous || start >= limits::Instant)
            return false;
        previous = start;
    }
    return std::all_of(event.children.begin(), event.children.end(), startsAreUsable);
}

bool hasGpuTime(const Event& event)
{
    return std::any_of(event.kernels.begin(), event.kernels.end(), [](const armnn::KernelTimer& kernel) {
        for (Series::Cursor durations(kernel.durations); kernel.onGpu && !durations.atEnd();) {
            if (durations.next() > 0)
                return true;
        }
        return false;
    });
}

constexpr const char* Synchronising = "Synchronize buffers";

bool mostlyWaits(const Event& copy)
{
    const auto step = std::ranges::find(copy.children, Synchronising, &Event::name);
    if (step == copy.children.end())
        return false;
    std::size_t waited = 0;
    for (Series::Cursor whole(copy.durations), part(step->durations); !whole.atEnd();)
        waited += part.next() > whole.next() / 4 * 3 ? 1 : 0;
    return 2 * waited > copy.durations.size();
}

/// Lists by inference number have a 0 for each inference that has no entry of its own.
void setEntry(AppendList<Nanos>& list, std::size_t number, Nanos value)
{
    while (list.size() < number)
        list.append(0);
    if (list.size() == number)
        list.append(value);
}

} // namespace

bool hasUsableInstants(const armnn::Profile& profile)
{
    const Nanos firstInference = profile.inference.starts.front();
    return startsAreUsable(profile.optimisation) && startsAreUsable(profile.load) && startsAreUsable(profile.inference)
        && profile.optimisation.starts.front() <= firstInference && profile.load.starts.front() <= firstInference;
}

ProfileWriter::ProfileWriter(TraceWriter& writer, armnn::Profile& profile, QString label, ProfileTotals& totals)
    : m_writer(writer)
    , m_profile(profile)
    , m_label(std::move(label))
    , m_totals(totals)
    , m_isEstimated(!hasUsableInstants(profile))
{
    for (const armnn::WorkloadDetails& details : profile.details) {
        if (details.guid)
            m_details.emplace(*details.guid, &details);
    }
    if (const Event* execute = profile.execute()) {
        m_hasGpuTimes = std::any_of(execute->children.begin(), execute->children.end(), hasGpuTime);
        QStringList events;
        for (const Event& event : execute->children)
            events << QString::fromStdString(event.name);
        m_vendors = vendorsOf(events);
    }
}

void ProfileWriter::write()
{
    m_network = m_writer.addNetwork(std::nullopt);
    m_thread = m_writer.addUnnamedThread(m_label.isEmpty() ? u"Profiler report"_s : u"Report of "_s + m_label);
    Network& network = m_writer.trace().networks[*m_network];
    network.completeness = m_profile.lacksWorkloads ? Completeness::Partial : Completeness::Whole;
    network.structure = Structure::Ordered;
    network.times = m_isEstimated ? Times::Durations : Times::Instants;
    if (const Event* execute = m_profile.execute()) {
        network.phase.name = QString::fromStdString(execute->name);
        for (Series::Cursor durations(execute->durations); !durations.atEnd();)
            network.phase.lengths.append(durations.next());
    }
    network.optimiseTime = writePhase(m_profile.optimisation, u"Optimisation"_s);
    network.loadTime = writePhase(m_profile.load, u"Load"_s);
    writeInferences();
}

std::optional<Nanos> ProfileWriter::writePhase(Event& root, const QString& name)
{
    const Nanos duration = root.durations.front();
    if (duration < 0 || duration > limits::Duration)
        return std::nullopt;
    Slot slot = stepSlot(root, name);
    place(slot, {*m_thread, TraceWriter::AboveExecutions, 0, std::nullopt, m_isEstimated}, m_totals.nextFreeInstant);
    return duration;
}

void ProfileWriter::writeInferences()
{
    Slot root = stepSlot(m_profile.inference, {});
    std::size_t trimmedAt = m_writer.trace().executions.size();
    for (; !root.durations.atEnd(); ++m_inferenceNumber) {
        Nanos& next = m_totals.nextFreeInstant;
        const std::optional<TimeRange> span = takeSpan(root, next);
        m_inference = m_writer.addInference(0);
        m_writer.assignInference(*m_inference, *m_network);
        if (span)
            m_writer.startInference(*m_inference, span->begin, *m_thread);
        m_gpuFreeAt = 0;
        placeChildren(root, {*m_thread, TraceWriter::AboveExecutions, 0, std::nullopt, m_isEstimated}, next);
        if (span) {
            m_writer.finishInference(*m_inference, span->end);
            next = std::max(next, span->end);
        }
        // The trace grows in large chunks, which cannot reuse the small blocks that the report's values leave behind.
        constexpr std::size_t ExecutionsPerTrim = 1 << 17;
        if (const std::size_t count = m_writer.trace().executions.size(); count - trimmedAt > ExecutionsPerTrim) {
            malloc_trim(0);
            trimmedAt = count;
        }
    }
}

ProfileWriter::Slot ProfileWriter::stepSlot(Event& event, const QString& name)
{
    Slot slot{event.durations.drain(), event.starts.drain()};
    if (!name.isEmpty())
        slot.name = m_writer.name(name);
    const bool holdsWorkloads = &event == m_profile.execute();
    for (Event& child : event.children) {
        if (holdsWorkloads && child.name != "Working Memory Allocation")
            slot.children.push_back(workloadSlot(child));
        else
            slot.children.push_back(
                stepSlot(child, child.name.empty() ? u"Event"_s : QString::fromStdString(child.name)));
    }
    return slot;
}

ProfileWriter::Slot ProfileWriter::workloadSlot(Event& event)
{
    WorkloadName name = parseWorkloadName(QString::fromStdString(event.name), m_vendors);
    if (!event.device.empty())
        name.backend = QString::fromStdString(event.device);
    const LayerId layerIndex = addWorkloadLayer(m_writer, *m_network, name, event.guid);
    Layer& layer = m_writer.trace().layers[layerIndex];
    if (!m_gpuWorkIsQueued && mostlyWaits(event))
        layer.details.waitsIn = QString::fromLatin1(Synchronising);

    Slot slot = stepSlot(event, {});
    slot.workload = layer.workloads.front();
    if (name.layer.isEmpty()) {
        layer.fullName += u" #"_s + QString::number(event.number);
        if (!m_label.isEmpty())
            layer.fullName += u" ("_s + m_label + u')';
    }
    if (const auto found = event.guid ? m_details.find(*event.guid) : m_details.end(); found != m_details.end()) {
        describeWorkload(*found->second, layer.details);
        m_details.erase(found);
    }
    addKernels(event, slot, layer);

    // GpuAcc workloads only queue their work. The next copy has to wait for all of it before it can read.
    if (name.backend == u"GpuAcc" && name.kind != u"Constant")
        m_gpuWorkIsQueued = true;
    for (std::size_t i = 0; m_gpuWorkIsQueued && i < event.children.size(); ++i) {
        if (event.children[i].name == Synchronising) {
            slot.children[i].kind = Activity::GpuWait;
            m_gpuWorkIsQueued = false;
        }
    }
    return slot;
}

void ProfileWriter::addKernels(Event& event, Slot& slot, Layer& layer)
{
    LayerDetails& details = layer.details;
    // GPU kernels stand for their layer's time, so they must not be known for only some of its runs.
    const bool coversEveryRun =
        std::any_of(event.kernels.begin(), event.kernels.end(), [&](const armnn::KernelTimer& kernel) {
            return kernel.durations.size() == event.durations.size();
        });
    for (armnn::KernelTimer& kernel : event.kernels) {
        if (kernel.onGpu && !m_hasGpuTimes) {
            ++m_totals.zeroGpuTimers;
        } else if (!kernel.onGpu || coversEveryRun) {
            const QString name = QString::fromStdString(kernel.name);
            slot.kernels.push_back(
                {kernel.durations.drain(), details.kernels.size(), m_writer.name(name), kernel.onGpu});
            // Without its work sizes, so that the runs of one OpenCL kernel in different layers group together.
            static const QRegularExpression workSizes(uR"( [GL]WS\[[^\]]{0,40}\])"_s);
            const QString routine = QString(name).remove(workSizes);
            details.kernels.push_back({routine, {}, armnn::preparesWeights(layer, routine)});
        }
    }
}

std::optional<Nanos> ProfileWriter::checked(Nanos duration)
{
    if (duration < 0 || duration > limits::Duration) {
        // The tables leave a gap for an event that did not run, and an excerpt for one that it lacks.
        if (duration != Series::Missing || (!m_profile.fromTables && !m_profile.isExcerpt))
            ++m_totals.impossibleValues;
        return std::nullopt;
    }
    m_totals.time += duration;
    if (m_totals.time > limits::TotalDuration)
        throw LimitError(u"The times in the report add up to more than 36 years, which is the limit."_s);
    return duration;
}

std::optional<TimeRange> ProfileWriter::takeSpan(Slot& slot, Nanos next)
{
    if (slot.durations.atEnd())
        return std::nullopt;
    const Nanos start = m_isEstimated ? next : slot.starts.next();
    const std::optional<Nanos> duration = checked(slot.durations.next());
    return duration ? std::optional(TimeRange{start, start + *duration}) : std::nullopt;
}

void ProfileWriter::place(Slot& slot, TraceWriter::ActivityPlace where, Nanos& next)
{
    const std::optional<TimeRange> span = takeSpan(slot, next);
    if (slot.workload) {
        const Maybe<ExecutionId> execution =
            span ? m_writer.addExecution(*span, *m_thread, *slot.workload, m_inference) : std::nullopt;
        placeKernels(slot, span.value_or(TimeRange()), execution);
        where = {*m_thread, TraceWriter::BelowExecutions, 0, execution, m_isEstimated};
    } else {
        if (span)
            m_writer.addActivity(*span, slot.kind, *slot.name, where);
        if (span && slot.kind == Activity::GpuWait && where.execution) {
            const Execution& copy = m_writer.trace().executions[*where.execution];
            setEntry(detailsOf(copy.workload).gpuWaits, m_inferenceNumber,
                     std::min<Nanos>(span->length(), copy.duration));
        }
        ++where.depth;
    }
    if (!slot.children.empty())
        placeChildren(slot, where, next);
    if (span)
        next = std::max(next, span->end);
}

void ProfileWriter::placeChildren(Slot& slot, const TraceWriter::ActivityPlace& where, Nanos& next)
{
    for (Slot& child : slot.children)
        place(child, where, next);
    std::erase_if(slot.children, [](const Slot& child) { return child.durations.atEnd() && child.children.empty(); });
}

// Kernels have no start. On the CPU they run inside their workload; on the GPU one after another once they are queued.
void ProfileWriter::placeKernels(Slot& slot, TimeRange span, Maybe<ExecutionId> execution)
{
    Nanos cpuFreeAt = span.begin;
    m_gpuFreeAt = std::max(m_gpuFreeAt, span.begin);
    std::erase_if(slot.kernels, [](const KernelSlot& kernel) { return kernel.durations.atEnd(); });
    for (KernelSlot& kernel : slot.kernels) {
        const Nanos duration = checked(kernel.durations.next()).value_or(0);
        if (duration == 0 || !execution)
            continue;
        setEntry(detailsOf(*slot.workload).kernels[kernel.position].durations, m_inferenceNumber, duration);
        Nanos& start = kernel.onGpu ? m_gpuFreeAt : cpuFreeAt;
        const TraceWriter::Side side = kernel.onGpu ? TraceWriter::GpuKernels : TraceWriter::CpuKernels;
        m_writer.addActivity({start, start + duration}, Activity::KernelRun, *kernel.name,
                             {*m_thread, side, 0, execution, true});
        start += duration;
    }
}

LayerDetails& ProfileWriter::detailsOf(WorkloadId workload)
{
    Trace& trace = m_writer.trace();
    return trace.layers[*trace.workloads[workload].layer].details;
}

} // namespace nnscope
