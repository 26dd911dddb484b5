// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/problem.h"

namespace nnscope::problem {

inline constexpr ProblemKind TimelineOff{"timeline-off", Severity::Empty,
                                         "The capture has no timeline, so there are no layers or inferences. %1"};
inline constexpr ProblemKind LogOnly{"log-only", Severity::Empty, "%1"};
inline constexpr ProblemKind LogMixesNetworks{
    "log-mixes-networks", Severity::Caveat,
    "The log loads %1 networks, and does not say which one a time is of. The figures mix them."};
inline constexpr ProblemKind SecondClock{
    "second-clock", Severity::Caveat,
    "A backend's spans are on another clock than the runtime's. Their lengths and the gaps between them are as "
    "measured, but their position is an estimate."};
inline constexpr ProblemKind Truncated{
    "truncated", Severity::Loss,
    "The capture is cut short inside a packet: the application was killed or is still running, or the copy is "
    "incomplete. All whole packets are used."};
inline constexpr ProblemKind DamagedPackets{
    "damaged-packets", Severity::Loss,
    "Damaged packets were skipped (%1). What they held is missing from the figures."};
inline constexpr ProblemKind UndeclaredCounters{
    "undeclared-counters", Severity::Caveat,
    "Some counters have samples but are not in the counter directory. They are shown as raw numbers, without name or "
    "units."};
inline constexpr ProblemKind TooManyLabels{
    "too-many-labels", Severity::Caveat,
    "There are more entities and labels of unknown kinds than are listed. No figure depends on them."};
inline constexpr ProblemKind UnknownPackets{
    "unknown-packets", Severity::Caveat,
    "Packets of an unknown kind were skipped. Unless they are damaged ones, no figure depends on them."};
inline constexpr ProblemKind UnresolvedMessages{
    "unresolved-messages", Severity::Caveat,
    "Some messages refer to things that never arrived, or contradict others. What they describe is left out of the "
    "figures."};
inline constexpr ProblemKind AsyncInferences{
    "async-inferences", Severity::Caveat,
    "Inferences ran asynchronously. %1 times them before any work is done, and never sends their last executions. "
    "Their length is estimated from the executions that did arrive, and the last layers may have no figures."};
inline constexpr ProblemKind UndescribedNetwork{
    "undescribed-network", Severity::Caveat,
    "Inferences name a network that was never described: it was loaded while streaming was off, or its packets were "
    "lost. Its layers are unknown."};
inline constexpr ProblemKind UnknownLayer{
    "unknown-layer", Severity::Caveat,
    "Some executions belong to no known layer, as those of imported outputs do. They are on the timeline, but in no "
    "layer's figures."};
inline constexpr ProblemKind NetworkResent{
    "network-resent", Severity::Caveat,
    "Streaming was switched off and on again, so the inferences in between are missing. %1 then sent the network "
    "again with wrong links, which were ignored."};
inline constexpr ProblemKind LinksRepaired{
    "links-repaired", Severity::Caveat,
    "Streaming was switched on after the network had loaded, so earlier inferences are missing. %1 then links "
    "workloads to the wrong layers; they were matched by their order instead.",
    false, true};
inline constexpr ProblemKind LinksBeyondRepair{
    "links-beyond-repair", Severity::Caveat,
    "Streaming was switched on after the network had loaded, and what %1 sent then does not say which workload "
    "belongs to which layer. Their time is in no layer's figures. Switch the timeline option on from the start.",
    false, true};
inline constexpr ProblemKind ReportExcerpt{"report-excerpt", Severity::Caveat,
                                           "This is an excerpt of a report, and is read as far as it goes. %1", true};
inline constexpr ProblemKind ReportCutShort{
    "report-cut-short", Severity::Caveat,
    "The report is cut short at line %1. Only its complete events count, or an earlier print that is whole."};
inline constexpr ProblemKind ReportInterleavedText{
    "report-interleaved-text", Severity::Caveat,
    "Other output stands inside the report, first at line %1. It was passed over."};
inline constexpr ProblemKind ReportUnequalArrays{
    "report-unequal-arrays", Severity::Caveat,
    "Arrays of unequal length, first before line %1: the inferences did not all run the same events or kernels. "
    "Values that cannot be given to an inference are left out."};
inline constexpr ProblemKind ReportShiftedArrays{
    "report-shifted-arrays", Severity::Caveat,
    "Arrays of unequal length, first before line %1: later inferences ran fewer kernels, and %2 filed their times "
    "under the wrong names. The wall-clock times were recovered; those kernel times are left out."};
inline constexpr ProblemKind ReportUnknownUnit{
    "report-unknown-unit", Severity::Caveat,
    "Measurements that are not in ns, us or ms are left out, the first before line %1."};
inline constexpr ProblemKind ReportImpossibleValues{
    "report-impossible-values", Severity::Caveat,
    "Durations that are negative, too long or not a number are left out."};
inline constexpr ProblemKind GpuTimersZero{
    "gpu-timers-zero", Severity::Caveat,
    "Every GPU kernel timer is zero, so %1 layers show only the time to queue their work. %2"};
inline constexpr ProblemKind ReportInstantsEstimated{
    "report-instants-estimated", Severity::Caveat,
    "The report's start times are missing, wrap around or disagree with its durations. The durations are as measured, "
    "but the spans are placed one after another, so their positions are estimates."};
inline constexpr ProblemKind ReportAsync{
    "report-async", Severity::Caveat,
    "The report has workloads outside any inference, as in an async run. The length of such an inference is estimated "
    "as the extent of its events."};
inline constexpr ProblemKind ReportNetworkNotJoined{"report-network-not-joined", Severity::Caveat,
                                                    "A network of the report is left out: %1."};
inline constexpr ProblemKind ReportLacksInferences{
    "report-lacks-inferences", Severity::Caveat,
    "Inferences of the capture are not in the report, so they add nothing to the kernel times."};
inline constexpr ProblemKind ReportOfAnotherRun{
    "report-of-another-run", Severity::Caveat,
    "The report is of another run with the same layer names. It lends kinds, shapes and parameters, but no times."};

} // namespace nnscope::problem
