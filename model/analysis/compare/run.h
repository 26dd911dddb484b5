// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/layernames.h"
#include "model/analysis/compare/rundigest.h"

namespace nnscope {

/// One of the runs that are compared, or that a trend follows.
struct Run {
    QStringList files; ///< The leading one first. There may be none.
    QString title;
    StatisticsPtr statistics{}; ///< Of many runs it is dropped, so that only one has to be in memory.
    RunDigest digest{}; ///< Empty if the run cannot be used.
    LayerNames names{};
    QString input{}; ///< Such as `capture`. A report's inferences are longer than a capture's of the same run.
    QString content{}; ///< Equal for copies of one file.

    /// For messages: its first file, or else its title.
    QString path() const { return files.value(0, title); }

    /// Whether the two have the same layers on the same backends, measured in the same way.
    bool isLike(const Run& other) const;
};

Run measuredRun(const StatisticsPtr& statistics, const QStringList& files = {}, const QString& title = {});

/// What there is to say about the files from which runs were read. Each is a sentence, ready to show.
struct RunNotes {
    QStringList unused; ///< For each file that is in none of the runs.
    QStringList lost; ///< Those of the unused that were meant to be runs, unlike a README.
    QStringList problems;
};

/// Is told how many of how many runs have been read, on the reading thread. The last call has them equal.
using RunProgress = std::function<void(qsizetype done, qsizetype total)>;

/// Reads the files of one run after another, and hands each to `take`, even if it cannot be used.
void readRuns(const QList<QStringList>& candidates, const Coverage& coverage, RunNotes& notes,
              const std::function<void(Run)>& take, const std::stop_token& stop, const RunProgress& progress);

} // namespace nnscope
