// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/run.h"

namespace nnscope {

/// Runs that are alike, so that their times can be taken together. It never changes, so any thread may read it.
class RunSet {
public:
    /// Reads the middle run again, unless it has its statistics. Null if stopped. Throws Error.
    static std::shared_ptr<const RunSet> of(std::vector<Run> runs, const Coverage& coverage,
                                            const std::stop_token& stop = {});

    /// For the middle run's trace with a model joined to it: all runs, read again and joined to that model.
    std::shared_ptr<const RunSet> joinedLike(const TracePtr& middle, const std::stop_token& stop,
                                             const RunProgress& progress) const;

    const std::vector<Run>& runs() const { return m_runs; }

    /// The run whose time is in the middle. It stands for all in the graph and wherever a single inference is shown.
    const Run& middle() const { return m_runs[m_middle]; }
    /// As with inferences, those that remain once the fastest and the slowest are dropped. Their mean is what is shown.
    const std::vector<std::size_t>& typicalRuns() const { return m_typicalRuns; }
    const StatisticsPtr& statistics() const { return middle().statistics; }
    const TracePtr& trace() const { return statistics()->trace; }

    /// Such as `03.bin, the middle one of 5 runs`.
    QString describeMiddle() const;

    /// These go by the indexes of trace(), whatever order that run has.
    const RunFigure& wholeIn(const Run& run, NetworkId network) const;
    const RunFigure& layerIn(const Run& run, LayerId layer) const;

private:
    RunSet(std::vector<Run> runs, std::size_t middle);

    std::vector<Run> m_runs;
    std::size_t m_middle;
    std::vector<std::size_t> m_typicalRuns;
    std::vector<std::size_t> m_placeOfNetwork; ///< In a digest.
    std::vector<std::size_t> m_placeOfLayer; ///< In its network's digest.
};

using RunSetPtr = std::shared_ptr<const RunSet>;

/// The largest group first.
std::vector<std::vector<Run>> alikeAmong(const std::vector<Run>& runs);

} // namespace nnscope
