// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/compare/runset.h"

#include "model/base/error.h"
#include "model/compare/sharedmodel.h"
#include "model/readers/inputs.h"
#include "model/readers/runfiles.h"
#include "model/text/format.h"

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct DigestedRun {
    QStringList files;
    RunDigest digest;
    QString input; ///< Such as `capture`. A report's inferences are longer than a capture's of the same run.

    /// Equal for runs that can be taken together.
    std::pair<QString, std::vector<std::size_t>> shape() const
    {
        std::vector<std::size_t> signatures(digest.size());
        std::ranges::transform(digest, signatures.begin(), &NetworkDigest::signature);
        return {input, signatures};
    }
};

/// Leaves the runs of the commonest shape, and names the others.
void keepAlike(std::vector<DigestedRun>& runs, QStringList& unused)
{
    std::map<decltype(runs.front().shape()), int> counts;
    for (const DigestedRun& run : runs)
        ++counts[run.shape()];
    const auto commonest =
        std::ranges::max(runs, {}, [&](const DigestedRun& run) { return counts[run.shape()]; }).shape();
    std::erase_if(runs, [&](const DigestedRun& run) {
        if (run.shape() == commonest)
            return false;
        const QString reason = run.input == commonest.first
            ? u"its networks, layers or backends are not those of the other runs, or are timed otherwise"_s
            : u"it is a %1, and each of the other runs has a %2"_s.arg(run.input, commonest.first);
        unused << u"Not used: %1: %2."_s.arg(printable(run.files.join(u", ")), reason);
        return true;
    });
}

std::size_t middleRun(const std::vector<DigestedRun>& runs)
{
    std::vector<std::pair<Nanos, std::size_t>> totals;
    for (const DigestedRun& run : runs)
        totals.emplace_back(totalOf(run.digest), totals.size());
    std::ranges::sort(totals);
    return totals[(totals.size() - 1) / 2].second;
}

void takeFigures(RunSet& set, const std::vector<DigestedRun>& runs, const Statistics& typical)
{
    const Trace& trace = *typical.trace;
    const DigestedRun pattern{{}, digestOfRun(typical), {}};
    QList<QStringList> files;
    for (const DigestedRun& run : runs)
        files << run.files;
    const bool withFolder = areInSeveralFolders(files);
    set.trace = typical.trace;
    set.coverage = typical.coverage;
    set.runs.clear();
    for (const DigestedRun& run : runs) {
        if (run.shape().second != pattern.shape().second) {
            throw Error(u"%1 has changed while it was read, or has other complete networks with this warm-up."_s.arg(
                run.files.first()));
        }
        set.runs.push_back({run.files, runTitle(run.files, withFolder), std::vector<RunFigure>(trace.networks.size()),
                            std::vector<RunFigure>(trace.layers.size())});
    }
    for (std::size_t position = 0; position < pattern.digest.size(); ++position) {
        const Index network = pattern.digest[position].network;
        const std::vector<Index> layers = layersByName(trace, network);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const NetworkDigest& digest = runs[run].digest[position];
            set.runs[run].networks[network] = digest.whole;
            for (std::size_t layer = 0; layer < layers.size(); ++layer)
                set.runs[run].layers[layers[layer]] = digest.layers[layer];
        }
    }
}

} // namespace

QString RunSet::describeTypical() const
{
    const QString& title = runs[typical].title;
    return runs.size() == 1 ? title : u"%1, the middle one of %2"_s.arg(title, countOf(std::ssize(runs), "run"));
}

QStringList RunSets::unused() const
{
    return (before ? before->unused : QStringList()) + (after ? after->unused : QStringList());
}

RunSetPtr readRunSet(const QString& folder, const Coverage& coverage, const std::stop_token& stop,
                     const RunProgress& progress)
{
    auto set = std::make_shared<RunSet>();
    QList<QStringList> candidates = runsInFolder(folder, set->unused);
    std::vector<DigestedRun> runs;
    for (qsizetype done = 0; QStringList & files : candidates) {
        if (progress)
            progress(done++, candidates.size());
        const TracePtr trace = readWhatJoins(files, set->unused, stop);
        const StatisticsPtr statistics = trace ? computeStatistics(trace, coverage, stop) : nullptr;
        if (stop.stop_requested())
            return {};
        if (!statistics)
            continue;
        set->problems += problemsOfRun(files, *trace);
        if (RunDigest digest = digestOfRun(*statistics); !digest.empty())
            runs.push_back({files, std::move(digest), trace->run.inputs.value(0)});
        else
            set->unused << lacksInference(files);
    }
    if (progress)
        progress(candidates.size(), candidates.size());
    set->unused.removeDuplicates();
    if (runs.empty())
        throw Error(
            u"The folder %1 holds no run to compare. %2"_s.arg(folder, set->unused.mid(0, 5).join(u' ')).trimmed());

    keepAlike(runs, set->unused);
    set->typical = middleRun(runs);
    const StatisticsPtr typical = computeStatistics(readInputs(runs[set->typical].files, stop), coverage, stop);
    if (stop.stop_requested())
        return {};
    takeFigures(*set, runs, *typical);
    return set;
}

RunSetPtr measuredLike(const RunSetPtr& set, const Statistics& typical, const std::stop_token& stop,
                       const RunProgress& progress)
{
    if (!set || (set->trace == typical.trace && set->coverage == typical.coverage))
        return set;
    const ModelPtr model = modelOf(*typical.trace);
    std::vector<DigestedRun> runs;
    for (const RunSet::Run& run : set->runs) {
        if (progress)
            progress(std::ssize(runs), std::ssize(set->runs));
        TracePtr trace = readInputs(run.files, stop);
        if (model && !stop.stop_requested())
            trace = withModel(trace, *trace, model, run.files.first());
        const StatisticsPtr statistics = computeStatistics(trace, typical.coverage, stop);
        if (stop.stop_requested())
            return {};
        runs.push_back({run.files, digestOfRun(*statistics), {}});
    }
    if (progress)
        progress(std::ssize(runs), std::ssize(runs));
    auto again = std::make_shared<RunSet>(*set);
    takeFigures(*again, runs, typical);
    return again;
}

} // namespace nnscope
