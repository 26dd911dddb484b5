// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/reportfile.h"

#include "decoder/framing.h"
#include "model/base/error.h"
#include "model/formats/armnn/layerfacts.h"
#include "model/formats/armnn/parser/report.h"
#include "model/formats/armnn/parser/reportreader.h"
#include "model/formats/armnn/report/logwriter.h"
#include "model/formats/armnn/report/profilewriter.h"
#include "model/formats/armnn/report/reportproblems.h"
#include "model/formats/armnn/report/workloadname.h"
#include "model/text/format.h"
#include "model/trace/addressreserve.h"
#include "model/trace/tracewriter.h"

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

/// Adds an `Event Stats` table to a trace as a network that has only totals.
void writeTotals(TraceWriter& writer, const armnn::TotalsTable& table)
{
    const auto tallyOf = [](const armnn::EventTotals& row) { return Tally{row.count, row.total, row.min, row.max}; };
    const auto named = [&](const char* name) {
        const auto row = std::ranges::find(table.rows, name, &armnn::EventTotals::name);
        return row == table.rows.end() ? Tally() : tallyOf(*row);
    };
    const NetworkId id = writer.addNetwork(std::nullopt);
    const Tally inferences = named("EnqueueWorkload");
    writer.setInferenceTotals(id, inferences);

    QStringList events;
    for (const armnn::EventTotals& row : table.rows)
        events << QString::fromStdString(row.name);
    const QStringList vendors = vendorsOf(events);
    double inWorkloads = 0;
    for (const armnn::EventTotals& row : table.rows) {
        if (!row.name.ends_with("_Execute"))
            continue;
        const WorkloadName name = parseWorkloadName(QString::fromStdString(row.name), vendors);
        Layer& layer = writer.trace().layers[addWorkloadLayer(writer, id, name, std::nullopt)];
        // Layers without names share the row of their class.
        if (name.layer.isEmpty() && inferences.count > 0 && row.count >= 2 * inferences.count)
            layer.fullName += u" (all %1)"_s.arg(formatCount(row.count / inferences.count));
        writer.setWorkloadTotals(layer.workloads.front(), tallyOf(row));
        inWorkloads += static_cast<double>(row.total);
    }

    // A paste seldom keeps the empty line that ends a table, but the sum shows whether rows are missing.
    const Tally execute = named("Execute");
    const bool addsUp = execute.count > 0 && inWorkloads >= 0.9 * static_cast<double>(execute.total);
    Network& network = writer.trace().networks[id];
    network.completeness =
        inferences.count > 0 && (table.isWhole || addsUp) ? Completeness::Whole : Completeness::Partial;
    network.structure = Structure::Unordered;
}

/// Held back for each later step: decoding leaves room for the trace, and both leave room for the figures.
constexpr std::size_t ReserveMebibytes = 16;

/// Runs `work`, and returns the problem if a limit or lack of memory ends it early.
template <typename Work>
std::optional<Problem> problemStopping(std::size_t reserveMebibytes, Work&& work)
{
    try {
        const AddressReserve reserve(reserveMebibytes);
        work();
        return std::nullopt;
    } catch (const LimitError& error) {
        return Problem{problem::Limit, 1, {error.message()}};
    } catch (const std::bad_alloc&) {
        return Problem{problem::OutOfMemory, 1, {u"report"_s}};
    }
}

void writeProfiles(std::vector<armnn::Profile>& profiles, TraceWriter& writer, ProfileTotals& totals)
{
    for (const armnn::Profile& profile : profiles) {
        if (hasUsableInstants(profile))
            totals.nextFreeInstant = std::max(totals.nextFreeInstant, profile.inference.starts.back());
    }
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const QString label = profiles.size() > 1 ? u"network %1"_s.arg(i + 1) : QString();
        ProfileWriter(writer, profiles[i], label, totals).write();
    }
}

std::shared_ptr<Trace> traceOf(armnn::Report report, const std::optional<Problem>& decodingStop)
{
    TraceWriter writer;
    Trace& trace = writer.trace();
    trace.run.hasDetails = !report.profiles.empty() || !report.totals.empty();
    trace.run.inputs = {trace.run.hasDetails ? u"report"_s : u"log"_s};

    ProfileTotals totals;
    const std::optional<Problem> writingStop = problemStopping(ReserveMebibytes, [&] {
        writeProfiles(report.profiles, writer, totals);
        for (const armnn::TotalsTable& table : report.totals)
            writeTotals(writer, table);
        if (!trace.run.hasDetails && tellsOfRun(report.log))
            writeLoggedNetworks(writer, report.log);
    });
    if (decodingStop)
        trace.problems.push_back(*decodingStop);
    if (writingStop && writingStop != decodingStop)
        trace.problems.push_back(*writingStop);
    for (Network& network : trace.networks)
        network.span = InferenceSpan::WithPreparing;
    writer.settle();
    addLogFacts(report.log, trace);
    addReportProblems(report, totals, trace);
    return writer.snapshot(armnn::describeGraph);
}

class ReportFileReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override
    {
        decode([&] { m_reader.feed(decoder::charactersOf(bytes)); });
    }

    bool hasStopped() const override { return m_stop.has_value(); }

    std::shared_ptr<Trace> finish() override
    {
        armnn::Report report;
        decode([&] { report = m_reader.finish(); });
        if (m_stop)
            report = m_reader.abandon();
        if (!report.profiles.empty() || !report.totals.empty() || (!m_stop && tellsOfRun(report.log)))
            return traceOf(std::move(report), m_stop);
        if (m_stop)
            throw Error(m_stop->message);
        if (report.emptiness == armnn::Emptiness::NoProfile && !isOfArmnn(report.log))
            return nullptr;
        throw Error(whyEmpty(report.emptiness, toolOf(report.log)));
    }

    std::shared_ptr<Trace> snapshot() override { return traceOf(m_reader.abandon(), m_stop); }

private:
    template <typename Work>
    void decode(Work&& work)
    {
        if (!m_stop)
            m_stop = problemStopping(2 * ReserveMebibytes, work);
    }

    armnn::ReportReader m_reader;
    std::optional<Problem> m_stop;
};

} // namespace

std::unique_ptr<Reader> openReport()
{
    return std::make_unique<ReportFileReader>();
}

} // namespace nnscope
