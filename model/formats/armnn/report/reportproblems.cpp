// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/report/reportproblems.h"

#include "model/formats/armnn/advice.h"
#include "model/formats/armnn/problems.h"
#include "model/formats/armnn/report/logwriter.h"
#include "model/formats/armnn/runtime.h"
#include "model/formats/join/problems.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

using armnn::Emptiness;
using armnn::Oddity;

QString whyEmpty(Emptiness emptiness, const QString& tool)
{
    constexpr armnn::ToolWays ToGetTimes{u"-e and --output-network-details, without -only",
                                         u"internal-profiling-detail=1", u"ProfilingDetailsMethod::DetailsWithEvents"};
    switch (emptiness) {
    case Emptiness::DetailsOnly:
        return u"The report describes layers but has no times, because it was made in details-only mode. Use %1."_s.arg(
            ToGetTimes.of(tool));
    case Emptiness::NoInference:
        return u"The report has no inference: it was printed before the first one, or the network ran asynchronously, "
               u"which Arm NN's JSON leaves out. Print it after a synchronous run, or use AnalyzeEventsAndWriteResults."_s;
    case Emptiness::CutShort:
        return u"The report is cut short before its first inference. Save the whole output, to the closing brace."_s;
    case Emptiness::EventStillOpen:
        return u"The report is empty, because Arm NN was asked for it while an event was still open (\"Cannot write "
               u"profiling stats\"). Call AnalyzeEventsAndWriteResults after the inference has returned."_s;
    case Emptiness::NoProfile:
        return u"This log of Arm NN holds no profiler report, and so no layers. For those, run again with %1."_s.arg(
            armnn::ToGetReport.of(tool));
    case Emptiness::NothingRecorded:
        break;
    }
    return u"The report is empty, because the profiler was off or no inference had run. Turn it on before the "
           u"inference, with %1."_s.arg(armnn::ToGetReport.of(tool));
}

namespace {

void addLogProblems(const armnn::Report& report, Trace& trace)
{
    const armnn::Log& log = report.log;
    if (log.wasRefusedConnection) {
        constexpr armnn::ToolWays ToWriteFile{u"-g -j FILE",
                                              u"file-only-external-profiling=1 and outgoing-capture-file=FILE",
                                              u"m_FileOnly and m_OutgoingCaptureFile"};
        const QString cost =
            log.connectionWait ? u", which cost %1 of waiting"_s.arg(formatDuration(*log.connectionWait)) : QString();
        trace.problems.push_back({problem::ConnectionRefused, 1, {cost, ToWriteFile.of(trace.run.tool) + u'.'}});
    }
    if (trace.run.hasDetails || !tellsOfRun(log))
        return;
    // Whoever asked for a capture needs no report.
    const bool wantedCapture = log.wasRefusedConnection && report.emptiness == Emptiness::NoProfile;
    trace.problems.push_back(
        {problem::LogOnly,
         1,
         {wantedCapture ? u"There are no layers: they would have been in the capture that nobody listened for."_s
                        : whyEmpty(report.emptiness, trace.run.tool)}});
}

void addExcerptProblem(const armnn::Report& report, Trace& trace)
{
    const bool lacksLayers = std::ranges::any_of(trace.networks, &Network::lacksLayers);
    if (std::ranges::any_of(report.profiles, &armnn::Profile::isExcerpt) || (!report.totals.empty() && lacksLayers)) {
        trace.problems.push_back({problem::ReportExcerpt,
                                  1,
                                  {lacksLayers ? u"Layers may be missing, so shares are only of those that it has."_s
                                               : u"What came before it is missing."_s}});
    }
}

} // namespace

void addReportProblems(const armnn::Report& report, const ProfileTotals& totals, Trace& trace)
{
    const auto addOddity = [&](Oddity oddity, const ProblemKind& kind, const QStringList& more = {}) {
        const armnn::Oddities::Entry& seen = report.oddities[oddity];
        addProblem(trace.problems, {kind, seen.count, QStringList{QString::number(seen.firstLine)} + more});
    };
    addLogProblems(report, trace);
    addExcerptProblem(report, trace);
    addOddity(Oddity::CutShort, problem::ReportCutShort);
    addOddity(Oddity::ForeignText, problem::ReportInterleavedText);
    addOddity(Oddity::UnequalArrays, problem::ReportUnequalArrays);
    addOddity(Oddity::ShiftedArrays, problem::ReportShiftedArrays, {armnn::name()});
    addOddity(Oddity::UnknownUnit, problem::ReportUnknownUnit);
    addProblem(trace.problems, {problem::ReportImpossibleValues, totals.impossibleValues});
    addProblem(trace.problems,
               {problem::GpuTimersZero,
                totals.zeroGpuTimers,
                {u"GpuAcc"_s, u"Turn on GPU profiling as well: %1."_s.arg(armnn::ToTimeGpu.of(trace.run.tool))}});
    addProblem(trace.problems,
               {problem::ReportInstantsEstimated, std::ranges::count_if(trace.networks, &Network::instantsEstimated)});
    addProblem(trace.problems,
               {problem::ReportAsync, std::ranges::count_if(report.profiles, &armnn::Profile::isAsync)});
}

} // namespace nnscope
