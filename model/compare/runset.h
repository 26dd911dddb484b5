// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/compare/rundigest.h"

namespace nnscope {

/// The runs in a folder, as one side of a comparison. It never changes, so any thread may read it.
struct RunSet {
    struct Run {
        QStringList files;
        QString title;
        std::vector<RunFigure> networks; ///< This and the next go by the indexes of `trace`.
        std::vector<RunFigure> layers;
    };

    std::vector<Run> runs;
    std::size_t typical = 0; ///< The run whose time is in the middle.
    TracePtr trace; ///< Of that run. It stands for all in the graph and wherever a single inference is shown.
    Coverage coverage;
    QStringList unused; ///< A sentence for each file of the folder that is in none of the runs.
    QStringList problems; ///< Those of all runs, each after its run's name.

    /// Such as `03.bin, the middle one of 5 runs`.
    QString describeTypical() const;
};

using RunSetPtr = std::shared_ptr<const RunSet>;

/// Null for a side that is a single run.
struct RunSets {
    RunSetPtr before;
    RunSetPtr after;

    QStringList unused() const;
};

/// Holds one run in memory at a time. Throws Error if there is none, and returns null if stopped.
RunSetPtr readRunSet(const QString& folder, const Coverage& coverage, const std::stop_token& stop = {},
                     const RunProgress& progress = {});

/// The set itself, even a null one, unless the figures of its typical run have another warm-up or a model has been
/// joined to it. Then all runs are read again in that way.
RunSetPtr measuredLike(const RunSetPtr& set, const Statistics& typical, const std::stop_token& stop = {},
                       const RunProgress& progress = {});

} // namespace nnscope
