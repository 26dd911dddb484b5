// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/inferencerate.h"

#include <bit>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr std::uint32_t RawPerInference = 1000;

/// About a tenth of a second, less for a short run and more for a long one. It is a power of two, so that the steps of
/// a run that grows stay where they are.
Nanos rateWindowFor(Nanos length)
{
    constexpr Nanos Usual = 200'000'000;
    return Nanos(std::bit_floor(std::uint64_t(std::max({std::min(Usual, length / 20), length / 4000, Nanos(1)}))));
}

} // namespace

Counter inferenceRateOf(const Trace& trace)
{
    Counter rate{.name = u"Inferences per second"_s,
                 .category = u"Application"_s,
                 .description = u"Counted from the inferences that end on the timeline, of all networks."_s,
                 .multiplier = 1.0 / RawPerInference,
                 .isDelta = false,
                 .isMean = true,
                 .isStep = true,
                 .scaleStep = RawPerInference};
    if (std::ranges::any_of(trace.networks, &Network::instantsEstimated))
        return rate;

    const Nanos window = rateWindowFor(trace.extent.length());
    std::vector<Tally> ends(std::size_t(trace.extent.length() / window + 1));
    for (const InferenceId id : trace.inferences.ids()) {
        const Inference& inference = trace.inferences[id];
        const Nanos end = inference.span().end - trace.extent.begin;
        if (inference.started && inference.finished && trace.extent.contains(inference.span().end))
            ends[std::size_t(end / window)].add({1, 0, end, end});
    }

    // Each step runs from the end of one inference to that of a later one, so none is counted in part.
    std::optional<Nanos> from;
    const auto addStep = [&](Nanos to, std::int64_t count) {
        const TimeRange step{trace.extent.begin + from.value_or(to), trace.extent.begin + to};
        from = to;
        if (step.length() == 0)
            return;
        const auto isWithin = [&](const Gap& gap) { return gap.span.begin < step.end && step.begin < gap.span.end; };
        const bool isKnown = std::ranges::none_of(trace.gaps, isWithin);
        const double perSecond = isKnown ? 1e9 * double(count) / double(step.length()) : 0;
        const auto value = std::uint32_t(std::min(std::round(perSecond * RawPerInference), 4e9));
        if (rate.samples.empty())
            rate.append(step.begin, value);
        rate.append(step.end, value);
        if (!isKnown)
            rate.holes.append(step);
    };
    for (Tally step : ends) {
        if (step.count == 0)
            continue;
        // A pause is a step of its own.
        if (!from || step.min - *from > window) {
            addStep(step.min, 1);
            --step.count;
        }
        addStep(step.max, step.count);
    }
    return rate;
}

} // namespace nnscope
