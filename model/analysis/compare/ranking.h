// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/comparison.h"

/// Several sides in the order of their typical inferences. docs/compare.md describes the method.
namespace nnscope {

struct RankedSide {
    QString path;
    Side side; ///< Measured. It has no runs if none could be used.
    QString title{};
    QString unmetWish{}; ///< Such as `ran on X`, if it did not run where it was asked to.
    int place = 0; ///< From 1, and the same for those that tie. 0 without runs, and nothing below is set then.
    std::int64_t runs = 0;
    QStringList middleRun{}; ///< Its files.
    Nanos typical = 0;
    QString unevenness{}; ///< Of its middle run, as Statistics describes it.
    double behind = 0; ///< The fastest, as a relative change.
    std::optional<ChangeInterval> interval{}; ///< Around that. Unset with one run a side.
    Verdict::Kind verdict = Verdict::Same; ///< Against the fastest, and never Faster.
    std::vector<std::pair<QString, double>> backends{}; ///< With their shares of the operators' time, the most first.
    std::vector<KindChange> blocks{}; ///< The parts of its difference to the fastest, where it is slower.
    std::vector<KindChange> kinds{};
    QStringList remarks{}; ///< Sentences on what failed, or limits its figure.

    QString label() const { return unmetWish.isEmpty() ? title : QStringLiteral("%1 (%2)").arg(title, unmetWish); }
    bool isRanked() const { return place > 0; }
};

/// It never changes, so any thread may read it.
struct Ranking {
    std::vector<RankedSide> sides; ///< The fastest first, and those without runs last.
    QStringList notes{}; ///< Sentences to show wherever the ranking is shown.
    QStringList warnings{}; ///< On files that were not used, and on the problems of runs.

    /// The answer in a sentence or two, which agree with the places.
    QString headline() const;
};

using RankingPtr = std::shared_ptr<const Ranking>;

/// The sides that these paths stand for: the configurations of a sweep's folder, or else three or more paths that
/// cannot be the files of one run. Otherwise none.
QStringList sidesToRank(const QStringList& paths);

/// Each path is a file or a folder of runs. `model` may be null. Throws Error if a path does not exist, or if no side
/// has a run. Null if stopped.
RankingPtr readRanking(const QStringList& paths, const Coverage& coverage, const ModelPtr& model = {},
                       const std::stop_token& stop = {}, const RunProgress& progress = {});

/// What a run is ranked by: one typical inference of each of its networks. 0 if it has none.
Nanos timeToRank(const Statistics& statistics);

/// Whether more runs could no longer change a place or a tie, for one who will have asked up to `looks` times.
bool isRankingDecided(std::vector<std::vector<Nanos>> timesBySide, int looks);

} // namespace nnscope
