// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/verdict.h"

#include "model/analysis/compare/networkcomparison.h"
#include "model/text/format.h"

#include <array>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// However certain, a smaller change is not called slower or faster.
constexpr double LeastChangeOfWhole = 0.01;
constexpr int RunsToBeginWith = 5;

Verdict::Kind kindOfChange(double change, double least)
{
    return change >= least ? Verdict::Slower : change <= -least ? Verdict::Faster : Verdict::Inconclusive;
}

/// In nanoseconds, beside the others.
double timeAddedBy(const LayerChange& row)
{
    return static_cast<double>(row.before.median) * row.beside.value_or(ChangeInterval()).estimate;
}

/// What the flagged layers add to the inference, as a part of it.
double changeByLayers(const NetworkComparison& comparison, bool withNewLayers)
{
    double change = 0;
    for (const LayerChange& row : comparison.layers) {
        if (row.status == ChangeStatus::Slower || row.status == ChangeStatus::Faster)
            change += timeAddedBy(row);
        else if (withNewLayers && (row.status == ChangeStatus::Added || row.status == ChangeStatus::Removed))
            change += static_cast<double>(row.change());
    }
    return change / static_cast<double>(std::max<Nanos>(comparison.before.median, 1));
}

QString describeInterval(const NetworkComparison& comparison)
{
    if (!comparison.interval)
        return u"Nothing shows how much the times vary between runs."_s;
    const ChangeInterval& interval = *comparison.interval;
    if (interval.isByGap) {
        return u"The sides lie far beyond the spread of their runs: the change is at least %1."_s.arg(
            formatRelativeChange(interval.estimate > 0 ? interval.low : interval.high));
    }
    const QString high = formatRelativeChange(interval.high);
    const QString range = interval.low <= -1
        ? u"The change lies below "_s + high
        : u"The change lies between %1 and %2"_s.arg(formatRelativeChange(interval.low), high);
    if (comparison.noise == Noise::WithinRun && comparison.isOfMeans) {
        return range
            + u" by the deviations alone, ±%1 before and ±%2 after."_s.arg(formatDuration(comparison.before.deviation),
                                                                           formatDuration(comparison.after.deviation));
    }
    if (comparison.noise == Noise::WithinRun)
        return range + u" by the inferences alone: one run a side cannot show the noise between runs."_s;
    return range + u", with %1% confidence."_s.arg(std::round(100 - 200 * IntervalRisk));
}

bool isTooCoarseForRatio(const LayerChange& row)
{
    return row.rounding > 0 && !row.relativeChange();
}

QString describeFactor(const LayerChange& row)
{
    constexpr double NearlyAsMeasured = 0.15;
    if (isTooCoarseForRatio(row))
        return u"%1 went from %2 to %3"_s.arg(row.label, formatDuration(row.before.typical),
                                              formatDuration(row.after.typical));
    const double beside = 1 + row.beside.value_or(ChangeInterval()).estimate;
    const double measured = 1 + row.relativeChange().value_or(0);
    const bool isAsMeasured = std::abs(measured - beside) <= NearlyAsMeasured * std::abs(beside - 1);
    const double factor = isAsMeasured ? measured : beside;
    const QString words = factor >= 2
        ? u"takes %1 times as long"_s.arg(QString::number(factor, 'f', factor < 10 ? 1 : 0))
        : factor > 1 ? u"takes %1 longer"_s.arg(formatPercent(factor - 1))
                     : u"takes %1 less time"_s.arg(formatPercent(1 - factor));
    return u"%1 %2%3"_s.arg(row.label, words, isAsMeasured ? QString() : u" beside the other layers"_s);
}

/// The flagged layer that does most in that direction, or else all that were added or removed.
QString describeCause(const NetworkComparison& comparison, int direction)
{
    const LayerChange* largest = nullptr;
    std::int64_t count = 0;
    double own = 0;
    for (const LayerChange& row : comparison.layers) {
        const bool isFlagged = direction > 0 ? row.status == ChangeStatus::Slower || row.slowdown.least > 0
                                             : row.status == ChangeStatus::Faster;
        if (isFlagged && (!largest || direction * timeAddedBy(row) > direction * timeAddedBy(*largest)))
            largest = &row;
        if (row.status == ChangeStatus::Added || row.status == ChangeStatus::Removed)
            own += direction * static_cast<double>(row.change());
        count += row.status == (direction > 0 ? ChangeStatus::Added : ChangeStatus::Removed) ? 1 : 0;
    }
    if (largest && (!comparison.work || direction * timeAddedBy(*largest) >= own))
        return describeFactor(*largest);
    if (!comparison.work)
        return {};
    const QString share = formatPercent(std::abs(comparison.work->estimate));
    if (own <= 0)
        return u"The layers that changed %1 %2 of the work"_s.arg(direction > 0 ? u"add"_s : u"save"_s, share);
    return direction > 0 ? u"%1 more work, with %2 added"_s.arg(share, countOf(count, "layer"))
                         : u"%1 less work, with %2 removed"_s.arg(share, countOf(count, "layer"));
}

class Judge {
public:
    Judge(const NetworkComparison& comparison, const GateLimits& limits)
        : m_comparison(comparison)
        , m_limits(limits)
    {
    }

    Verdict verdict()
    {
        m_verdict.reason = describeInterval(m_comparison);
        decideByClock();
        if (m_verdict.kind == Verdict::Inconclusive && m_comparison.interval)
            decideByLayers();
        if (m_limits.inference)
            holdInferenceTo(*m_limits.inference);
        if (m_limits.layer)
            holdLayersTo(*m_limits.layer);
        if (m_verdict.failures.isEmpty() || isOneRunASide())
            adviseRuns();
        if (m_comparison.sharesNoLayer) {
            m_verdict.finding = u"No layer in common"_s;
            m_verdict.doubts << u"%1 has no layer in common on the two sides."_s.arg(m_comparison.name);
        }
        if (m_limits.isSet())
            m_verdict.gate = m_verdict.outcome();
        return m_verdict;
    }

private:
    bool isOneRunASide() const { return m_comparison.noise != Noise::BetweenRuns; }

    // Totals have no layers' spread to tell load by. But load comes and goes, so it would show in their deviation.
    bool areTotalsFarApart() const
    {
        constexpr double MostDeviation = 0.05;
        constexpr double LeastChange = 0.1;
        const auto isSteady = [](const Distribution& time) { return time.deviation <= MostDeviation * time.mean; };
        return m_comparison.isOfMeans && isSteady(m_comparison.before) && isSteady(m_comparison.after)
            && std::abs(m_comparison.relativeChange()) >= LeastChange;
    }

    void decideByClock()
    {
        const Verdict::Kind kind = m_comparison.interval ? verdictByClock(*m_comparison.interval, m_limits.tolerance())
                                                         : Verdict::Inconclusive;
        const bool hasChanged = kind == Verdict::Slower || kind == Verdict::Faster;
        const bool mayBeLoad = isOneRunASide() && m_comparison.yardstick == Yardstick::OtherLayers
            && !areTotalsFarApart() && kindOfChange(changeByLayers(m_comparison, true), LeastChangeOfWhole) != kind;
        const double size = std::log1p(m_comparison.relativeChange());
        if (hasChanged && !mayBeLoad) {
            m_verdict.kind = kind;
        } else if (isOneRunASide() && std::abs(size) > std::log(FactorBeyondLoad)) {
            m_verdict.kind = kindOfChange(size, 0);
            m_verdict.reason +=
                u" But the times differ by a factor of over %1, which is too much to be noise."_s.arg(FactorBeyondLoad);
        } else if (hasChanged) {
            m_verdict.reason += u" No layer stands out, so it may be load on the machine."_s;
        } else if (kind == Verdict::Same) {
            m_verdict.kind = Verdict::Same;
            m_verdict.reason += u" That is within %1."_s.arg(limitText(m_limits.tolerance()));
        }
    }

    void decideByLayers()
    {
        const double tolerance = m_limits.tolerance();
        const ChangeInterval work = m_comparison.work.value_or(ChangeInterval());
        const double flagged = changeByLayers(m_comparison, false);
        if (work.low > tolerance || work.high < -tolerance) {
            restOnLayers(work.direction(), describeCause(m_comparison, work.direction()),
                         u"That alone is too noisy to tell, but against the layers that did not change it is %1."_s.arg(
                             formatRelativeChange(work.estimate)));
            return;
        }
        // By the clock, one run's layers are no surer than its inferences.
        if (isOneRunASide() && m_comparison.yardstick == Yardstick::Clock)
            return;
        // The work may only have moved to or from a layer that was added or removed.
        if (std::abs(flagged) >= tolerance && m_comparison.interval.value_or(ChangeInterval()).direction() == 0
            && kindOfChange(changeByLayers(m_comparison, true), tolerance) == kindOfChange(flagged, tolerance)) {
            const int direction = flagged > 0 ? 1 : -1;
            restOnLayers(direction, describeCause(m_comparison, direction),
                         u"That alone is too noisy to tell, but the flagged layers by themselves make %1."_s.arg(
                             formatRelativeChange(flagged)));
        }
    }

    void restOnLayers(int direction, const QString& finding, const QString& reason)
    {
        m_verdict.kind = direction > 0 ? Verdict::Slower : Verdict::Faster;
        m_verdict.finding = finding;
        m_verdict.reason = describeInterval(m_comparison) + u' ' + reason;
    }

    void holdInferenceTo(double limit)
    {
        const QString& name = m_comparison.name;
        const ChangeInterval work = m_comparison.work.value_or(ChangeInterval());
        if (m_comparison.bounds.least > limit) {
            m_verdict.failures << u"%1 got slower by %2, which is over the limit of %3."_s.arg(
                name, formatPercent(m_comparison.relativeChange()), limitText(limit));
        } else if (m_comparison.bounds.most <= limit) {
            return;
        } else if (work.low > limit) {
            m_verdict.failures
                << u"%1 got slower by %2, measured against the layers that did not change, which is over the limit of %3."_s
                       .arg(name, formatPercent(work.estimate), limitText(limit));
        } else {
            m_verdict.doubts << u"%1 may have got slower by more than %2."_s.arg(name, limitText(limit));
        }
        // One run a side fails by its figures alone, which load may explain.
        if (!m_verdict.failures.isEmpty() && !isOneRunASide() && m_verdict.kind != Verdict::Slower) {
            m_verdict.kind = Verdict::Slower;
            m_verdict.reason = describeInterval(m_comparison);
        }
    }

    void holdLayersTo(double limit)
    {
        const LayerChange* largest = nullptr;
        for (const LayerChange& row : m_comparison.layers) {
            if (row.slowdown.least <= limit || !row.beside)
                continue;
            largest = largest ? largest : &row;
            const QString& runs = m_comparison.runs.name;
            m_verdict.failures << u"%1%2 got slower by %3%4, which is over the limit of %5."_s.arg(
                row.name, runs.isEmpty() ? runs : u" in "_s + runs,
                isTooCoarseForRatio(row) ? formatDuration(row.after.median - row.before.median)
                                         : formatPercent(row.beside->estimate),
                m_comparison.yardstick == Yardstick::OtherLayers ? u" beside the other layers"_s : QString(),
                limitText(limit));
        }
        if (largest && m_verdict.kind != Verdict::Slower)
            restOnLayers(1, describeFactor(*largest), u"A layer is over its limit."_s);
        if (const LayerChange* suspect = suspectOver(limit); suspect && !largest)
            m_verdict.doubts << u"%1 may have got slower by more than %2."_s.arg(suspect->name, limitText(limit));
    }

    /// The likeliest of the rows that the runs do not clear.
    const LayerChange* suspectOver(double limit) const
    {
        const LayerChange* suspect = nullptr;
        for (const LayerChange& row : m_comparison.layers) {
            if (row.slowdown.most > limit && (!suspect || timeAddedBy(row) > timeAddedBy(*suspect)))
                suspect = &row;
        }
        return suspect;
    }

    void adviseRuns()
    {
        if (isOneRunASide()) {
            if (m_verdict.kind != Verdict::Inconclusive)
                return;
            m_verdict.runsNeeded = RunsToBeginWith;
            m_verdict.reason += u" Folders of about %1 runs a side would settle it."_s.arg(RunsToBeginWith);
            return;
        }
        const auto runsToTell = [](const ChangeInterval& interval, double limit) {
            return runsToNarrow(interval, std::abs(std::log1p(interval.estimate) - std::log1p(limit)));
        };
        const ChangeInterval whole = m_comparison.interval.value_or(ChangeInterval());
        if (m_verdict.kind == Verdict::Inconclusive) {
            // It is settled once the interval leaves out 0, or lies within the tolerance.
            const double size = std::abs(std::log1p(whole.estimate));
            advise(runsToNarrow(whole, std::max(size, std::log1p(m_limits.tolerance()) - size)), u"it"_s);
        } else if (m_limits.inference && std::min(whole.high, m_comparison.bounds.most) > *m_limits.inference) {
            advise(runsToTell(whole, *m_limits.inference),
                   u"whether it is over the limit of "_s + limitText(*m_limits.inference));
        }
        const double limit = m_limits.layer.value_or(std::numeric_limits<double>::infinity());
        if (const LayerChange* suspect = suspectOver(limit); suspect && suspect->beside) {
            if (suspect->beside->estimate > limit && m_verdict.kind < Verdict::Inconclusive) {
                m_verdict.kind = Verdict::Inconclusive;
                m_verdict.finding = suspect->label + u" may be slower"_s;
            }
            advise(runsToTell(*suspect->beside, limit),
                   u"whether %1 is over the limit of %2"_s.arg(suspect->label, limitText(limit)));
        }
    }

    void advise(int runs, const QString& question)
    {
        const std::size_t fewest =
            std::min(m_comparison.runs.before->runs().size(), m_comparison.runs.after->runs().size());
        const int needed = std::max(runs, static_cast<int>(fewest) + 1);
        m_verdict.runsNeeded = std::max(needed, m_verdict.runsNeeded.value_or(0));
        m_verdict.reason += u" %1 %2 runs a side would settle %3."_s.arg(
            needed < MostRunsAdvised ? u"About"_s : u"No fewer than"_s, formatCount(needed), question);
    }

    const NetworkComparison& m_comparison;
    const GateLimits& m_limits;
    Verdict m_verdict;
};

} // namespace

double GateLimits::tolerance() const
{
    constexpr double Usual = 0.05;
    return std::max(inference.value_or(Usual), LeastChangeOfWhole);
}

QString nameOf(Gate gate)
{
    constexpr std::array Names{"passed", "undecided", "failed"};
    return QString::fromLatin1(Names[static_cast<std::size_t>(gate)]);
}

QString Verdict::name() const
{
    constexpr std::array Names{"same", "faster", "inconclusive", "slower"};
    return QString::fromLatin1(Names[kind]);
}

QString Verdict::text(const QString& figures) const
{
    return u"Verdict: %1. %2%3"_s.arg(name(), figures.isEmpty() ? figures : figures + u". "_s, reason);
}

Gate Verdict::outcome() const
{
    return !failures.isEmpty() ? Gate::Failed : doubts.isEmpty() ? Gate::Passed : Gate::Undecided;
}

Verdict::Kind verdictByClock(const ChangeInterval& interval, double tolerance)
{
    const Verdict::Kind kind =
        interval.direction() == 0 ? Verdict::Inconclusive : kindOfChange(interval.estimate, LeastChangeOfWhole);
    return kind == Verdict::Inconclusive && std::max(-interval.low, interval.high) <= tolerance ? Verdict::Same : kind;
}

Verdict verdictOf(const NetworkComparison& comparison, const GateLimits& limits)
{
    return Judge(comparison, limits).verdict();
}

QString limitText(double limit)
{
    return QString::number(limit * 100) + u'%';
}

} // namespace nnscope
