// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// Each has a row in findings.cpp, with its key and its rule.
enum class FindingKind {
    ColdRun,
    UnreportedWork,
    NotDelegated,
    Fallback,
    HotSpot,
    Inefficient,
    Copies,
    GpuTimesMissing,
    WarmUp,
    Jitter,
    SlowLoad,
    Overhead,
    Interference,
    ReferenceBackend
};

/// As JSON names it, such as `hot-spot`.
QString keyOf(FindingKind kind);

/// Something worth fixing. docs/findings.md gives the threshold of each kind. All texts are plain text.
struct Finding {
    FindingKind kind{}; ///< Set from the table, not by its rule.
    QString evidence;
    QString nextStep;
    /// Over all covered inferences, so that one-off and recurring costs can be ranked together. 0 if it is unknown.
    Nanos atStake = 0;
    Index network = NoIndex; ///< NoIndex if it is about several.
    std::vector<Index> layers{}; ///< Those meant, the most important first.
    std::vector<Index> relatedLayers{}; ///< Such as the copies that a fallback caused.
    std::vector<Index> inferences{}; ///< Those meant, the most important first.

    QString message() const { return evidence + u' ' + nextStep; }
    bool operator==(const Finding&) const = default;
};

/// What limits all the figures comes first, and then the most time at stake. It walks the inferences, but the
/// executions of only a few of them.
std::vector<Finding> findingsOf(const Statistics& statistics, const std::stop_token& stop = {});

/// For a run without findings: what was looked for, and what could not be, and why.
QString describeChecks(const Statistics& statistics);

} // namespace nnscope
