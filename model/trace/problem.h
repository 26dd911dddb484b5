// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace nnscope {

/// Each has a row in problem.cpp, with its key, severity and text.
enum class ProblemKind {
    Limit,
    OutOfMemory,
    SecondRun,
    FramingLost,
    Cancelled,
    TimelineOff,
    NoInferences,
    LogOnly,
    RunFailed,
    ConnectionRefused,
    LogMixesNetworks,
    NotUnpacked,
    SecondClock,
    Truncated,
    DamagedPackets,
    LostPackets,
    RelayGap,
    LinkGap,
    EndLost,
    RecordingStopped,
    CompanionStopped,
    JoinedLate,
    CompanionIgnored,
    CompanionDamaged,
    DeviceClock,
    UnknownCounter,
    TooManyCounters,
    UndeclaredCounters,
    SamplesOutOfOrder,
    ImpossibleTimes,
    TooManyOverlaps,
    TooManyLabels,
    UnknownPackets,
    UnfinishedSpans,
    UnresolvedMessages,
    AsyncInferences,
    UndescribedNetwork,
    UnknownLayer,
    NetworkResent,
    LinksRepaired,
    LinksBeyondRepair,
    EventsCutShort,
    DamagedEvents,
    EventCap,
    ReportExcerpt,
    ReportCutShort,
    ReportInterleavedText,
    ReportUnequalArrays,
    ReportShiftedArrays,
    ReportUnknownUnit,
    ReportImpossibleValues,
    GpuTimersZero,
    ReportInstantsEstimated,
    ReportAsync,
    ReportNetworkNotJoined,
    ReportLacksInferences,
    ReportOfAnotherRun,
    TableIncomplete,
    RowsMerged,
    SecondProfile,
    HostNotJoined,
    ModelRefused,
    ModelPartlyJoined,
    ModelWithoutIndices,
    ModelOfOtherShapes,
};

enum class Severity {
    Caveat, ///< The figures hold, with a reservation.
    Loss, ///< A part of the run is missing from the input.
    Empty, ///< It explains why there are no times to show.
    Stop, ///< Reading ended before the input did.
};

/// Something odd in the input.
struct Problem {
    /// `details` fill the places in the kind's text.
    Problem(ProblemKind problemKind, std::int64_t occurrences = 1, const QStringList& details = {},
            std::optional<std::uint64_t> firstOffset = {});

    ProblemKind kind;
    std::int64_t count;
    QString message; ///< Says what it means for the figures.
    std::optional<std::uint64_t> offset; ///< Of the first occurrence, in bytes.

    Severity severity() const;

    bool operator==(const Problem&) const = default;
};

/// As JSON and companion files name it, such as `lost-packets`.
QString keyOf(ProblemKind kind);
std::optional<ProblemKind> problemKindOf(const QString& key);

/// Does nothing if its count is 0.
void addProblem(std::vector<Problem>& problems, Problem problem);

/// Adds to the count of the problem of this kind, if there is one already, and replaces its message.
void noteProblem(std::vector<Problem>& problems, Problem problem);

/// The first of this severity, or null.
const Problem* findProblem(const std::vector<Problem>& problems, Severity severity);

} // namespace nnscope
