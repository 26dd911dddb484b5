// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/side.h"

#include "model/base/error.h"
#include "model/formats/inputs.h"
#include "model/formats/runfiles.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString titleOfSides(const Side& before, const Side& after)
{
    return before.title + u" → "_s + after.title;
}

Side readSide(const QString& folder, const Coverage& coverage, const std::stop_token& stop, const RunProgress& progress)
{
    Side side{.trace = nullptr, .title = titleOfInputs({folder}), .folder = folder, .coverage = coverage};
    const auto take = [&](Run run) {
        run.statistics.reset();
        // Copies would pass for runs that agree.
        const auto original = std::ranges::find_if(
            side.runs, [&](const Run& each) { return each.content == run.content && each.digest == run.digest; });
        if (original != side.runs.end())
            side.notes.unused << notUsed(run.files.first(), u"it is a copy of %1."_s.arg(original->files.first()));
        else if (!run.digest.empty())
            side.runs.push_back(std::move(run));
    };
    readRuns(runsInFolder(folder, side.notes.unused), coverage, side.notes, take, stop, progress);
    if (side.runs.empty() && !stop.stop_requested()) {
        throw Error(u"The folder %1 holds no run. %2"_s.arg(folder, side.notes.unused.mid(0, 5).join(u' ')).trimmed());
    }
    return side;
}

Side measuredWith(Side side, const Coverage& coverage, const std::stop_token& stop)
{
    if (side.coverage == coverage)
        return side;
    if (!side.folder.isEmpty())
        return readSide(side.folder, coverage, stop);
    side.coverage = coverage;
    if (const StatisticsPtr statistics = computeStatistics(side.trace, coverage, stop))
        side.runs = {measuredRun(statistics, side.files, side.title)};
    return side;
}

} // namespace nnscope
