// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/layermatch.h"
#include "model/compare/networkmatch.h"

/// What changed between two runs. docs/findings.md describes the method.
namespace nnscope {

enum class ChangeStatus { Slower, Faster, Same, Added, Removed };

/// `slower`, `faster`, `same`, `added` or `removed`.
QString nameOf(ChangeStatus status);

struct LayerChange {
    LayerMatch layers;
    QString name;
    QString label; ///< Of the same layer, for people.
    Distribution before{}; ///< Of the time in each covered inference, summed over the layers on that side.
    Distribution after{};
    ChangeStatus status = ChangeStatus::Same;
    bool isMeasured = true; ///< False where the two times do not measure the same thing, so that none is judged.
    QString remark{}; ///< How it was matched, or why a difference is not flagged.

    Nanos change() const { return after.median - before.median; }

    /// Such as 0.25 for a quarter slower. Unset without a time on both sides.
    std::optional<double> relativeChange() const;
};

/// One network of each run, or one network without a partner.
struct NetworkComparison {
    NetworkMatch networks;
    QString name;
    Distribution before; ///< Of the inferences.
    Distribution after;
    std::optional<double> commonShift; ///< The relative change that the layers agree on, if they do.
    bool isNoiseJudged = true;
    bool isOfMeans = false; ///< A side has only totals, so on both sides every `median` holds the mean.
    std::vector<LayerChange> layers; ///< The largest absolute change first.
    QStringList warnings; ///< What limits the conclusions.

    bool isMatched() const { return networks.before != NoIndex && networks.after != NoIndex; }

    /// Of the median inference, never adjusted for a common shift. 0 unless isMatched().
    double relativeChange() const;

    /// Such as `Median inference 10.0 ms → 15.0 ms (+50.0%)`.
    QString headline() const;

    /// `median` or `mean`.
    QString figureName() const;

    /// How many layers have each status, and the common shift.
    QString describeLayers() const;
};

/// Each side of the match is comparable, or NoIndex. Walks the executions of fused layers.
NetworkComparison compareNetworks(const Statistics& before, const Statistics& after, NetworkMatch networks,
                                  const std::stop_token& stop = {});

/// Such as `+12.5%`.
QString formatRelativeChange(double change);

} // namespace nnscope
