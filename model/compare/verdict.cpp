// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/verdict.h"

#include "model/compare/judgement.h"
#include "model/text/format.h"

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Without a limit, runs within this of each other are the same.
constexpr double UsualTolerance = 0.05;
/// However certain, a smaller change is not called slower or faster.
constexpr double LeastChangeOfWhole = 0.01;
constexpr int RunsToBeginWith = 5;
/// Identical runs on a very busy machine have been seen to differ by a little over four times.
constexpr double FactorBeyondLoad = 5;

QString limitText(double limit)
{
    return QString::number(limit * 100) + u'%';
}

Verdict::Kind kindOfChange(double change, double least)
{
    return change >= least ? Verdict::Slower : change <= -least ? Verdict::Faster : Verdict::Inconclusive;
}

/// What the flagged layers add to the inference beside the others, as a part of it.
double changeByLayers(const NetworkComparison& comparison, bool withNewLayers)
{
    double change = 0;
    for (const LayerChange& row : comparison.layers) {
        if (row.beside && (row.status == ChangeStatus::Slower || row.status == ChangeStatus::Faster))
            change += static_cast<double>(row.before.median) * row.beside->estimate;
        else if (withNewLayers && (row.status == ChangeStatus::Added || row.status == ChangeStatus::Removed))
            change += static_cast<double>(row.change());
    }
    return change / static_cast<double>(std::max<Nanos>(comparison.before.median, 1));
}

QString describeInterval(const NetworkComparison& comparison)
{
    if (!comparison.interval)
        return u"Nothing shows how much the times vary between runs."_s;
    const QString range = u"The change lies between %1 and %2"_s.arg(formatRelativeChange(comparison.interval->low),
                                                                     formatRelativeChange(comparison.interval->high));
    if (!comparison.isByRuns)
        return range + u" by the inferences alone: one run a side cannot show the noise between runs."_s;
    return range + u", with %1% confidence."_s.arg(std::round(100 - 200 * IntervalRisk));
}

void decideVerdict(Verdict& verdict, const NetworkComparison& comparison, double tolerance)
{
    const ChangeInterval& interval = *comparison.interval;
    if (interval.direction() != 0)
        verdict.kind = kindOfChange(interval.estimate, LeastChangeOfWhole);
    if (verdict.kind != Verdict::Inconclusive) {
        const bool mayBeLoad = !comparison.isByRuns && comparison.beforeLabel.isEmpty()
            && kindOfChange(changeByLayers(comparison, true), LeastChangeOfWhole) != verdict.kind;
        if (mayBeLoad) {
            verdict.kind = Verdict::Inconclusive;
            verdict.reason += u" No layer stands out, so it may be load on the machine."_s;
        }
    } else if (std::max(-interval.low, interval.high) <= tolerance) {
        verdict.kind = Verdict::Same;
        verdict.reason += u" That is within %1."_s.arg(limitText(tolerance));
    } else if (const double change = changeByLayers(comparison, false); std::abs(change) >= tolerance) {
        // The work may only have moved to or from a layer that was added or removed.
        if (kindOfChange(changeByLayers(comparison, true), tolerance) != kindOfChange(change, tolerance))
            return;
        verdict.kind = kindOfChange(change, tolerance);
        verdict.reason += u" That alone is too noisy to tell, but the flagged layers by themselves make %1."_s.arg(
            formatRelativeChange(change));
    }
}

void applyGate(Verdict& verdict, const NetworkComparison& comparison, const GateLimits& limits)
{
    const double change = comparison.relativeChange();
    const bool isOver = limits.inference
        && (comparison.isByRuns ? comparison.interval && comparison.interval->low > *limits.inference
                                : change > *limits.inference);
    if (isOver) {
        verdict.failures << u"%1 got slower by %2, which is over the limit of %3."_s.arg(
            comparison.name, formatPercent(change), limitText(*limits.inference));
    }
    for (const LayerChange& row : comparison.layers) {
        if (limits.layer && row.isSurelySlower && row.beside->low > *limits.layer) {
            verdict.failures << u"%1 got slower by %2 beside the other layers, which is over the limit of %3."_s.arg(
                row.name, formatPercent(row.beside->estimate), limitText(*limits.layer));
        }
    }
    const bool hasEvidence = comparison.isByRuns || verdict.failures.size() > (isOver ? 1 : 0);
    if (!verdict.failures.isEmpty() && hasEvidence && verdict.kind != Verdict::Slower) {
        verdict.kind = Verdict::Slower;
        verdict.reason = describeInterval(comparison) + (isOver ? QString() : u" A layer is over its limit."_s);
    }
}

void adviseRuns(Verdict& verdict, const NetworkComparison& comparison, int runs, const QString& question)
{
    const int needed = std::max(runs, static_cast<int>(std::min(comparison.beforeRuns, comparison.afterRuns)) + 1);
    verdict.runsNeeded = std::max(needed, verdict.runsNeeded.value_or(0));
    verdict.reason += u" %1 %2 runs a side would settle %3."_s.arg(
        needed < MostRunsAdvised ? u"About"_s : u"No fewer than"_s, formatCount(needed), question);
}

int runsToTellFrom(const ChangeInterval& interval, double limit)
{
    return runsToNarrow(interval, std::abs(std::log1p(interval.estimate) - std::log1p(limit)));
}

void adviseOnInference(Verdict& verdict, const NetworkComparison& comparison, const GateLimits& limits,
                       double tolerance)
{
    const ChangeInterval& interval = *comparison.interval;
    if (verdict.kind == Verdict::Inconclusive) {
        // It is settled once the interval leaves out 0, or lies within the tolerance.
        const double size = std::abs(std::log1p(interval.estimate));
        adviseRuns(verdict, comparison, runsToNarrow(interval, std::max(size, std::log1p(tolerance) - size)), u"it"_s);
    } else if (limits.inference && interval.high > *limits.inference) {
        adviseRuns(verdict, comparison, runsToTellFrom(interval, *limits.inference),
                   u"whether it is over the limit of "_s + limitText(*limits.inference));
    }
}

void adviseOnLayers(Verdict& verdict, const NetworkComparison& comparison, double limit)
{
    const auto suspect = std::ranges::find_if(comparison.layers, [&](const LayerChange& row) {
        return row.beside && row.beside->estimate > limit && row.beside->low <= limit
            && static_cast<double>(row.change()) >= leastChangeIn(comparison);
    });
    if (suspect == comparison.layers.end())
        return;
    verdict.kind = std::max(verdict.kind, Verdict::Inconclusive);
    adviseRuns(verdict, comparison, runsToTellFrom(*suspect->beside, limit),
               u"whether %1 is over the limit of %2"_s.arg(suspect->label, limitText(limit)));
}

} // namespace

QString Verdict::name() const
{
    constexpr std::array Names{"same", "faster", "inconclusive", "slower"};
    return QString::fromLatin1(Names[kind]);
}

QString Verdict::text() const
{
    return u"Verdict: %1. %2"_s.arg(name(), reason);
}

Verdict verdictOf(const NetworkComparison& comparison, const GateLimits& limits)
{
    const double tolerance = std::max(limits.inference.value_or(UsualTolerance), LeastChangeOfWhole);
    Verdict verdict;
    verdict.reason = describeInterval(comparison);
    if (comparison.interval)
        decideVerdict(verdict, comparison, tolerance);
    const double size = std::log1p(comparison.relativeChange());
    if (!comparison.isByRuns && verdict.kind == Verdict::Inconclusive && std::abs(size) > std::log(FactorBeyondLoad)) {
        verdict.kind = kindOfChange(size, 0);
        verdict.reason = describeInterval(comparison)
            + u" But the times differ by a factor of over %1, which is too much to be noise."_s.arg(FactorBeyondLoad);
    }
    applyGate(verdict, comparison, limits);
    if (comparison.isByRuns && comparison.interval && verdict.failures.isEmpty()) {
        adviseOnInference(verdict, comparison, limits, tolerance);
        if (limits.layer)
            adviseOnLayers(verdict, comparison, *limits.layer);
    } else if (verdict.kind == Verdict::Inconclusive) {
        verdict.runsNeeded = RunsToBeginWith;
        verdict.reason += u" Folders of about %1 runs a side would settle it."_s.arg(RunsToBeginWith);
    }
    return verdict;
}

Verdict verdictOf(const std::vector<NetworkComparison>& comparisons, const GateLimits& limits)
{
    std::optional<Verdict> worst;
    QStringList failures;
    for (const NetworkComparison& comparison : comparisons) {
        if (!comparison.isMatched())
            continue;
        const Verdict verdict = verdictOf(comparison, limits);
        failures += verdict.failures;
        if (!worst || std::tie(verdict.kind, verdict.runsNeeded) > std::tie(worst->kind, worst->runsNeeded))
            worst = verdict;
    }
    Verdict all = worst.value_or(Verdict{.reason = u"No network is on both sides."_s});
    all.failures = failures;
    return all;
}

} // namespace nnscope
