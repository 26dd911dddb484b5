// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <optional>

namespace nnscope {

struct ChangeInterval;
struct NetworkComparison;

/// What a gate allows, each as a relative change such as 0.05. Unset: anything.
struct GateLimits {
    std::optional<double> inference;
    std::optional<double> layer;

    bool isSet() const { return inference || layer; }

    /// Runs within this of each other are the same.
    double tolerance() const;
};

/// Of several networks, the last of these counts.
enum class Gate { Passed, Undecided, Failed };

/// In lower case.
QString nameOf(Gate gate);

/// The answer of a comparison in one word, and why.
struct Verdict {
    enum Kind { Same, Faster, Inconclusive, Slower }; ///< Of several networks, the last of these counts.

    Kind kind = Inconclusive;
    QString finding{}; ///< For a headline, where the change of the inference is not what the verdict rests on.
    QString reason{}; ///< Whole sentences, with the interval.
    std::optional<int> runsNeeded{}; ///< On each side, about, to settle what is open.
    std::optional<Gate> gate{}; ///< Unset without limits.
    QStringList failures{}; ///< A sentence for each limit that is exceeded.
    QStringList doubts{}; ///< A sentence for each limit that may be.

    /// `same`, `faster`, `inconclusive` or `slower`.
    QString name() const;

    /// Such as `Verdict: slower. The change lies between…`, with any `figures` as a sentence before the reason.
    QString text(const QString& figures = {}) const;

    /// What its failures and doubts amount to.
    Gate outcome() const;
};

/// What the interval of a whole inference says by itself.
Verdict::Kind verdictByClock(const ChangeInterval& interval, double tolerance);

/// The comparison has a network on both sides, and its changes are estimated.
Verdict verdictOf(const NetworkComparison& comparison, const GateLimits& limits);

/// Such as `5%`.
QString limitText(double limit);

} // namespace nnscope
