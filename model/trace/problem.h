// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

namespace nnscope {

enum class Severity {
    Caveat, ///< The figures hold, with a reservation.
    Loss, ///< A part of the run is missing from the input.
    Empty, ///< It explains why there are no times to show.
    Stop, ///< Reading ended before the input did.
};

/// Each folder declares those that it finds, in its `problems.h`.
struct ProblemKind {
    std::string_view key; ///< As JSON and companion files name it, such as `lost-packets`.
    Severity severity = Severity::Caveat;
    const char* text = ""; ///< Its places take what only the one who finds it knows.
    bool isAnnounced = false; ///< The window shows it without being asked.
    bool hidesBeginning = false; ///< The first inference in the input is not the first that ran.

    bool operator==(const ProblemKind& other) const { return key == other.key; }
};

/// Those that any input can have.
namespace problem {
inline constexpr ProblemKind Limit{"limit", Severity::Stop, "%1 The figures cover only what came before."};
inline constexpr ProblemKind OutOfMemory{
    "out-of-memory", Severity::Stop,
    "There is not enough memory for the whole %1. The figures cover only what came before."};
inline constexpr ProblemKind Cancelled{
    "cancelled", Severity::Stop, "Loading was cancelled, so the figures cover only the first part. F5 loads it all."};
inline constexpr ProblemKind SamplesOutOfOrder{
    "samples-out-of-order", Severity::Caveat,
    "Some counter samples are older than the ones before them. They count in the totals, and are drawn at the time of "
    "their predecessor."};
inline constexpr ProblemKind ImpossibleTimes{
    "impossible-times", Severity::Caveat,
    "Some spans end before they start, or have times that no clock gives; the clock of a 32-bit board can wrap. They "
    "are left out of every figure."};
inline constexpr ProblemKind TooManyOverlaps{
    "too-many-overlaps", Severity::Caveat,
    "More than %1 spans overlap in one row. The rest count in the figures, but are not drawn."};
} // namespace problem

/// Something odd in the input.
struct Problem {
    /// `details` fill the places in the kind's text.
    Problem(const ProblemKind& problemKind, std::int64_t occurrences = 1, const QStringList& details = {},
            std::optional<std::uint64_t> firstOffset = {});

    ProblemKind kind;
    std::int64_t count;
    QString message; ///< Says what it means for the figures.
    std::optional<std::uint64_t> offset; ///< Of the first occurrence, in bytes.

    Severity severity() const { return kind.severity; }

    bool operator==(const Problem&) const = default;
};

QString keyOf(const ProblemKind& kind);

/// Does nothing if its count is 0.
void addProblem(std::vector<Problem>& problems, Problem problem);

/// Adds to the count of the problem of this kind, if there is one already, and replaces its message.
void noteProblem(std::vector<Problem>& problems, Problem problem);

/// The first of this severity, or null.
const Problem* findProblem(const std::vector<Problem>& problems, Severity severity);

} // namespace nnscope
