// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/changeinterval.h"
#include "model/compare/layermatch.h"
#include "model/compare/networkmatch.h"
#include "model/compare/runset.h"

/// What changed between two runs. docs/compare.md describes the method.
namespace nnscope {

/// What a row of a comparison stands for.
enum class Basis {
    Layers, ///< Of one runtime, matched by their names and order.
    Operators, ///< Of the model that both runs have.
    Families, ///< For runs of different runtimes without one.
};

/// `layer`, `operator` or `family`.
QString nameOf(Basis basis);

enum class ChangeStatus {
    Slower,
    Faster,
    Same,
    Added,
    Removed,
    Unmatched, ///< The row collects layers of one kind that cannot be set against the same work on the other side.
};

/// In lower case.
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
    QString kind{}; ///< This and the next two are not for Basis::Layers.
    std::vector<Index> operators{}; ///< In the model, in rising order.
    bool isInferred = false; ///< A side does not say which operators its layers are.
    /// Its change beside the other layers, if it was judged. With one run a side, the interval has no width.
    std::optional<ChangeInterval> beside{};
    bool isSurelySlower = false; ///< Beyond its noise. With folders, that can be by too little for its status.

    Nanos change() const { return after.median - before.median; }

    /// Such as 0.25 for a quarter slower. Unset without a time on both sides.
    std::optional<double> relativeChange() const;
    /// Empty where that is unset. An operator or a family that takes at least twice as long has a factor, such as
    /// `×12.5`.
    QString relativeText() const;
};

/// One part of the whole difference.
struct KindChange {
    QString name;
    Nanos before = 0;
    Nanos after = 0;
    std::vector<Index> rows{}; ///< Into NetworkComparison::layers, in that order. None for a remainder.
    bool isMatched = false; ///< Its rows set the same work against each other.
    QString phrase{}; ///< For the middle of a sentence, where the name will not do.

    Nanos change() const { return after - before; }
};

/// One network of each run, or one network without a partner. The partitions of a model count as one.
struct NetworkComparison {
    NetworkMatch networks;
    std::vector<Index> beforePartitions; ///< All the networks on that side.
    std::vector<Index> afterPartitions;
    Basis basis = Basis::Layers;
    QString beforeLabel; ///< The runtime or the backend, where that tells the sides apart. Otherwise empty.
    QString afterLabel;
    QString name;
    bool isByRuns = false; ///< A side is a folder. Its distributions are then over its runs, but for `count`.
    std::size_t beforeRuns = 1;
    std::size_t afterRuns = 1;
    QString beforeCoverage; ///< Such as `29 of 30 inferences (1 warm-up left out)`.
    QString afterCoverage;
    Distribution before; ///< Of the inferences.
    Distribution after;
    std::optional<ChangeInterval> interval; ///< Around relativeChange(), if the noise is judged.
    std::optional<double> commonShift; ///< The relative change that the layers agree on, if they do.
    bool isNoiseJudged = true;
    bool isOfMeans = false; ///< A side has only totals, so on both sides every `median` holds the mean.
    std::vector<LayerChange> layers; ///< The largest absolute change first.
    std::vector<KindChange> kinds; ///< Likewise. They add up to the whole on each side. None for Basis::Layers.
    QStringList warnings; ///< What limits the conclusions.
    QString modelHint; ///< What the model would add, if anything.

    bool isMatched() const { return networks.before != NoIndex && networks.after != NoIndex; }

    /// Of the median inference, never adjusted for a common shift. 0 unless isMatched().
    double relativeChange() const;

    /// The sum of the Unmatched rows on one side.
    Nanos unmatched(Distribution LayerChange::*side) const;

    /// Such as `Median inference 10.0 ms → 15.0 ms (+50.0%)`. With labels, it first says which side takes longer.
    QString headline() const;

    /// `median` or `mean`.
    QString figureName() const;

    /// How many layers have each status, and the common shift.
    QString describeLayers() const;
};

/// Each side of the match is comparable, or NoIndex. Walks the executions of fused layers. A side that has a set of
/// runs is the typical one of them, which they were measuredLike().
NetworkComparison compareNetworks(const Statistics& before, const Statistics& after, NetworkMatch networks,
                                  const RunSets& runs = {}, const std::stop_token& stop = {});

/// Such as `+12.5%`.
QString formatRelativeChange(double change);

} // namespace nnscope
