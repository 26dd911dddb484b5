// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/armnn/report/reportfile.h"

#include "decoder/report/reportreader.h"
#include "model/readers/armnn/releasename.h"
#include "model/readers/armnn/report/profilewriter.h"
#include "model/readers/armnn/report/reportproblems.h"
#include "model/trace/addressreserve.h"

#include <QIODevice>
#include <QStringEncoder>
#include <QTextStream>

using namespace Qt::StringLiterals;

namespace nnscope {

namespace {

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
    } catch (const report::ReportError& error) {
        return Problem{u"limit"_s, 1, QString::fromUtf8(error.what())};
    } catch (const LimitError& error) {
        return Problem{u"limit"_s, 1, error.message()};
    } catch (const std::bad_alloc&) {
        return Problem{u"out-of-memory"_s, 1, u"There is not enough memory for the whole report."_s};
    }
}

void feedText(report::ReportReader& reader, QIODevice& device, const std::stop_token& stop,
              const ProgressHandler& progress)
{
    constexpr qint64 ChunkLength = 1 << 16;
    const qint64 size = device.isSequential() ? 0 : device.size();
    QTextStream text(&device);
    QStringEncoder toUtf8(QStringEncoder::Utf8);
    while (!stop.stop_requested()) {
        const QString chunk = text.read(ChunkLength);
        if (chunk.isEmpty())
            break;
        const QByteArray bytes = toUtf8(chunk);
        reader.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        if (progress && size > 0)
            progress(static_cast<double>(device.pos()) / static_cast<double>(size));
    }
}

struct DecodedReport {
    report::Report report;
    std::optional<Problem> stop;
};

DecodedReport decodeReport(QIODevice& device, const std::stop_token& stop, const ProgressHandler& progress)
{
    report::ReportReader reader;
    DecodedReport decoded;
    decoded.stop = problemStopping(2 * ReserveMebibytes, [&] {
        feedText(reader, device, stop, progress);
        decoded.report = stop.stop_requested() ? reader.abandon() : reader.finish();
    });
    if (decoded.stop)
        decoded.report = reader.abandon();
    return decoded;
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

void writeProfiles(std::vector<report::Profile>& profiles, TraceWriter& writer, ProfileTotals& totals)
{
    for (const report::Profile& profile : profiles) {
        if (hasUsableInstants(profile))
            totals.nextFreeInstant = std::max(totals.nextFreeInstant, profile.inference.starts.back());
    }
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const QString label = profiles.size() > 1 ? u"network %1"_s.arg(i + 1) : QString();
        ProfileWriter(writer, profiles[i], label, totals).write();
    }
}

} // namespace

TracePtr readReport(QIODevice& device, const std::stop_token& stop, const ProgressHandler& progress)
{
    DecodedReport decoded = decodeReport(device, stop, progress);
    report::Report& report = decoded.report;
    if (report.profiles.empty() && !stop.stop_requested()) {
        if (decoded.stop)
            throw Error(decoded.stop->message);
        if (report.emptiness == report::Emptiness::NoProfile && report.version.empty())
            return nullptr;
        throw Error(whyEmpty(report.emptiness));
    }

    TraceWriter writer;
    Trace& trace = writer.trace();
    trace.run.hasReport = true;
    ProfileTotals totals;
    std::optional<Problem> writingStop =
        problemStopping(ReserveMebibytes, [&] { writeProfiles(report.profiles, writer, totals); });
    if (decoded.stop == writingStop)
        writingStop.reset();
    for (std::optional<Problem> problem : {decoded.stop, writingStop}) {
        if (problem) {
            problem->message += u" The figures cover only what came before."_s;
            trace.problems.push_back(*problem);
        }
    }
    writer.settle();
    addLogFacts(report, trace);
    addReportProblems(report, totals, trace);
    return writer.snapshot();
}

} // namespace nnscope
