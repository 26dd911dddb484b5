// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/changeinterval.h"
#include "model/analysis/compare/run.h"

namespace nnscope {

/// The times of many runs in their order, and what changed for good along them. It never changes, so any thread may
/// read it. Runs count from 0 here, and from 1 for people.
struct Trend {
    struct Run {
        QStringList files;
        QString title;
        std::optional<Nanos> time; ///< Its networks' typical inferences, added up. Unset if it cannot be used.
        Nanos median = 0; ///< Likewise.
        bool isMean = false; ///< It has only totals.
    };

    /// A network's inference or a layer, followed through the runs.
    struct Series {
        QString name; ///< As in the last run that has it.
        QString label;
        Index network = 0; ///< For a layer, into `networks`.
        LogTimes times; ///< The medians, by which changes are judged.
        LogTimes typical; ///< What is shown.

        std::optional<Nanos> timeIn(std::size_t run, LogTimes Series::*figure = &Series::typical) const;
    };

    struct Change {
        Index network = 0;
        Maybe<Index> layer{}; ///< Absent where the whole inference changed, and no single layer.
        std::size_t run = 0; ///< The first that has it.
        std::size_t runBefore = 0; ///< The last that does not.
        Nanos before = 0; ///< The middle one of the typical times in the runs of the level before.
        Nanos after = 0;
        Nanos medianBefore = 0; ///< Likewise, of their medians.
        Nanos medianAfter = 0;
        Nanos inferenceBefore = 0; ///< Over the same runs.
        Nanos inferenceAfter = 0;
        double besideOthers = 0; ///< For a layer: its relative change beside the other layers.

        double relative() const { return static_cast<double>(after - before) / static_cast<double>(before); }
    };

    /// A run whose layers are not those of the run before. Each list has the costliest first.
    struct ModelChange {
        std::size_t run = 0;
        std::size_t runBefore = 0;
        std::vector<Index> added;
        std::vector<Index> removed;
    };

    std::vector<Run> runs;
    std::vector<Series> networks;
    std::vector<Series> layers;
    std::vector<Change> changes; ///< By run, and then the largest first.
    std::vector<ModelChange> modelChanges;
    QStringList warnings; ///< What is not used, and the problems of the runs.

    /// The layers that changed most, and then the costliest.
    std::vector<Index> layersToShow(std::size_t count) const;

    /// Such as `1 lasting change in 12 runs`.
    QString headline() const;

    /// Such as `Typical inference`.
    QString figureName() const;

    /// The layer's label, or else words for the whole inference.
    QString subjectOf(const Change& change) const;
    QString remarkOn(const Change& change) const;
    QString remarkOn(const ModelChange& change) const;
};

using TrendPtr = std::shared_ptr<const Trend>;

/// Each path is a file of a run or a folder of runs. It holds one run in memory at a time. Throws Error if a path does
/// not exist or no run can be used, and returns null if stopped.
TrendPtr readTrend(const QStringList& paths, const Coverage& coverage = {}, const std::stop_token& stop = {},
                   const RunProgress& progress = {});

} // namespace nnscope
