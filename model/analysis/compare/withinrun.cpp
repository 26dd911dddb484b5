// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/withinrun.h"

#include "model/text/format.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double LeastRatioWithoutSpread = 1.5;

constexpr std::size_t FewestForShift = 4;
constexpr std::int64_t FewestToStandApart = 5;
constexpr double FarApart = 4;
constexpr double LeastShift = 1.05;
constexpr double ShiftTolerance = 1.15;
constexpr double NoisyShiftTolerance = 1.25;
constexpr double ShiftMajority = 2.0 / 3;
constexpr double QuartilesPerDeviation = 1.35; ///< The interquartile range of a normal distribution.

/// A layer's figures on one side.
struct Sample {
    Sample(const Distribution& time, double scale)
        : median(static_cast<double>(time.median) * scale)
        , spread((time.hasSpread ? static_cast<double>(time.upperQuartile - time.lowerQuartile)
                                 : QuartilesPerDeviation * time.deviation)
                 * scale)
        , count(static_cast<double>(time.count))
        , least(time.hasSpread && time.count >= FewestToStandApart ? static_cast<double>(time.min) * scale : 0)
    {
    }

    double median;
    double spread;
    double count;
    double least; ///< 0 where there are too few to tell.
};

/// The least difference of two medians that is beyond the layer's own spread.
double noiseBetween(const Sample& before, const Sample& after)
{
    // The standard error of a median is 0.93 interquartile ranges over the root of the count. The quartiles of a few
    // values are themselves uncertain, so those need more standard errors.
    const double error =
        0.93 * std::hypot(before.spread / std::sqrt(before.count), after.spread / std::sqrt(after.count));
    const double errors = 3 + 10 / std::min(before.count, after.count);
    return std::max((before.spread + after.spread) / 2, errors * error);
}

double ratioBetween(double first, double second)
{
    return std::max(first, second) / std::max(std::min(first, second), 1.0);
}

/// A layer is flagged if its change is large enough, beyond its spread, and beyond chance.
class InferenceSpread {
public:
    explicit InferenceSpread(const NetworkComparison& comparison)
        : m_knowsNoise(comparison.noise == Noise::WithinRun && !comparison.isOfMeans)
        , m_leastChange(leastChangeIn(comparison))
    {
    }

    bool matters(const Sample& before, const Sample& after) const
    {
        return std::abs(after.median - before.median) >= m_leastChange
            && ratioBetween(before.median, after.median) >= (m_knowsNoise ? LeastLayerRatio : LeastRatioWithoutSpread);
    }

    /// `shift` is the factor by which the time before is expected to have grown anyway.
    ChangeStatus statusOf(const LayerChange& layer, double shift) const
    {
        const Sample before(layer.before, shift);
        const Sample after(layer.after, 1);
        if (!matters(before, after) || isWithinNoise(before, after))
            return ChangeStatus::Same;
        return after.median > before.median ? ChangeStatus::Slower : ChangeStatus::Faster;
    }

    /// The factor that most layers agree on, which is reported once in place of them all. Tiny ones have no say.
    std::optional<double> commonShift(const std::vector<TimedRow>& rows) const
    {
        std::vector<const LayerChange*> voters;
        std::vector<double> factors;
        for (const TimedRow& timed : rows) {
            const LayerChange* layer = timed.row;
            if (static_cast<double>(std::min(layer->before.median, layer->after.median)) >= m_leastChange) {
                voters.push_back(layer);
                factors.push_back(static_cast<double>(layer->after.median) / static_cast<double>(layer->before.median));
            }
        }
        if (voters.size() < FewestForShift)
            return {};
        std::ranges::sort(factors);
        const double shift = std::sqrt(factors[(factors.size() - 1) / 2] * factors[factors.size() / 2]);
        const auto agreeing = std::ranges::count_if(voters, [&](const LayerChange* layer) {
            const Sample before(layer->before, shift);
            const Sample after(layer->after, 1);
            return ratioBetween(before.median, after.median)
                <= (isWithinNoise(before, after) ? NoisyShiftTolerance : ShiftTolerance);
        });
        if (std::max(shift, 1 / shift) < LeastShift
            || static_cast<double>(agreeing) < ShiftMajority * static_cast<double>(voters.size()))
            return {};
        return shift;
    }

private:
    bool isWithinNoise(const Sample& before, const Sample& after) const
    {
        // Stalls widen a layer's spread only upwards, so that is no measure for a fall far below all its times.
        const bool standsApart = std::max(before.least, after.least) > FarApart * std::min(before.median, after.median);
        return m_knowsNoise && !standsApart && std::abs(after.median - before.median) <= noiseBetween(before, after);
    }

    bool m_knowsNoise;
    double m_leastChange;
};

ChangeInterval intervalOfInferences(const NetworkComparison& comparison)
{
    const Sample before(comparison.before, 1);
    const Sample after(comparison.after, 1);
    const bool isOneRun = comparison.before.total == comparison.after.total && before.median == after.median;
    const double reach = isOneRun ? 0 : noiseBetween(before, after) / std::max(before.median, 1.0);
    const double change = comparison.relativeChange();
    return {std::max(change - reach, -1.0), change, change + reach};
}

} // namespace

void estimateWithinRun(NetworkComparison& comparison, const std::vector<TimedRow>& rows)
{
    if (comparison.noise == Noise::WithinRun)
        comparison.interval = intervalOfInferences(comparison);
    // The common shift is not taken out of it, since losing a core also slows everything alike.
    comparison.bounds = {comparison.relativeChange(), comparison.relativeChange()};

    const InferenceSpread spread(comparison);
    const std::optional<double> shift =
        comparison.yardstick == Yardstick::OtherLayers ? spread.commonShift(rows) : std::optional<double>();
    if (shift)
        comparison.commonShift = *shift - 1;
    for (const TimedRow& timed : rows) {
        LayerChange& row = *timed.row;
        const ChangeStatus status = spread.statusOf(row, 1);
        const Sample before(row.before, 1);
        const Sample after(row.after, 1);
        if (status == ChangeStatus::Same && ratioBetween(before.median, after.median) >= LeastLayerRatio)
            prependRemark(row, spread.matters(before, after) ? u"within its noise"_s : u"too small to flag"_s);
        else if (status == ChangeStatus::Same
                 && static_cast<double>(std::abs(row.change())) >= leastChangeIn(comparison)
                 && ratioBetween(double(row.before.typical), double(row.after.typical)) >= LeastLayerRatio)
            prependRemark(row, u"only in some inferences"_s);
        else if (status != ChangeStatus::Same && shift && spread.statusOf(row, *shift) != status)
            prependRemark(row, u"within the common shift"_s);
        else if (status != ChangeStatus::Faster || row.change() <= 0)
            row.status = status;
        if (status != ChangeStatus::Same && (status == ChangeStatus::Slower) != (row.change() > 0))
            prependRemark(
                row,
                u"its median went from %1 to %2"_s.arg(formatDuration(before.median), formatDuration(after.median)));
        const double beside = std::expm1(withoutLoad(timed.after()).front() - withoutLoad(timed.before()).front());
        row.beside = {beside, beside, beside};
        if (row.status == ChangeStatus::Slower)
            row.slowdown = {beside, beside};
    }
}

} // namespace nnscope
