// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/compare/run.h"

#include "model/files/unpacker.h"
#include "model/files/userfiles.h"
#include "model/formats/runfiles.h"
#include "model/text/format.h"

#include <QFileInfo>
#include <QSet>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

class RunReading {
public:
    RunReading(const Coverage& coverage, bool withFolder, std::stop_token stop)
        : m_coverage(coverage)
        , m_withFolder(withFolder)
        , m_stop(std::move(stop))
    {
    }

    /// One run, and any of other models whose files only lay beside it.
    void read(const QStringList& candidate, const std::function<void(Run)>& take)
    {
        std::vector<RefusedFile> refused;
        Run run = readOne(candidate, refused);
        for (const RefusedFile& file : refused) {
            std::vector<RefusedFile> again;
            const bool mayBeAnother =
                !run.digest.empty() && !file.isStray && stemOfRunFile(file.path) != stemOfRunFile(run.files.first());
            if (Run other = mayBeAnother ? readOne({file.path}, again) : Run();
                !other.digest.empty() && other.names != run.names)
                handOver(std::move(other), take);
            else
                m_refused.emplace_back(file, run.digest.empty());
        }
        handOver(std::move(run), take);
    }

    void addNotesTo(RunNotes& notes) const
    {
        notes.problems += m_problems;
        for (const auto& [file, tookRunWithIt] : m_refused) {
            // A model is offered to every run, and may be that of only some.
            if (m_used.contains(file.path))
                continue;
            notes.unused << file.sentence;
            const bool isCompanion = withoutPackingSuffix(file.path).endsWith(CompanionSuffix);
            if (tookRunWithIt && !isCompanion && (!file.isStray || m_namesOfRuns.contains(namePattern(file.path))))
                notes.lost << file.sentence;
        }
        notes.unused.removeDuplicates();
    }

private:
    static QString namePattern(const QString& path)
    {
        return withoutNumbers(QFileInfo(withoutPackingSuffix(path)).fileName());
    }

    Run readOne(const QStringList& candidate, std::vector<RefusedFile>& refused) const
    {
        QStringList files = candidate;
        const TracePtr trace = readWhatJoins(files, refused, m_stop);
        const StatisticsPtr statistics = trace ? computeStatistics(trace, m_coverage, m_stop) : nullptr;
        if (!statistics)
            return {candidate, runTitle(candidate, m_withFolder)};
        Run run = measuredRun(statistics, files, runTitle(files, m_withFolder));
        if (run.digest.empty())
            refused.push_back({files[0], notUsed(files[0], u"it has no complete inference, apart from warm-up."_s)});
        return run;
    }

    void handOver(Run run, const std::function<void(Run)>& take)
    {
        if (m_stop.stop_requested())
            return;
        for (const Problem& problem : run.statistics ? run.statistics->trace->problems : std::vector<Problem>())
            m_problems << printable(run.files.first()) + u": "_s + problem.message;
        if (!run.digest.empty()) {
            m_used.unite({run.files.begin(), run.files.end()});
            m_namesOfRuns << namePattern(run.files.first());
        }
        take(std::move(run));
    }

    Coverage m_coverage;
    bool m_withFolder;
    std::stop_token m_stop;
    std::vector<std::pair<RefusedFile, bool>> m_refused;
    QSet<QString> m_used;
    QSet<QString> m_namesOfRuns;
    QStringList m_problems;
};

} // namespace

bool Run::isLike(const Run& other) const
{
    return input == other.input
        && std::ranges::equal(digest, other.digest, {}, &NetworkDigest::signature, &NetworkDigest::signature);
}

Run measuredRun(const StatisticsPtr& statistics, const QStringList& files, const QString& title)
{
    const Trace& trace = *statistics->trace;
    Run run{files, title, statistics, digestOfRun(*statistics), {}, trace.run.inputs.value(0), trace.origin.content};
    for (const NetworkDigest& network : run.digest)
        run.names.add(trace, network.network);
    return run;
}

void readRuns(const QList<QStringList>& candidates, const Coverage& coverage, RunNotes& notes,
              const std::function<void(Run)>& take, const std::stop_token& stop, const RunProgress& progress)
{
    RunReading reading(coverage, areInSeveralFolders(candidates), stop);
    for (qsizetype done = 0; done <= candidates.size() && !stop.stop_requested(); ++done) {
        if (progress)
            progress(done, candidates.size());
        if (done < candidates.size())
            reading.read(candidates[done], take);
    }
    reading.addNotesTo(notes);
}

} // namespace nnscope
