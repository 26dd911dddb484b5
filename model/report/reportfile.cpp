// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/report/reportfile.h"

#include "decoder/report/reportreader.h"
#include "model/report/profilewriter.h"
#include "model/text/format.h"
#include "model/text/releasename.h"
#include "model/trace/limits.h"

#include <QIODevice>
#include <QStringEncoder>
#include <QTextStream>

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

using report::Emptiness;
using report::Oddity;

report::Report decodeReport(QIODevice& device, const std::stop_token& stop, const ProgressHandler& progress)
{
    constexpr qint64 ChunkLength = 1 << 16;
    const qint64 size = device.isSequential() ? 0 : device.size();
    QTextStream text(&device);
    QStringEncoder toUtf8(QStringEncoder::Utf8);
    report::ReportReader reader;
    try {
        while (!stop.stop_requested()) {
            const QString chunk = text.read(ChunkLength);
            if (chunk.isEmpty())
                break;
            const QByteArray bytes = toUtf8(chunk);
            reader.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
            if (progress && size > 0)
                progress(static_cast<double>(device.pos()) / static_cast<double>(size));
        }
        return reader.finish();
    } catch (const report::ReportError& error) {
        throw Error(u"The report cannot be read: "_s + QString::fromUtf8(error.what()) + u'.');
    }
}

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
    default:
        return u"The report is empty, because the profiler was off or no inference had run. Turn it on before the "
               u"inference: ExecuteNetwork -e, the delegate's enable-internal-profiling=1, or "
               u"GetProfiler(id)->EnableProfiling(true)."_s;
    }
}

void addReportProblems(const report::Report& report, const ProfileTotals& totals, Trace& trace)
{
    const auto add = [&](const QString& kind, std::int64_t count, const QString& message) {
        if (count > 0)
            trace.problems.push_back({kind, count, message, std::nullopt});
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

void addLogFacts(const report::Report& report, Trace& trace)
{
    if (!report.version.empty())
        trace.run.version = releaseName(QString::fromStdString(report.version));
    for (const report::Fallback& fallback : report.fallbacks) {
        trace.run.fallbacks.push_back({QString::fromStdString(fallback.layerType),
                                       QString::fromStdString(fallback.backend),
                                       QString::fromStdString(fallback.reason)});
    }

    // The log does not say which network a time is of, so it takes one for each.
    const auto assign = [&](const std::vector<Nanos>& times, std::optional<Nanos> Network::*field) {
        for (std::size_t i = 0; times.size() == trace.networks.size() && i < times.size(); ++i) {
            if (!(trace.networks[i].*field))
                trace.networks[i].*field = times[i];
        }
    };
    assign(report.optimisationTimes, &Network::optimiseTime);
    assign(report.loadTimes, &Network::loadTime);
}

TracePtr traceOfReport(report::Report& report)
{
    ProfileTotals totals;
    for (const report::Profile& profile : report.profiles) {
        if (hasUsableInstants(profile))
            totals.nextFreeInstant = std::max(totals.nextFreeInstant, profile.inference.starts.back());
    }

    TraceWriter writer;
    writer.trace().run.hasReport = true;
    try {
        for (std::size_t i = 0; i < report.profiles.size(); ++i) {
            const QString label = report.profiles.size() > 1 ? u"network %1"_s.arg(i + 1) : QString();
            ProfileWriter(writer, report.profiles[i], label, totals).write();
        }
    } catch (const LimitError& error) {
        writer.trace().problems.push_back({u"limit"_s, 1, error.message(), std::nullopt});
    }
    writer.settle();
    addLogFacts(report, writer.trace());
    addReportProblems(report, totals, writer.trace());
    return writer.snapshot();
}

} // namespace

TracePtr readReport(QIODevice& device, const std::stop_token& stop, const ProgressHandler& progress)
{
    report::Report report = decodeReport(device, stop, progress);
    if (report.profiles.empty() && !stop.stop_requested()) {
        if (report.emptiness == Emptiness::NoProfile && report.version.empty())
            return nullptr;
        if (report.emptiness == Emptiness::NoProfile) {
            throw Error(
                u"This is a log of Arm NN, but it holds no profiler report. Run again with ExecuteNetwork -e, or "
                u"with the delegate's enable-internal-profiling=1."_s);
        }
        throw Error(whyEmpty(report.emptiness));
    }
    return traceOfReport(report);
}

} // namespace nnscope
