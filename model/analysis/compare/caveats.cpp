// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/caveats.h"

#include "model/analysis/compare/sharedmodel.h"
#include "model/base/ratio.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Of an inference, for time that rows leave unexplained.
constexpr double ShareWorthMentioning = 0.1;

QString unjudgedNoise(const NetworkComparison& comparison)
{
    return comparison.noise == Noise::Unknown ? u", and noise cannot be judged"_s : QString();
}

void warnOfSide(QStringList& warnings, const ComparedSide& side, const QString& name,
                const NetworkComparison& comparison)
{
    const Relation relation = comparison.relation;
    const Trace& trace = side.trace();
    const NetworkStatistics& figures = side.statistics().networks[side.networks().front()];
    const Network& network = side.firstNetwork();
    if (network.times == Times::Totals) {
        warnings << u"The run %1 has only totals, with any warm-up in them. So its time is a mean%2."_s.arg(
            name, unjudgedNoise(comparison));
    }
    if (!network.hasOnlyTotals() && figures.warmUp == 0 && !side.statistics().coverage.warmUp)
        warnings << u"The run %1 is too short to leave out its warm-up."_s.arg(name);
    if (const QString uneven = side.statistics().describeUnevenness(side.networks().front()); !uneven.isEmpty())
        warnings << u"The typical inference %1 is %2."_s.arg(name, uneven);
    if (figures.estimated)
        warnings << u"The inferences %1 are async, and their lengths are estimated."_s.arg(name);
    if (network.lacksLayers()) {
        warnings << (relation == Relation::SameLayers ? u"The run %1 lacks layers, which count as added or removed."_s
                                                      : u"The run %1 lacks layers."_s)
                        .arg(name);
    }
    if (side.networks().size() > 1) {
        warnings << u"The inference %1 is the sum of %2, without anything that ran between them."_s.arg(
            name, countOf(std::ssize(side.networks()), "partition"));
    }
    const auto hasGpuTime = [&](LayerId layer) { return trace.timingOf(layer) == Timing::GpuKernels; };
    if (side.trace().anyOnlyQueued(side.layers()) && std::ranges::none_of(side.layers(), hasGpuTime))
        warnings << u"%1 layers %2 show only the time to queue the work, and the next copy waits for it."_s.arg(
            trace.asynchronousBackends(), name);
}

/// What sets this side apart, and may be taken for a difference between the runtimes.
void warnOfUnlikeSides(QStringList& warnings, const ComparedSide& side, const QString& name, const ComparedSide& other)
{
    const auto isReference = [](const ComparedSide& each) {
        return each.trace().backendNamed(each.mainBackend()).isReference;
    };
    if (isReference(side) && !isReference(other))
        warnings << u"%1 is written to be correct, not fast."_s.arg(printable(side.mainBackend()));
    if (side.firstNetwork().span == InferenceSpan::SumOfLayers
        && other.firstNetwork().span != InferenceSpan::SumOfLayers
        && ratioOf(other.timeOf(other.layers()).typical, other.wholeTime().typical) <= 1 - ShareWorthMentioning)
        warnings << u"The inference %1 is the sum of its layers, without the time between them."_s.arg(name);
    if (const RunInfo& run = side.trace().run;
        run.handOvers && run.printsInInferences && side.firstNetwork().hasOnlyTotals())
        warnings << u"The time outside the layers %1 includes printing the delegate's report."_s.arg(name);
}

double shareWith(const NetworkComparison& comparison, ChangeStatus status, Distribution LayerChange::*side,
                 const Distribution& whole)
{
    Nanos sum = 0;
    for (const LayerChange& row : comparison.layers)
        sum += row.status == status ? (row.*side).typical : 0;
    return static_cast<double>(sum) / static_cast<double>(std::max<Nanos>(whole.typical, 1));
}

void warnOfMapping(QStringList& warnings, const NetworkComparison& comparison)
{
    if (const auto inferred = std::ranges::count(comparison.layers, true, &LayerChange::isInferred); inferred > 0) {
        warnings << u"In %1, marked as inferred, the operators are deduced from order, kind or shape."_s.arg(
            countOf(inferred, "row"));
    }
    const double before = shareWith(comparison, ChangeStatus::Unmatched, &LayerChange::before, comparison.before);
    const double after = shareWith(comparison, ChangeStatus::Unmatched, &LayerChange::after, comparison.after);
    if (std::max(before, after) >= ShareWorthMentioning) {
        warnings << u"%1 of the inference before and %2 after is in layers that could not be matched."_s.arg(
            formatPercent(before), formatPercent(after));
    }
}

} // namespace

QStringList warningsOf(const NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    QStringList warnings;
    if (comparison.noise == Noise::Unknown && !comparison.isOfMeans) {
        warnings << u"With %1 before and %2 after, noise cannot be judged: any change here may be chance."_s.arg(
            countOf(comparison.before.count, "inference"), formatCount(comparison.after.count));
    }
    const bool isTotalsBefore = before.firstNetwork().times == Times::SteadyTotals;
    if (const bool isTotalsAfter = after.firstNetwork().times == Times::SteadyTotals; isTotalsBefore || isTotalsAfter) {
        warnings << u"%1 only totals, which give a mean with any stalls in it%2."_s.arg(
            !isTotalsAfter       ? u"The run before has"_s
                : isTotalsBefore ? u"Both runs have"_s
                                 : u"The run after has"_s,
            unjudgedNoise(comparison));
    }
    warnOfSide(warnings, before, u"before"_s, comparison);
    warnOfSide(warnings, after, u"after"_s, comparison);
    const auto [firstSpan, secondSpan] = std::minmax(before.firstNetwork().span, after.firstNetwork().span);
    if (firstSpan == InferenceSpan::Execution && secondSpan == InferenceSpan::WithPreparing
        && before.trace().run.runtime.name == after.trace().run.runtime.name)
        warnings << u"A report's inferences include preparing the inputs and outputs, and a capture's do not."_s;
    if (comparison.relation != Relation::SameLayers || comparison.yardstick == Yardstick::Clock
        || secondSpan == InferenceSpan::SumOfLayers) {
        warnOfUnlikeSides(warnings, before, u"before"_s, after);
        warnOfUnlikeSides(warnings, after, u"after"_s, before);
    }
    if (const auto first = before.trace().run.clockRate, second = after.trace().run.clockRate;
        first != second && (first == 0 || second == 0))
        warnings << u"The run %1 does not state its unit of time, so nanoseconds are assumed."_s.arg(
            first == 0 ? u"before" : u"after");
    warnOfMapping(warnings, comparison);
    if (comparison.relation == Relation::FamiliesOnly)
        warnings << u"The two sides fuse and name operators differently, so some time may lie in another family."_s;
    if (comparison.relation != Relation::SameModel && before.firstNetwork().model && after.firstNetwork().model) {
        warnings << (runSameGraph(before.firstNetwork(), after.firstNetwork())
                         ? u"A run's layers could not be placed in the model, so the runs are compared by %1."_s
                         : u"The runs have different models, so they are compared by %1."_s)
                        .arg(nameOf(comparison.relation));
    }
    return warnings;
}

QString modelHintOf(const NetworkComparison& comparison, const ComparedSide& before, const ComparedSide& after)
{
    const QString& format = before.trace().run.runtime.modelFormat;
    if (!canShareModel(before.trace(), after.trace())) {
        return comparison.relation == Relation::FamiliesOnly
            ? u"To compare by operator takes one model file that both runtimes ran, and these read different formats."_s
            : QString();
    }
    if (before.trace().run.runtime.compilesAhead)
        return comparison.relation == Relation::FamiliesOnly ? before.trace().advice(Topic::CompareCompiled)
                                                             : QString();
    if (before.firstNetwork().model || after.firstNetwork().model || before.layers().empty() || after.layers().empty())
        return {};
    const bool hasOtherNames =
        std::min(shareWith(comparison, ChangeStatus::Removed, &LayerChange::before, comparison.before),
                 shareWith(comparison, ChangeStatus::Added, &LayerChange::after, comparison.after))
        >= ShareWorthMentioning;
    if (comparison.relation == Relation::SameLayers && !hasOtherNames)
        return {};
    if (before.isQuantised().value_or(false) != after.isQuantised().value_or(false)) {
        return before.trace().run.runtime.fitsFloatModel
            ? u"To compare them operator by operator, add the .%1 file as it was before quantising."_s.arg(format)
            : QString();
    }
    return u"If both runs are of one model, add its .%1 file to compare them operator by operator."_s.arg(format);
}

} // namespace nnscope
