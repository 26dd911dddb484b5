// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/changeinterval.h"
#include "model/analysis/compare/layermatch.h"
#include "model/analysis/compare/networkmatch.h"
#include "model/analysis/compare/pairing.h"
#include "model/analysis/compare/verdict.h"

/// What changed in one network. docs/compare.md describes the method.
namespace nnscope {

/// What the two sides have in common, and so what a row stands for.
enum class Relation {
    SameLayers, ///< They are of one runtime. A row is a layer, matched by its name and order.
    SameModel, ///< A row is the smallest group of the model's operators that both sides measure.
    SameModules, ///< They were compiled differently from one PyTorch model. A row is a module, with any fused into it.
    FamiliesOnly, ///< They are of different runtimes, or quantising or compiling has renamed the layers.
};

/// What shows how much the times vary.
enum class Noise {
    BetweenRuns,
    WithinRun, ///< With one run a side, only its inferences do. They cannot show that the machine was busier.
    Unknown, ///< A side's only run has totals without a deviation, or too few inferences.
};

/// What a layer's change is held against.
enum class Yardstick {
    OtherLayers, ///< What all layers do alike is taken for load on the machine.
    Clock, ///< Between runtimes, backends or number types, what they do alike is the very difference that is asked
           ///< about.
};

/// A relative change as a gate sees it. It fails a limit below `least`, and passes one from `most` on.
struct ChangeBounds {
    double least = 0;
    double most = 0;
};

/// `layer`, `operator`, `module` or `family`.
QString nameOf(Relation relation);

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

/// Its typical times are shown. Whether it changed is judged by the medians, which a stall in one inference does not
/// move.
struct LayerChange {
    LayerMatch layers;
    QString name;
    QString label; ///< Of the same layer, for people.
    Distribution before{}; ///< Of the time in each covered inference, summed over the layers on that side.
    Distribution after{};
    ChangeStatus status = ChangeStatus::Same;
    bool isMeasured = true; ///< False where the two times do not measure the same thing, so that none is judged.
    QString remark{}; ///< How it was matched, or why a difference is not flagged.
    QString kind{}; ///< This and the next two are not for Relation::SameLayers.
    std::vector<OperatorId> operators{}; ///< In the model, in rising order.
    bool isInferred = false; ///< A side does not say which operators its layers are.
    Nanos rounding = 0; ///< How much of either time may be only the clock's.
    /// Its change beside the other layers, if it was judged. With one run a side, the interval has no width.
    std::optional<ChangeInterval> beside{};
    ChangeBounds slowdown{}; ///< Of that change. Each is 0 where it would not matter to the inference.

    Nanos change() const { return after.typical - before.typical; }

    /// Such as 0.25 for a quarter slower. Unset without a time on both sides, or if the one before is too coarse.
    std::optional<double> relativeChange() const;
    /// Empty where that is unset. An operator or a family that takes at least twice as long has a factor, such as
    /// `×12.5`.
    QString relativeText() const;
};

/// One part of the whole difference.
struct KindChange {
    QString name;
    Nanos before = 0; ///< The sum of its rows.
    Nanos after = 0;
    std::vector<Index> rows{}; ///< Into NetworkComparison::layers, in that order. None for a remainder.
    bool isMatched = false; ///< Its rows set the same work against each other.
    QString phrase{}; ///< For the middle of a sentence, where the name will not do.

    Nanos change() const { return after - before; }
};

/// One network of each run, or one network without a partner. The partitions of a model count as one.
struct NetworkComparison {
    SetPair runs;
    NetworkMatch networks;
    std::vector<NetworkId> beforePartitions; ///< All the networks on that side.
    std::vector<NetworkId> afterPartitions;
    Relation relation = Relation::SameLayers;
    Noise noise = Noise::Unknown;
    Yardstick yardstick = Yardstick::OtherLayers;
    QString beforeLabel; ///< For Yardstick::Clock: what tells the sides apart.
    QString afterLabel;
    QString name;
    QString beforeCoverage; ///< Such as `29 of 30 inferences (1 warm-up left out)`.
    QString afterCoverage;
    Distribution before; ///< Of the inferences; or over a side's several runs, but for `count`.
    Distribution after;
    std::optional<ChangeInterval> interval; ///< Around relativeChange(), unless the noise is unknown.
    ChangeBounds bounds; ///< The same for a gate. With one run a side, both are the change as it was measured.
    std::optional<ChangeInterval> work; ///< From changeOfWork().
    std::optional<double> commonShift; ///< The relative change that the layers agree on, if they do.
    bool sharesNoLayer = false; ///< Both sides have operators, and none has a partner.
    bool isOfMeans = false; ///< A side has only totals, so on both sides every `median` holds the mean.
    std::vector<LayerChange> layers; ///< The largest absolute change first.
    std::vector<KindChange> kinds; ///< Likewise. They add up to the whole on each side. None for Relation::SameLayers.
    QStringList warnings; ///< What limits the conclusions.
    QString modelHint; ///< What the model would add, if anything.
    Verdict verdict; ///< Only if isMatched().

    bool isMatched() const { return networks.before && networks.after; }

    /// Of the typical inference, never adjusted for a common shift. 0 unless isMatched().
    double relativeChange() const;

    /// Such as `Typical inference 10.0 ms → 15.0 ms (+50.0%)`. With labels, it first says which side takes longer.
    QString describeInference() const;

    /// The answer in one line, which agrees with the verdict.
    QString headline() const;

    /// The verdict and its reasons, with the inference's figures if the headline lacks them.
    QString describeVerdict() const;

    /// How many layers have each status, and the common shift.
    QString describeLayers() const;
};

/// Measures and matches, but judges nothing. Each side of the match is comparable or absent.
NetworkComparison matchRows(const SetPair& runs, NetworkMatch networks, const std::stop_token& stop = {});

ComparedSide sideBefore(const NetworkComparison& comparison);
ComparedSide sideAfter(const NetworkComparison& comparison);

} // namespace nnscope
