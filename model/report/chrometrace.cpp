// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/chrometrace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

QByteArray jsonValue(const QJsonValue& value)
{
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

const char* activityCategory(Activity::Kind kind)
{
    switch (kind) {
    case Activity::KernelRun:
        return "kernel";
    case Activity::GpuWait:
        return "gpu_wait";
    case Activity::Vendor:
        return "vendor";
    case Activity::NetworkLoad:
    case Activity::RuntimeStep:
        break;
    }
    return "runtime";
}

class ChromeTraceWriter {
public:
    ChromeTraceWriter(const Statistics& statistics, OutputFile& file, const std::stop_token& stop)
        : m_trace(*statistics.trace)
        , m_range(statistics.coverage.range)
        , m_file(file)
        , m_stop(stop)
        , m_process(m_trace.run.processId.value_or(1))
    {
    }

    void write(const QString& partial)
    {
        const QString process = m_trace.run.processName.isEmpty() ? m_trace.run.runtime.name : m_trace.run.processName;
        m_file.write(R"({"displayTimeUnit":"ns","traceEvents":[)", '\n', R"({"ph":"M","name":"process_name","pid":)",
                     m_process, R"(,"args":{"name":)", jsonValue(process), "}}");
        // Viewers show this beside the name of the process.
        if (!partial.isEmpty()) {
            m_file.write(",\n", R"({"ph":"M","name":"process_labels","pid":)", m_process, R"(,"args":{"labels":)",
                         jsonValue(partial), "}}");
        }
        writeInferences();
        writeExecutions();
        writeActivities();
        writeCounters();
        writeRowNames();
        writeNotes();
        m_file.write("\n]}\n");
    }

private:
    /// Spans of one row must nest, so those that need not have rows of their own beside their thread's.
    enum Row : Index { Work, Steps, GpuQueue, RowCount };

    bool isWanted(Nanos time) const { return !m_range || m_range->contains(time); }

    void writeMicroseconds(Nanos time)
    {
        m_file.write(time < 0 ? "-" : "");
        time = std::abs(time);
        m_file.write(time / 1000, '.', time / 100 % 10, time / 10 % 10, time % 10);
    }

    /// Leaves `args` open.
    void beginSpan(const QByteArray& name, const char* category, Index thread, Row row, TimeRange span, bool estimated)
    {
        const Index id = thread * RowCount + row;
        m_usedRows[id] = true;
        m_file.write(",\n", R"({"ph":"X","name":)", name, R"(,"cat":")", category, R"(","pid":)", m_process,
                     R"(,"tid":)", id + 1, R"(,"ts":)");
        writeMicroseconds(span.begin - m_trace.extent.begin);
        m_file.write(R"(,"dur":)");
        writeMicroseconds(span.length());
        m_file.write(R"(,"args":{"estimated":)", estimated ? "true" : "false");
    }

    void writeInferences()
    {
        for (InferenceId i{}; i < m_trace.inferences.size() && !m_stop.stop_requested(); ++i) {
            const Inference& inference = m_trace.inferences[i];
            if (!inference.started || !inference.finished || !isWanted(inference.span().begin))
                continue;
            const bool hasNetwork = inference.network.hasValue();
            const QByteArray name =
                "\"Inference" + (hasNetwork ? ' ' + QByteArray::number(inference.number + 1) : QByteArray()) + '"';
            beginSpan(name, "inference", inference.thread, Work, inference.span(),
                      inference.isEstimated()
                          || (hasNetwork && m_trace.networks[*inference.network].instantsEstimated()));
            if (hasNetwork)
                m_file.write(R"(,"network":)", *inference.network + 1);
            m_file.write("}}");
        }
    }

    void writeExecutions()
    {
        std::vector<QByteArray> names;
        std::vector<QByteArray> backends;
        for (const WorkloadId workload : m_trace.workloads.ids()) {
            names.push_back(jsonValue(m_trace.workloadName(workload)));
            backends.push_back(jsonValue(m_trace.workloads[workload].backend));
        }
        for (const Execution& execution : m_trace.executions) {
            if (m_stop.stop_requested())
                return;
            if (!isWanted(execution.start))
                continue;
            beginSpan(names[execution.workload], "workload", static_cast<Index>(execution.thread), Work,
                      execution.span(), m_trace.isPlacedInOrder(execution));
            m_file.write(R"(,"backend":)", backends[execution.workload], "}}");
        }
    }

    Row rowOf(const Activity& activity) const
    {
        if (!activity.execution)
            return Steps;
        const Workload& workload = m_trace.workloads[m_trace.executions[*activity.execution].workload];
        return activity.kind == Activity::KernelRun && m_trace.backendNamed(workload.backend).isAsynchronous ? GpuQueue
                                                                                                             : Work;
    }

    void writeActivities()
    {
        std::vector<QByteArray> names;
        names.reserve(m_trace.names.size());
        for (const QString& name : m_trace.names)
            names.push_back(jsonValue(name));
        // Only its track says which thread an activity is on.
        for (Index thread = 0; thread < m_trace.threads.size(); ++thread) {
            const auto writeActivity = [&](Index id) {
                const Activity& activity = m_trace.activities[id];
                if (m_stop.stop_requested() || !isWanted(activity.start))
                    return;
                beginSpan(names[activity.name], activityCategory(activity.kind), thread, rowOf(activity),
                          activity.span(), activity.estimated);
                m_file.write("}}");
            };
            for (const Track& track : m_trace.threads[thread].activitiesAbove)
                track.forEach(writeActivity);
            for (const Track& track : m_trace.threads[thread].activitiesBelow)
                track.forEach(writeActivity);
            m_trace.threads[thread].cpuKernels.forEach(writeActivity);
            m_trace.threads[thread].gpuKernels.forEach(writeActivity);
        }
    }

    void writeCounters()
    {
        QSet<QString> taken;
        std::vector<const Counter*> counters;
        for (const Counter& counter : m_trace.counters)
            counters.push_back(&counter);
        for (const DeviceTrack* track : inOrderShown(m_trace.device))
            counters.push_back(&track->series);
        for (const Counter* each : counters) {
            const Counter& counter = *each;
            if (counter.samples.empty())
                continue;
            // Viewers merge the counters of one name.
            QString title = counter.name;
            if (counter.core)
                title += u" (core %1)"_s.arg(*counter.core);
            if (title.isEmpty() || taken.contains(title))
                title += u" #%1"_s.arg(counter.uid);
            taken.insert(title);
            const QByteArray name = jsonValue(title);
            for (std::size_t position = 0; position < counter.samples.size(); ++position) {
                CounterSample sample = counter.samples[position];
                // Viewers hold a value until the next, so a mean belongs at the beginning of its time.
                if (counter.isMean && position > 0)
                    sample.time = counter.samples[position - 1].time;
                if (m_stop.stop_requested())
                    return;
                if (!isWanted(sample.time))
                    continue;
                m_file.write(",\n", R"({"ph":"C","name":)", name, R"(,"pid":)", m_process, R"(,"ts":)");
                writeMicroseconds(sample.time - m_trace.extent.begin);
                m_file.write(R"(,"args":{"value":)", jsonValue(sample.value * counter.multiplier), "}}");
            }
        }
    }

    // Notes may overlap without nesting, which only asynchronous events may.
    void writeNotes()
    {
        for (const Note& note : m_trace.notes) {
            if (m_range && !m_range->overlaps(note.span))
                continue;
            const auto writeEvent = [&](char phase, Nanos time) {
                m_file.write(",\n", R"({"ph":")", phase, R"(","name":)", jsonValue(note.text),
                             R"(,"cat":"note","id":")", note.id, R"(","pid":)", m_process, R"(,"tid":0,"ts":)");
                writeMicroseconds(time - m_trace.extent.begin);
                m_file.write('}');
            };
            writeEvent(note.span.length() == 0 ? 'n' : 'b', note.span.begin);
            if (note.span.length() > 0)
                writeEvent('e', note.span.end);
        }
    }

    void writeRowNames()
    {
        const QString suffixes[] = {QString(), u": runtime steps"_s, u": GPU queue (estimated)"_s};
        for (Index id = 0; id < m_usedRows.size(); ++id) {
            if (!m_usedRows[id])
                continue;
            const QString name = m_trace.threads[id / RowCount].displayName + suffixes[id % RowCount];
            m_file.write(",\n", R"({"ph":"M","name":"thread_name","pid":)", m_process, R"(,"tid":)", id + 1,
                         R"(,"args":{"name":)", jsonValue(name), "}}");
        }
    }

    const Trace& m_trace;
    std::optional<TimeRange> m_range;
    OutputFile& m_file;
    const std::stop_token& m_stop;
    std::uint32_t m_process;
    std::vector<bool> m_usedRows = std::vector<bool>(m_trace.threads.size() * RowCount);
};

} // namespace

void writeChromeTrace(const Statistics& statistics, const QString& partial, OutputFile& file,
                      const std::stop_token& stop)
{
    ChromeTraceWriter(statistics, file, stop).write(partial);
}

} // namespace nnscope
