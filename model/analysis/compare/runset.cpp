// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/runset.h"

#include "model/analysis/compare/sharedmodel.h"
#include "model/base/error.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

std::vector<std::size_t> typicalAmong(const std::vector<Run>& runs)
{
    std::vector<std::size_t> order(runs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t run) { return totalOf(runs[run].digest); });
    const std::int64_t trimmed = trimmedFrom(std::ssize(runs));
    return {order.begin() + trimmed, order.end() - trimmed};
}

/// False if stopped.
bool measureAgain(Run& run, const TracePtr& trace, const Coverage& coverage, const std::stop_token& stop)
{
    const StatisticsPtr statistics = computeStatistics(trace, coverage, stop);
    if (stop.stop_requested())
        return false;
    run = measuredRun(statistics, run.files, run.title);
    return true;
}

} // namespace

RunSet::RunSet(std::vector<Run> runs, std::size_t middle)
    : m_runs(std::move(runs))
    , m_middle(middle)
    , m_typicalRuns(typicalAmong(m_runs))
    , m_placeOfNetwork(trace()->networks.size())
    , m_placeOfLayer(trace()->layers.size())
{
    const Run& pattern = m_runs[middle];
    for (const Run& run : m_runs) {
        if (!run.isLike(pattern))
            throw Error(u"%1 or %2 has changed while it was read."_s.arg(run.title, pattern.title));
    }
    for (std::size_t place = 0; const NetworkDigest& network : pattern.digest) {
        m_placeOfNetwork[network.network] = place++;
        for (std::size_t position = 0; const LayerId layer : layersByName(*trace(), network.network))
            m_placeOfLayer[layer] = position++;
    }
}

RunSetPtr RunSet::of(std::vector<Run> runs, const Coverage& coverage, const std::stop_token& stop)
{
    const std::vector<std::size_t> typical = typicalAmong(runs);
    const std::size_t middle = typical[(typical.size() - 1) / 2];
    if (Run& run = runs[middle]; !run.statistics && !measureAgain(run, readInputs(run.files, stop), coverage, stop))
        return {};
    return std::make_shared<RunSet>(RunSet(std::move(runs), middle));
}

RunSetPtr RunSet::joinedLike(const TracePtr& middle, const std::stop_token& stop, const RunProgress& progress) const
{
    std::vector<Run> runs = m_runs;
    for (std::size_t place = 0; place < runs.size(); ++place) {
        Run& run = runs[place];
        TracePtr joined = place == m_middle ? middle : readInputs(run.files, stop);
        if (place != m_middle && !stop.stop_requested())
            joined = withModel(joined, *joined, modelOf(*middle), run.files.first());
        if (!measureAgain(run, joined, statistics()->coverage, stop))
            return {};
        if (place != m_middle)
            run.statistics.reset();
        if (progress)
            progress(static_cast<qsizetype>(place) + 1, std::ssize(runs));
    }
    return std::make_shared<RunSet>(RunSet(std::move(runs), m_middle));
}

QString RunSet::describeMiddle() const
{
    const QString& title = middle().title;
    return m_runs.size() == 1 ? title : u"%1, the middle one of %2"_s.arg(title, countOf(std::ssize(m_runs), "run"));
}

const RunFigure& RunSet::wholeIn(const Run& run, NetworkId network) const
{
    return run.digest[m_placeOfNetwork[network]].whole;
}

const RunFigure& RunSet::layerIn(const Run& run, LayerId layer) const
{
    return run.digest[m_placeOfNetwork[trace()->layers[layer].network]].layers[m_placeOfLayer[layer]];
}

std::vector<std::vector<Run>> alikeAmong(const std::vector<Run>& runs)
{
    std::vector<std::vector<Run>> groups;
    for (const Run& run : runs) {
        const auto own = std::ranges::find_if(groups, [&](const auto& group) { return group.front().isLike(run); });
        (own == groups.end() ? groups.emplace_back() : *own).push_back(run);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.size(); });
    return groups;
}

} // namespace nnscope
