// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/problem.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct ProblemRow {
    ProblemKind kind;
    const char* key;
    Severity severity;
    const char* text; ///< The places take what only a reader knows, its runtime's name and options included.
};

using enum ProblemKind;

constexpr ProblemRow ProblemTable[]{
    {ProblemKind::Limit, "limit", Severity::Stop, "%1 The figures cover only what came before."},
    {ProblemKind::OutOfMemory, "out-of-memory", Severity::Stop,
     "There is not enough memory for the whole %1. The figures cover only what came before."},
    {ProblemKind::SecondRun, "second-run", Severity::Stop,
     "Another process's stream begins inside this file. The figures cover only what came before."},
    {ProblemKind::FramingLost, "framing-lost", Severity::Stop,
     "The rest of the file cannot be read (%1). The figures cover only what came before."},
    {ProblemKind::Cancelled, "cancelled", Severity::Stop,
     "Loading was cancelled, so the figures cover only the first part. F5 loads it all."},
    {ProblemKind::TimelineOff, "timeline-off", Severity::Empty,
     "The capture has no timeline, so there are no layers or inferences. %1"},
    {ProblemKind::NoInferences, "no-inferences", Severity::Empty,
     "The input ends before any inference ran, so there are no times."},
    {ProblemKind::LogOnly, "log-only", Severity::Empty, "%1"},
    {ProblemKind::RunFailed, "run-failed", Severity::Caveat,
     "The log also tells of a failure: %1 The figures are of what ran."},
    {ProblemKind::ConnectionRefused, "connection-refused", Severity::Caveat,
     "Nobody was listening when the application connected for profiling%1. Start nnscope first, with Listen or "
     "`nnscope record`, or write the capture to a file: %2"},
    {ProblemKind::LogMixesNetworks, "log-mixes-networks", Severity::Caveat,
     "The log loads %1 networks, and does not say which one a time is of. The figures mix them."},
    {ProblemKind::NotUnpacked, "archive-member-unused", Severity::Caveat, "A file in the archive is not used. %1"},
    {ProblemKind::SecondClock, "second-clock", Severity::Caveat,
     "A backend's spans are on another clock than the runtime's. Their lengths and the gaps between them are as "
     "measured, but their position is an estimate."},
    {ProblemKind::Truncated, "truncated", Severity::Loss,
     "The capture is cut short inside a packet: the application was killed or is still running, or the copy is "
     "incomplete. All whole packets are used."},
    {ProblemKind::DamagedPackets, "damaged-packets", Severity::Loss,
     "Damaged packets were skipped (%1). What they held is missing from the figures."},
    {ProblemKind::LostPackets, "lost-packets", Severity::Loss, "%1. %2"},
    {ProblemKind::RelayGap, "relay-gap", Severity::Loss,
     "The relay's spool was full, and it dropped %1 (%2). Inferences and samples are missing there; the networks are "
     "whole. The link or the disk was too slow, or no viewer was connected."},
    {ProblemKind::LinkGap, "link-gap", Severity::Loss,
     "While the link was down, another viewer took a part of the stream. Up to %1 of the run are missing here."},
    {ProblemKind::EndLost, "end-lost", Severity::Loss, "%1"},
    {ProblemKind::RecordingStopped, "recording-stopped", Severity::Loss, "%1"},
    {ProblemKind::CompanionStopped, "companion-stopped", Severity::Loss,
     "%1 From here on, the device's samples and any gaps are missing from it."},
    {ProblemKind::JoinedLate, "joined-late", Severity::Caveat,
     "This application was already being recorded. Its networks are whole, but its earlier inferences went to the "
     "earlier recording."},
    {ProblemKind::CompanionIgnored, "companion-ignored", Severity::Caveat,
     "%1 is not used: %2. Any notes, gaps and samples of the device in it are not shown."},
    {ProblemKind::CompanionDamaged, "companion-damaged", Severity::Caveat,
     "%1 is cut short or has damaged lines. Some notes, gaps or samples of the device may be missing."},
    {ProblemKind::DeviceClock, "device-clock", Severity::Caveat,
     "The device's samples are not on the runtime's clock, and are left out."},
    {ProblemKind::UnknownCounter, "unknown-counter", Severity::Caveat,
     "The application has no counter called “%1”. It offers: %2."},
    {ProblemKind::TooManyCounters, "too-many-counters", Severity::Caveat, "Only the first %1 are sampled."},
    {ProblemKind::UndeclaredCounters, "undeclared-counters", Severity::Caveat,
     "Some counters have samples but are not in the counter directory. They are shown as raw numbers, without name or "
     "units."},
    {ProblemKind::SamplesOutOfOrder, "samples-out-of-order", Severity::Caveat,
     "Some counter samples are older than the ones before them. They count in the totals, and are drawn at the time of "
     "their predecessor."},
    {ProblemKind::ImpossibleTimes, "impossible-times", Severity::Caveat,
     "Some spans end before they start, or have times that no clock gives; the clock of a 32-bit board can wrap. They "
     "are left out of every figure."},
    {ProblemKind::TooManyOverlaps, "too-many-overlaps", Severity::Caveat,
     "More than %1 spans overlap in one row. The rest count in the figures, but are not drawn."},
    {ProblemKind::TooManyLabels, "too-many-labels", Severity::Caveat,
     "There are more entities and labels of unknown kinds than are listed. No figure depends on them."},
    {ProblemKind::UnknownPackets, "unknown-packets", Severity::Caveat,
     "Packets of an unknown kind were skipped. Unless they are damaged ones, no figure depends on them."},
    {ProblemKind::UnfinishedSpans, "unfinished-spans", Severity::Caveat,
     "Some inferences or executions never end: they failed, the capture stops, or the end was lost. They are drawn as "
     "unfinished and left out of the figures."},
    {ProblemKind::UnresolvedMessages, "unresolved-messages", Severity::Caveat,
     "Some messages refer to things that never arrived, or contradict others. What they describe is left out of the "
     "figures."},
    {ProblemKind::AsyncInferences, "async-inferences", Severity::Caveat,
     "Inferences ran asynchronously. %1 times them before any work is done, and never sends their last executions. "
     "Their length is estimated from the executions that did arrive, and the last layers may have no figures."},
    {ProblemKind::UndescribedNetwork, "undescribed-network", Severity::Caveat,
     "Inferences name a network that was never described: it was loaded while streaming was off, or its packets were "
     "lost. Its layers are unknown."},
    {ProblemKind::UnknownLayer, "unknown-layer", Severity::Caveat,
     "Some executions belong to no known layer, as those of imported outputs do. They are on the timeline, but in no "
     "layer's figures."},
    {ProblemKind::NetworkResent, "network-resent", Severity::Caveat,
     "Streaming was switched off and on again, so the inferences in between are missing. %1 then sent the network "
     "again with wrong links, which were ignored."},
    {ProblemKind::LinksRepaired, "links-repaired", Severity::Caveat,
     "Streaming was switched on after the network had loaded, so earlier inferences are missing. %1 then links "
     "workloads to the wrong layers; they were matched by their order instead."},
    {ProblemKind::LinksBeyondRepair, "links-beyond-repair", Severity::Caveat,
     "Streaming was switched on after the network had loaded, and what %1 sent then does not say which workload "
     "belongs to which layer. Their time is in no layer's figures. Switch the timeline option on from the start."},
    {ProblemKind::EventsCutShort, "events-cut-short", Severity::Loss,
     "The profile is cut short: the application was killed while writing it, or the copy is incomplete. All whole "
     "events are used."},
    {ProblemKind::DamagedEvents, "damaged-events", Severity::Loss,
     "Damaged events were skipped. Inferences that lack a layer because of that are left out of the figures."},
    {ProblemKind::EventCap, "event-cap", Severity::Loss,
     "The profile has reached the runtime's cap of %1 events, past which it drops the rest. Any later inferences are "
     "missing. %2"},
    {ProblemKind::ReportExcerpt, "report-excerpt", Severity::Caveat,
     "This is an excerpt of a report, and is read as far as it goes. %1"},
    {ProblemKind::ReportCutShort, "report-cut-short", Severity::Caveat,
     "The report is cut short at line %1. Only its complete events count, or an earlier print that is whole."},
    {ProblemKind::ReportInterleavedText, "report-interleaved-text", Severity::Caveat,
     "Other output stands inside the report, first at line %1. It was passed over."},
    {ProblemKind::ReportUnequalArrays, "report-unequal-arrays", Severity::Caveat,
     "Arrays of unequal length, first before line %1: the inferences did not all run the same events or kernels. "
     "Values that cannot be given to an inference are left out."},
    {ProblemKind::ReportShiftedArrays, "report-shifted-arrays", Severity::Caveat,
     "Arrays of unequal length, first before line %1: later inferences ran fewer kernels, and %2 filed their times "
     "under the wrong names. The wall-clock times were recovered; those kernel times are left out."},
    {ProblemKind::ReportUnknownUnit, "report-unknown-unit", Severity::Caveat,
     "Measurements that are not in ns, us or ms are left out, the first before line %1."},
    {ProblemKind::ReportImpossibleValues, "report-impossible-values", Severity::Caveat,
     "Durations that are negative, too long or not a number are left out."},
    {ProblemKind::GpuTimersZero, "gpu-timers-zero", Severity::Caveat,
     "Every GPU kernel timer is zero, so %1 layers show only the time to queue their work. %2"},
    {ProblemKind::ReportInstantsEstimated, "report-instants-estimated", Severity::Caveat,
     "The report's start times are missing, wrap around or disagree with its durations. The durations are as measured, "
     "but the spans are placed one after another, so their positions are estimates."},
    {ProblemKind::ReportAsync, "report-async", Severity::Caveat,
     "The report has workloads outside any inference, as in an async run. The length of such an inference is estimated "
     "as the extent of its events."},
    {ProblemKind::ReportNetworkNotJoined, "report-network-not-joined", Severity::Caveat,
     "A network of the report is left out: %1."},
    {ProblemKind::ReportLacksInferences, "report-lacks-inferences", Severity::Caveat,
     "Inferences of the capture are not in the report, so they add nothing to the kernel times."},
    {ProblemKind::ReportOfAnotherRun, "report-of-another-run", Severity::Caveat,
     "The report is of another run with the same layer names. It lends kinds, shapes and parameters, but no times."},
    {ProblemKind::TableIncomplete, "table-incomplete", Severity::Caveat,
     "The table of operators is cut short or is an excerpt: %1. Shares are of the rows that are there."},
    {ProblemKind::RowsMerged, "rows-merged", Severity::Caveat,
     "%1 adds up operators of different partitions in one row, as in %2. Nothing can part them again."},
    {ProblemKind::SecondProfile, "second-profile", Severity::Caveat,
     "The file also holds a profile of %1, which is left out. Save that in a file of its own to open it."},
    {ProblemKind::HostNotJoined, "host-not-joined", Severity::Caveat, "%1's own times are left out: %2."},
    {ProblemKind::ModelRefused, "model-refused", Severity::Caveat, "%1"},
    {ProblemKind::ModelPartlyJoined, "model-partly-joined", Severity::Caveat,
     "Nothing shows which of the model's operators some layers are, such as %1. They get nothing from the model."},
    {ProblemKind::ModelWithoutIndices, "model-without-indices", Severity::Caveat,
     "The layers' names hold no operator indices, so nothing proves that this is their model. Only those that their "
     "shapes single out are joined to it: %1."},
    {ProblemKind::ModelOfOtherShapes, "model-of-other-shapes", Severity::Caveat,
     "Layers ran with other shapes than the model's file has, such as %1. The layers' figures are of those that ran, "
     "and are left out where those are unknown. The model's own figures are the file's."},
};

const ProblemRow& rowOfProblem(ProblemKind kind)
{
    return *std::ranges::find(ProblemTable, kind, &ProblemRow::kind);
}

} // namespace

Problem::Problem(ProblemKind problemKind, std::int64_t occurrences, const QStringList& details,
                 std::optional<std::uint64_t> firstOffset)
    : kind(problemKind)
    , count(occurrences)
    , message(QString::fromUtf8(rowOfProblem(kind).text))
    , offset(firstOffset)
{
    // All at once, since a detail may itself hold a `%2`.
    if (details.size() == 1)
        message = message.arg(details[0]);
    else if (details.size() == 2)
        message = message.arg(details[0], details[1]);
}

Severity Problem::severity() const
{
    return rowOfProblem(kind).severity;
}

QString keyOf(ProblemKind kind)
{
    return QString::fromLatin1(rowOfProblem(kind).key);
}

std::optional<ProblemKind> problemKindOf(const QString& key)
{
    const auto* row =
        std::ranges::find_if(ProblemTable, [&](const ProblemRow& each) { return key == QLatin1StringView(each.key); });
    return row == std::end(ProblemTable) ? std::nullopt : std::optional(row->kind);
}

void addProblem(std::vector<Problem>& problems, Problem problem)
{
    if (problem.count > 0)
        problems.push_back(std::move(problem));
}

void noteProblem(std::vector<Problem>& problems, Problem problem)
{
    const auto known = std::ranges::find(problems, problem.kind, &Problem::kind);
    if (known == problems.end())
        return problems.push_back(std::move(problem));
    known->count += problem.count;
    known->message = problem.message;
}

const Problem* findProblem(const std::vector<Problem>& problems, Severity severity)
{
    const auto found = std::ranges::find(problems, severity, &Problem::severity);
    return found == problems.end() ? nullptr : &*found;
}

} // namespace nnscope
