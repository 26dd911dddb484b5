// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/renumbering.h"

#include "model/analysis/compare/changeinterval.h"
#include "model/analysis/compare/layernames.h"

#include <QHash>

#include <cmath>

namespace nnscope {
namespace {

// Misfits. A pair's time and its shapes have at most 1 each, so no slowdown of a single layer looks like its
// replacement.
constexpr double MisfitOfOtherKind = 2;
constexpr double MisfitOfNoPartner = 1.25;
constexpr double LeastGain = 0.3;

/// From 0 within the noise of a time, to 1 at nearly twice or half as long.
double misfitOfTime(double logarithm)
{
    constexpr double Noise = 0.1;
    return std::clamp(2 * (std::abs(logarithm) - Noise), 0.0, 1.0);
}

struct UnnumberedLayers {
    explicit UnnumberedLayers(const UnfusedLayers& parts)
    {
        for (const UnfusedLayer& part : parts)
            total += part.time;
        // The times of tiny layers are mostly noise.
        const double floor = std::max(total / static_cast<double>(parts.size()) / 50, 1000.0);
        for (const UnfusedLayer& part : parts) {
            stems << (part.name.isEmpty() ? QString() : withoutNumbers(part.stem));
            hashes.push_back(qHash(stems.back()));
            times.push_back(std::log(part.time + floor));
        }
    }

    QStringList stems;
    std::vector<std::size_t> hashes;
    LogTimes times;
    double total = 1;
};

class Renumbering {
public:
    Renumbering(const UnfusedLayers& before, const UnfusedLayers& after)
        : m_before(before)
        , m_after(after)
    {
    }

    /// In logarithms: what the load on the machine may have done to all times.
    std::vector<double> likelyShifts() const
    {
        std::vector<double> shifts{0};
        for (const double shift :
             {std::log(m_second.total / m_first.total), medianOf(m_second.times) - medianOf(m_first.times)}) {
            if (std::ranges::all_of(shifts, [&](double known) { return misfitOfTime(shift - known) > 0; }))
                shifts.push_back(shift);
        }
        return shifts;
    }

    PositionPairs aligned(double shift, const std::stop_token& stop) const
    {
        const double worthOfNumber = LeastGain / static_cast<double>(m_before.size());
        const auto score = [&](std::size_t first, std::size_t second) {
            const UnfusedLayer& one = m_before[first];
            const UnfusedLayer& other = m_after[second];
            const bool mayPair = one.name.isEmpty() || other.name.isEmpty()
                ? one.role == other.role
                : m_first.hashes[first] == m_second.hashes[second];
            if (!mayPair || kindsConflict(one, other))
                return 0.0F;
            // Of two times that both misfit wholly, the nearer is still the likelier.
            const double distance = std::abs(m_second.times[second] - m_first.times[first] - shift) / 50;
            return static_cast<float>(2 * MisfitOfNoPartner - misfitOf(first, second, shift) - distance
                                      + (one.name == other.name ? worthOfNumber : 0));
        };
        return withGapsAligned(pairUniqueKeys(m_first.stems, m_second.stems), m_before.size(), m_after.size(), score,
                               stop);
    }

    /// Of the pairs that the `rival` does not have, so that the noise of the others has no say.
    double misfitOf(const PositionPairs& pairs, const PositionPairs& rival) const
    {
        std::vector<double> shifts;
        for (const auto& [first, second] : pairs)
            shifts.push_back(m_second.times[second] - m_first.times[first]);
        PositionPairs own;
        std::ranges::set_difference(pairs, rival, std::back_inserter(own));
        const auto misfitWith = [&](double shift) {
            double sum = misfitOfTime(shift);
            for (const auto& [first, second] : own)
                sum += misfitOf(first, second, shift);
            return sum;
        };
        return own.empty() ? 0 : std::min(misfitWith(0), misfitWith(medianOf(shifts)));
    }

private:
    double misfitOf(std::size_t first, std::size_t second, double shift) const
    {
        return (kindsConflict(m_before[first], m_after[second]) ? MisfitOfOtherKind : 0)
            + (haveSameShapes(m_before[first], m_after[second]).value_or(true) ? 0 : 1)
            + misfitOfTime(m_second.times[second] - m_first.times[first] - shift);
    }

    const UnfusedLayers& m_before;
    const UnfusedLayers& m_after;
    UnnumberedLayers m_first{m_before};
    UnnumberedLayers m_second{m_after};
};

} // namespace

PositionPairs unlessRenumbered(const PositionPairs& byName, const UnfusedLayers& before, const UnfusedLayers& after,
                               const std::stop_token& stop)
{
    if (before.empty() || after.empty())
        return byName;
    const Renumbering renumbering(before, after);
    if (byName.size() == std::min(before.size(), after.size()) && renumbering.misfitOf(byName, {}) < LeastGain)
        return byName;

    PositionPairs best = byName;
    double bestGain = LeastGain;
    for (const double shift : renumbering.likelyShifts()) {
        PositionPairs pairs = renumbering.aligned(shift, stop);
        const double misfit = renumbering.misfitOf(pairs, byName);
        const double misfitByName = renumbering.misfitOf(byName, pairs);
        const auto morePairs = static_cast<double>(std::ssize(pairs) - std::ssize(byName));
        const double gain = misfitByName - misfit + 2 * morePairs * MisfitOfNoPartner;
        if (gain > bestGain && (2 * misfit <= misfitByName || morePairs > 0)) {
            best = std::move(pairs);
            bestGain = gain;
        }
    }
    return best;
}

} // namespace nnscope
