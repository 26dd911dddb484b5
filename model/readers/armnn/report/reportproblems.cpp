// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/report/reportproblems.h"

#include "model/readers/armnn/runtime.h"

using namespace Qt::StringLiterals;

namespace nnscope {

using report::Emptiness;
using report::Oddity;

QString whyEmpty(Emptiness emptiness)
{
    switch (emptiness) {
    case Emptiness::DetailsOnly:
        return u"The report describes layers but has no times, because it was made in details-only mode. Use "
               u"ExecuteNetwork -e with --output-network-details instead of --output-network-details-only, or set the "
               u"delegate's internal-profiling-detail to 1."_s;
    case Emptiness::NoInference:
        return u"The report has no inference: it was printed before the first one, or the network ran asynchronously, "
               u"which Arm NN's JSON leaves out. Print it after a synchronous run, as ExecuteNetwork -e does, or use "
               u"AnalyzeEventsAndWriteResults."_s;
    case Emptiness::CutShort:
        return u"The report is cut short before its first inference. Save the whole output, to the closing brace."_s;
    case Emptiness::EventStillOpen:
        return u"The report is empty, because Arm NN was asked for it while an event was still open (\"Cannot write "
               u"profiling stats\"). Call AnalyzeEventsAndWriteResults after the inference has returned."_s;
    case Emptiness::NoProfile:
        return u"This is a log of Arm NN, but it holds no profiler report. Run again with ExecuteNetwork -e, or with "
               u"the delegate's enable-internal-profiling=1."_s;
    case Emptiness::NothingRecorded:
        break;
    }
    return u"The report is empty, because the profiler was off or no inference had run. Turn it on before the "
           u"inference: ExecuteNetwork -e, the delegate's enable-internal-profiling=1, or "
           u"GetProfiler(id)->EnableProfiling(true)."_s;
}

void addReportProblems(const report::Report& report, const ProfileTotals& totals, Trace& trace)
{
    const auto addOddity = [&](Oddity oddity, ProblemKind kind, const QStringList& more = {}) {
        const report::Oddities::Entry& seen = report.oddities[oddity];
        addProblem(trace.problems, {kind, seen.count, QStringList{QString::number(seen.firstLine)} + more});
    };
    addOddity(Oddity::CutShort, ProblemKind::ReportCutShort);
    addOddity(Oddity::ForeignText, ProblemKind::ReportInterleavedText);
    addOddity(Oddity::UnequalArrays, ProblemKind::ReportUnequalArrays);
    addOddity(Oddity::ShiftedArrays, ProblemKind::ReportShiftedArrays, {armnn::name()});
    addOddity(Oddity::UnknownUnit, ProblemKind::ReportUnknownUnit);
    addProblem(trace.problems, {ProblemKind::ReportImpossibleValues, totals.impossibleValues});
    addProblem(
        trace.problems,
        {ProblemKind::GpuTimersZero,
         totals.zeroGpuTimers,
         {u"GpuAcc"_s,
          u"Turn on GPU profiling as well: m_EnableGpuProfiling in the runtime's options, or the delegate's gpu-enable-profiling."_s}});
    addProblem(
        trace.problems,
        {ProblemKind::ReportInstantsEstimated, std::ranges::count_if(trace.networks, &Network::instantsEstimated)});
    addProblem(trace.problems,
               {ProblemKind::ReportAsync, std::ranges::count_if(report.profiles, &report::Profile::isAsync)});
}

} // namespace nnscope
