// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/judgement.h"

#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::int64_t FewestToJudgeNoise = 3;
constexpr double LeastRatioWithoutSpread = 1.5;

constexpr std::size_t FewestForShift = 4;
constexpr double LeastShift = 1.05;
constexpr double ShiftTolerance = 1.15;
constexpr double NoisyShiftTolerance = 1.25;
constexpr double ShiftMajority = 2.0 / 3;

/// A layer's figures on one side.
struct Sample {
    Sample(const Distribution& time, double scale)
        : median(static_cast<double>(time.median) * scale)
        , spread(static_cast<double>(time.upperQuartile - time.lowerQuartile) * scale)
        , count(static_cast<double>(time.count))
    {
    }

    double median;
    double spread;
    double count;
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

class Judge {
public:
    explicit Judge(const NetworkComparison& comparison)
        : m_knowsNoise(comparison.isNoiseJudged)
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

    /// The factor that most layers agree on. Those too small to matter have no say.
    std::optional<double> commonShift(const std::vector<LayerChange*>& layers) const
    {
        std::vector<const LayerChange*> voters;
        std::vector<double> factors;
        for (const LayerChange* layer : layers) {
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
        return m_knowsNoise && std::abs(after.median - before.median) <= noiseBetween(before, after);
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

void measureBesideOthers(const NetworkComparison& comparison, const std::vector<LayerChange*>& rows)
{
    std::vector<LogTimes> times;
    for (const LayerChange* row : rows)
        times.push_back({logOfTime(row->before.median), logOfTime(row->after.median)});
    const std::vector<LogTimes> load = loadBesideRows(comparison, times);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double change = std::expm1(times[row][1] - times[row][0] - (load[row][1] - load[row][0]));
        rows[row]->beside = {change, change, change};
        rows[row]->isSurelySlower = !comparison.isByRuns && rows[row]->status == ChangeStatus::Slower;
    }
}

} // namespace

std::vector<LayerChange*> rowsToJudge(NetworkComparison& comparison)
{
    std::vector<LayerChange*> matched;
    for (LayerChange& layer : comparison.layers) {
        if (layer.status == ChangeStatus::Same && layer.isMeasured)
            matched.push_back(&layer);
    }
    return matched;
}

double leastChangeIn(const NetworkComparison& comparison)
{
    return leastLayerChange(static_cast<double>(std::min(comparison.before.median, comparison.after.median)),
                            comparison.layers.size());
}

void prependRemark(LayerChange& row, const QString& remark)
{
    row.remark = row.remark.isEmpty() ? remark : remark + u"; "_s + row.remark;
}

std::vector<LogTimes> loadBesideRows(const NetworkComparison& comparison, const std::vector<LogTimes>& rows)
{
    if (comparison.beforeLabel.isEmpty())
        return loadBeside(rows);
    return std::vector(rows.size(), LogTimes(comparison.beforeRuns + comparison.afterRuns));
}

void judgeLayers(NetworkComparison& comparison)
{
    comparison.isNoiseJudged =
        !comparison.isOfMeans && std::min(comparison.before.count, comparison.after.count) >= FewestToJudgeNoise;
    // Folders are judged only by the spread between runs, which one run in each does not show.
    if (comparison.isNoiseJudged && !comparison.isByRuns)
        comparison.interval = intervalOfInferences(comparison);
    const std::vector<LayerChange*> matched = rowsToJudge(comparison);

    const Judge judge(comparison);
    const std::optional<double> shift =
        comparison.beforeLabel.isEmpty() ? judge.commonShift(matched) : std::optional<double>();
    if (shift)
        comparison.commonShift = *shift - 1;
    for (LayerChange* layer : matched) {
        const ChangeStatus status = judge.statusOf(*layer, 1);
        const Sample before(layer->before, 1);
        const Sample after(layer->after, 1);
        if (status == ChangeStatus::Same && ratioBetween(before.median, after.median) >= LeastLayerRatio)
            prependRemark(*layer, judge.matters(before, after) ? u"within its noise"_s : u"too small to flag"_s);
        else if (status != ChangeStatus::Same && shift && judge.statusOf(*layer, *shift) != status)
            prependRemark(*layer, u"within the common shift"_s);
        else
            layer->status = status;
    }
    measureBesideOthers(comparison, matched);
}

} // namespace nnscope
