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
    Inefficient,
    HotSpot,
    Copies,
    GpuTimesMissing,
    WarmUp,
    Jitter,
    SlowLoad,
    Overhead,
    Interference,
    ReferenceBackend,
    InputSize,
    ConstantWork
};

/// As JSON names it, such as `hot-spot`.
QString keyOf(FindingKind kind);
/// A few words, such as `Fell back`.
QString headlineOf(FindingKind kind);
/// Whether the fault lies with its layers, and does not only show in them.
bool isAboutItsLayers(FindingKind kind);

/// The time that a finding is about.
struct Cost {
    std::optional<Nanos> perInference; ///< Unset if it is one-off or unknown.
    Nanos inRun =
        0; ///< Over all covered inferences; 0 if it is unknown. It grows with the recording, so only data has it.
    bool isEstimate = false;

    static Cost once(Nanos time) { return {std::nullopt, time}; }
    /// Such as `1.20 ms per inference` or `54.3 ms once`.
    QString text() const;
    bool operator==(const Cost&) const = default;
};

/// Something worth fixing. docs/findings.md gives the threshold of each kind. All texts are plain text.
struct Finding {
    FindingKind kind{}; ///< Set from the table, not by its rule.
    QString evidence;
    QString nextStep; ///< Empty where the evidence supports none.
    QStringList trial{}; ///< As Advice::trial, where that step can be measured.
    Cost cost{};
    std::optional<Nanos> toWin{}; ///< Per inference, where that is known to be less than the cost.
    Maybe<NetworkId> network{}; ///< Absent if it is about several.
    std::vector<LayerId> layers{}; ///< Those meant, the most important first.
    std::vector<LayerId> relatedLayers{}; ///< Such as the copies that a fallback caused.
    std::vector<InferenceId> inferences{}; ///< Those meant, the most important first.

    QString message() const { return (evidence + u' ' + nextStep).trimmed(); }
    bool operator==(const Finding&) const = default;
};

/// What limits all the figures comes first, then what can win most in each inference, and then what is paid once. It
/// walks the inferences, but the executions of only a few of them.
std::vector<Finding> findingsOf(const Statistics& statistics, const std::stop_token& stop = {});

/// The few layers of a network with the most to win: those of its finding `inefficient`, if it has that.
std::vector<LayerId> layersWithMostToWin(const Statistics& statistics, NetworkId network);

/// For a run without findings: what was looked for, and what could not be, and why.
QString describeChecks(const Statistics& statistics);

} // namespace nnscope
