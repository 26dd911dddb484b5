// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/trend/changes.h"

#include "model/analysis/compare/sharedload.h"
#include "model/analysis/trend/steps.h"

#include <set>

namespace nnscope {
namespace {

/// Each run and layer is a test. The steps are also chosen where the runs differ most, which the tests cannot know.
constexpr double StricterThanGate = 5;
constexpr double LeastErrorsOfStep = 4;
constexpr double FarMoreThanLayers = 3;

Nanos levelOfRuns(LogSpan times)
{
    return std::llround(std::exp(medianOf(times)));
}

Trend::Change changeAtStep(const Step& step, const Trend::Series& series, const Trend::Series& network)
{
    const LogSpan times = series.typical;
    const LogSpan whole = network.typical;
    std::size_t runBefore = step.first - 1;
    while (std::isnan(times[runBefore]))
        --runBefore;
    return {.run = step.first,
            .runBefore = runBefore,
            .before = levelOfRuns(step.before(times)),
            .after = levelOfRuns(step.after(times)),
            .medianBefore = levelOfRuns(step.before(series.times)),
            .medianAfter = levelOfRuns(step.after(series.times)),
            .inferenceBefore = levelOfRuns(step.before(whole)),
            .inferenceAfter = levelOfRuns(step.after(whole))};
}

std::vector<Trend::Change> changesOfLayers(const Trend& trend, Index network, const std::vector<Index>& layers,
                                           const std::stop_token& stop)
{
    std::vector<LogTimes> times;
    for (const Index layer : layers)
        times.push_back(trend.layers[layer].times);
    const std::vector<LogTimes> load = loadBeside(times);
    const LogSpan whole = trend.networks[network].times;
    const double tests = StricterThanGate * static_cast<double>(trend.layers.size() * trend.runs.size());

    std::vector<Trend::Change> changes;
    for (std::size_t layer = 0; layer < layers.size() && !stop.stop_requested(); ++layer) {
        const auto evidenceAt = [&](const Step& step) {
            const double inference = std::exp(std::min(medianOf(step.before(whole)), medianOf(step.after(whole))));
            return evidenceOf({step.before(times[layer]), step.before(load[layer])},
                              {step.after(times[layer]), step.after(load[layer])}, tests,
                              leastLayerChange(inference, layers.size()))
                .value_or(LayerEvidence());
        };
        const auto holds = [&](const Step& step) {
            const LayerEvidence evidence = evidenceAt(step);
            return evidence.direction != 0 && isLargeChange(evidence.beside.estimate);
        };
        for (const Step& step : stepsIn(withoutLoad({times[layer], load[layer]}), holds)) {
            Trend::Change& change =
                changes.emplace_back(changeAtStep(step, trend.layers[layers[layer]], trend.networks[network]));
            change.layer = layers[layer];
            change.besideOthers = evidenceAt(step).beside.estimate;
        }
    }
    return changes;
}

/// Among the runs from `begin` up to `end`.
std::vector<Trend::Change> stepsOfWhole(const Trend& trend, Index network, std::size_t begin, std::size_t end)
{
    const LogSpan whole = trend.networks[network].times;
    const double tests = StricterThanGate * static_cast<double>(trend.networks.size() * trend.runs.size());
    const double noise = noiseOfSeries(whole);
    const LogSpan stretch = whole.subspan(begin, end - begin);
    const auto holds = [&](const Step& step) {
        const std::optional<ChangeInterval> change = changeBetween(step.before(stretch), step.after(stretch), tests);
        // A few runs can agree by chance, so the step must also stand out from the noise of all runs.
        const double error = noise
            * std::sqrt(1.0 / static_cast<double>(step.first - step.begin)
                        + 1.0 / static_cast<double>(step.end - step.first));
        return change && change->direction() != 0 && isLargeChange(change->estimate)
            && std::abs(std::log1p(change->estimate)) > LeastErrorsOfStep * error;
    };
    std::vector<Trend::Change> changes;
    for (const Step& step : stepsIn(stretch, holds))
        changes.push_back(changeAtStep({begin + step.begin, begin + step.first, begin + step.end},
                                       trend.networks[network], trend.networks[network]));
    return changes;
}

/// Whether layers changed at about the same run, but by far too little to account for it.
bool outweighsLayers(const Trend::Change& ofWhole, const std::vector<Trend::Change>& ofLayers)
{
    double explained = 0;
    for (const Trend::Change& change : ofLayers) {
        if (std::max(change.run, ofWhole.run) - std::min(change.run, ofWhole.run) < FewestLastingRuns)
            explained += std::abs(static_cast<double>(change.after) * change.besideOthers / (1 + change.besideOthers));
    }
    return explained > 0
        && static_cast<double>(std::abs(ofWhole.after - ofWhole.before)) > FarMoreThanLayers * explained;
}

/// The whole inference has the layers' changes too, so it is searched between them.
std::vector<Trend::Change> changesOfWhole(const Trend& trend, Index network, const std::vector<Trend::Change>& ofLayers)
{
    const LogSpan whole = trend.networks[network].times;
    std::vector<Trend::Change> changes = stepsOfWhole(trend, network, 0, whole.size());
    std::erase_if(changes, [&](const Trend::Change& change) { return !outweighsLayers(change, ofLayers); });
    std::set<std::size_t> ends{whole.size()};
    for (const std::vector<Trend::Change>& known : {ofLayers, changes}) {
        for (const Trend::Change& change : known)
            ends.insert(change.run);
    }
    for (std::size_t begin = 0; const std::size_t end : ends)
        std::ranges::copy(stepsOfWhole(trend, network, std::exchange(begin, end), end), std::back_inserter(changes));
    return changes;
}

} // namespace

std::vector<Trend::Change> lastingChanges(const Trend& trend, const std::stop_token& stop)
{
    std::vector<std::vector<Index>> layersOf(trend.networks.size());
    for (Index layer = 0; layer < trend.layers.size(); ++layer)
        layersOf[trend.layers[layer].network].push_back(layer);
    std::vector<Trend::Change> changes;
    for (Index network = 0; network < trend.networks.size(); ++network) {
        std::vector<Trend::Change> own = changesOfLayers(trend, network, layersOf[network], stop);
        std::ranges::copy(changesOfWhole(trend, network, own), std::back_inserter(own));
        for (Trend::Change& change : own)
            change.network = network;
        std::ranges::copy(own, std::back_inserter(changes));
    }
    std::ranges::stable_sort(changes, {}, [](const Trend::Change& change) {
        return std::pair(change.run, -std::abs(change.after - change.before));
    });
    return changes;
}

std::vector<Trend::ModelChange> modelChangesIn(const Trend& trend)
{
    const auto onlyIn = [&](std::size_t run, std::size_t other) {
        std::vector<Index> layers;
        for (Index layer = 0; layer < trend.layers.size(); ++layer) {
            if (!std::isnan(trend.layers[layer].times[run]) && std::isnan(trend.layers[layer].times[other]))
                layers.push_back(layer);
        }
        std::ranges::stable_sort(layers, std::greater(), [&](Index layer) { return trend.layers[layer].times[run]; });
        return layers;
    };
    std::vector<Trend::ModelChange> changes;
    std::optional<std::size_t> previous;
    for (std::size_t run = 0; run < trend.runs.size(); ++run) {
        if (!trend.runs[run].time)
            continue;
        if (previous) {
            Trend::ModelChange change{run, *previous, onlyIn(run, *previous), onlyIn(*previous, run)};
            if (!change.added.empty() || !change.removed.empty())
                changes.push_back(std::move(change));
        }
        previous = run;
    }
    return changes;
}

} // namespace nnscope
