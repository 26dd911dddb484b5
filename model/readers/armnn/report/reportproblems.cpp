// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/report/reportproblems.h"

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
    const auto add = [&](const QString& kind, std::int64_t count, const QString& message) {
        addProblem(trace.problems, {kind, count, message});
    };
    const auto addOddity = [&](Oddity oddity, const QString& kind, const QString& message) {
        add(kind, report.oddities[oddity].count, message.arg(report.oddities[oddity].firstLine));
    };
    addOddity(
        Oddity::CutShort, u"report-cut-short"_s,
        u"The report is cut short at line %1. Only its complete events count, or an earlier print that is whole."_s);
    addOddity(Oddity::ForeignText, u"report-interleaved-text"_s,
              u"Other output stands inside the report, first at line %1. It was passed over."_s);
    addOddity(
        Oddity::UnequalArrays, u"report-unequal-arrays"_s,
        u"Arrays of unequal length, first before line %1: the inferences did not all run the same events or kernels. "
        u"Values that cannot be given to an inference are left out."_s);
    addOddity(
        Oddity::ShiftedArrays, u"report-shifted-arrays"_s,
        u"Arrays of unequal length, first before line %1: later inferences ran fewer kernels, and Arm NN filed their "
        u"times under the wrong names. The wall-clock times were recovered; those kernel times are left out."_s);
    addOddity(Oddity::UnknownUnit, u"report-unknown-unit"_s,
              u"Measurements that are not in ns, us or ms are left out, the first before line %1."_s);
    add(u"report-impossible-values"_s, totals.impossibleValues,
        u"Durations that are negative, too long or not a number are left out."_s);
    add(u"gpu-timers-zero"_s, totals.zeroGpuTimers,
        u"Every GPU kernel timer is zero, so GpuAcc layers show only the time to queue their work. Turn on GPU "
        u"profiling as well: m_EnableGpuProfiling in the runtime's options, or the delegate's gpu-enable-profiling."_s);
    add(u"report-instants-estimated"_s,
        std::count_if(trace.networks.begin(), trace.networks.end(),
                      [](const Network& network) { return network.instantsEstimated; }),
        u"The report's start times are missing, wrap around or disagree with its durations. The durations are as "
        u"measured, but the spans are placed one after another, so their positions are estimates."_s);
    add(u"report-async"_s,
        std::count_if(report.profiles.begin(), report.profiles.end(),
                      [](const report::Profile& profile) { return profile.isAsync; }),
        u"The report has workloads outside any inference, as in an async run. The length of such an inference is "
        u"estimated as the extent of its events."_s);
}

} // namespace nnscope
