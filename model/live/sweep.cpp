// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/sweep.h"

#include "model/analysis/compare/ranking.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/formats/formats.h"
#include "model/formats/inputfile.h"
#include "model/formats/inputs.h"
#include "model/formats/runfiles.h"
#include "model/live/sweepfolder.h"
#include "model/live/toolfinder.h"
#include "model/text/format.h"

#include <random>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// On a busy device a run can crash or lose data by chance, so one failure is not yet the configuration's.
constexpr int FailuresInARow = 2;

ModelPtr readModelToRun(const QString& path, const std::stop_token& stop)
{
    if (QFileInfo::exists(path) ? !QFileInfo(path).isFile() : path == u"-")
        throw Error(u"%1 is not a file. Give the model's file."_s.arg(path));
    if (rankOfFile(path).value_or(Format::ModelFile) != Format::ModelFile)
        throw Error(u"%1 is not a model. Give a .%2 file."_s.arg(path, tools().front().modelFormat));
    const ModelPtr model = readModel(path, stop);
    if (InputFile(path).isPacked())
        throw Error(u"%1 is packed, and the device's tool reads only the model itself. Unpack it."_s.arg(path));
    if (!canBeProfiled(model->format))
        throw Error(u"nnscope has no tool that runs a .%1 model, such as %2."_s.arg(model->format, path));
    return model;
}

/// A configuration, and how it has fared.
struct Entrant {
    const Configuration* configuration = nullptr;
    ModelPtr model;
    const Tool* tool = nullptr;
    DeviceCommand command{};
    std::vector<Nanos> times{};
    int failuresInARow = 0;
    QString whyGivenUp{};

    QString program() const { return QString::fromUtf8(command.words.first()).section(u'/', -1); }
    QString modelFile() const { return SweepFolder::modelFileOf(*configuration, model->format); }
    QString title() const { return configuration->name.isEmpty() ? modelFile() : configuration->name; }
};

/// Throws Error with the cause if there is none to believe.
Nanos timeOfRun(QStringList files, const std::stop_token& stop)
{
    files.removeAll(QString());
    std::vector<RefusedFile> refused;
    const TracePtr trace = readWhatJoins(files, refused, stop);
    const StatisticsPtr statistics = trace ? computeStatistics(trace, {}, stop) : nullptr;
    if (stop.stop_requested())
        throw Interruption(u"Cancelled."_s);
    for (const Severity severity : {Severity::Stop, Severity::Loss}) {
        if (const Problem* problem = trace ? findProblem(trace->problems, severity) : nullptr)
            throw Error(u"It lost data. "_s + problem->message);
    }
    return statistics ? timeToRank(*statistics) : 0;
}

class Sweep {
public:
    Sweep(const SweepPlan& plan, const SweepListener& listener, std::vector<Entrant> entrants,
          const std::stop_token& stop)
        : m_plan(plan)
        , m_listener(listener)
        , m_stop(stop)
        , m_entrants(std::move(entrants))
        , m_folder(plan.folder)
        , m_device(recordingTo(m_folder.scratch(), plan.live), listener, stop)
    {
    }

    SweepResult run()
    {
        m_device.connect();
        prepareCommands();
        copyModels();
        SweepResult result;
        try {
            for (std::vector<Entrant*> round = nextRound(); !round.empty(); round = nextRound()) {
                for (Entrant* entrant : round) {
                    if (runOnce(*entrant) == TooFastToStream) {
                        beginAgainWithoutStream();
                        break;
                    }
                }
            }
        } catch (const Error& error) {
            result.interruption = error.message();
        }
        for (const Entrant& entrant : m_entrants) {
            if (const QString folder = m_folder.folderOf(*entrant.configuration);
                !entrant.times.empty() || entrant.failuresInARow > 0)
                result.folders << folder;
            if (!entrant.whyGivenUp.isEmpty())
                result.failures << u"%1 failed: %2"_s.arg(entrant.title(), entrant.whyGivenUp);
            result.hasRuns |= !entrant.times.empty();
        }
        return result;
    }

private:
    enum Ending { GoOn, TooFastToStream };

    static LiveOptions recordingTo(const QString& folder, LiveOptions options)
    {
        options.target = {.folder = folder, .limit = options.target.limit};
        return options;
    }

    void prepareCommands()
    {
        QStringList causes;
        for (Entrant& entrant : m_entrants) {
            try {
                const FoundTool found = m_finder.toolFor(*entrant.configuration, entrant.model->format);
                entrant.tool = found.tool;
                entrant.command = {{found.path.toUtf8()}, found.libraries, true};
                for (const QString& argument :
                     found.tool->arguments({*entrant.configuration, *entrant.model, entrant.modelFile(), found.library,
                                            found.help, m_plan.inferences, m_plan.patienceSeconds, m_streams}))
                    entrant.command.words << argument.toUtf8();
            } catch (const Interruption&) {
                throw;
            } catch (const Error& error) {
                causes << (entrant.whyGivenUp = error.message());
            }
        }
        if (causes.size() == std::ssize(m_entrants)) {
            causes.removeDuplicates();
            throw Error(causes.join(u' '));
        }
        for (Entrant& entrant : m_entrants) {
            if (!entrant.whyGivenUp.isEmpty())
                noteFailure(entrant, u"It was not started. "_s + entrant.whyGivenUp, {}, {});
        }
    }

    void copyModels()
    {
        QSet<QString> copied;
        for (const Entrant& entrant : m_entrants) {
            if (entrant.whyGivenUp.isEmpty() && !copied.contains(entrant.modelFile()))
                m_device.copy(entrant.configuration->model, *copied.insert(entrant.modelFile()));
        }
    }

    /// For all, since runs with and without the stream are not measured alike.
    void beginAgainWithoutStream()
    {
        m_listener.message(
            u"The runtime cannot stream this model's profile as fast as it runs. Beginning again without "
            u"the stream, and so without samples of the device. The runs so far are in %1."_s.arg(m_folder.setAside()));
        m_streams = false;
        for (Entrant& entrant : m_entrants)
            entrant = {entrant.configuration, entrant.model};
        prepareCommands();
    }

    std::vector<Entrant*> remaining()
    {
        std::vector<Entrant*> all;
        for (Entrant& entrant : m_entrants) {
            if (entrant.whyGivenUp.isEmpty())
                all.push_back(&entrant);
        }
        return all;
    }

    int mostRuns() { return m_plan.runs.value_or(remaining().size() > 1 ? SweepPlan::MostRuns : 1); }

    /// Each once, in a new order, so that none always follows the one that heats the device most.
    std::vector<Entrant*> nextRound()
    {
        std::vector<Entrant*> round = remaining();
        std::vector<std::vector<Nanos>> times;
        for (const Entrant* entrant : round)
            times.push_back(entrant->times);
        const auto hasEnough = [](const std::vector<Nanos>& each) { return std::ssize(each) >= SweepPlan::FewestRuns; };
        if (!m_plan.runs && std::ranges::all_of(times, hasEnough)
            && isRankingDecided(times, SweepPlan::MostRuns - SweepPlan::FewestRuns + 1))
            return {};
        std::erase_if(round,
                      [most = mostRuns()](const Entrant* entrant) { return std::ssize(entrant->times) >= most; });
        if (m_last)
            std::ranges::shuffle(round, m_random);
        if (!round.empty() && round.front() == m_last)
            std::swap(round.front(), round.back());
        return round;
    }

    void announce(const Entrant& next)
    {
        const std::vector<Entrant*> all = remaining();
        int done = 0;
        for (const Entrant* entrant : all)
            done += int(entrant->times.size());
        if (m_listener.progress)
            m_listener.progress(done, mostRuns() * int(all.size()), *next.configuration);
        if (next.times.empty() && next.failuresInARow == 0)
            m_listener.message(next.command.text());
    }

    Ending runOnce(Entrant& entrant)
    {
        announce(entrant);
        m_last = &entrant;
        CommandLog log(m_folder.scratch() + u"/run.log"_s, m_plan.live.target.limit);
        const Device::Outcome outcome = m_device.run(entrant.command, log, m_plan.patienceSeconds);
        const auto own = std::ranges::find(outcome.recordings, true, &RecordingState::hasInferences);
        const QString recording = own == outcome.recordings.end() ? QString() : own->path;
        const QString logFile = log.hasFile() ? log.path() : QString();
        Nanos time = 0;
        try {
            requireWhole(entrant, outcome, log);
            time = timeOfRun({recording, logFile, entrant.configuration->model}, m_stop);
            if (time == 0)
                throw Error(u"No complete inference was profiled. "_s
                            + log.describeFailure(entrant.program(), outcome.end));
        } catch (const Interruption&) {
            throw;
        } catch (const Error& error) {
            const bool isOfStream = m_streams && log.endsOn(entrant.tool->streamFailure);
            const bool isRefusal = outcome.end.status != 0 && !isOfStream && entrant.times.empty();
            const QString cause =
                error.message() + (isOfStream ? u" That comes from profiling, and not from the model."_s : QString());
            noteFailure(entrant, cause, recording, logFile);
            if (outcome.hasHung || isRefusal || entrant.failuresInARow == FailuresInARow)
                entrant.whyGivenUp = cause;
            return isOfStream && !entrant.whyGivenUp.isEmpty() ? TooFastToStream : GoOn;
        }
        m_folder.keepRun(*entrant.configuration, entrant.model->format, recording, logFile);
        entrant.failuresInARow = 0;
        entrant.times.push_back(time);
        m_listener.message(
            u"%1, run %2: %3"_s.arg(entrant.title(), formatCount(std::ssize(entrant.times)), formatDuration(time)));
        return GoOn;
    }

    void requireWhole(const Entrant& entrant, const Device::Outcome& outcome, const CommandLog& log) const
    {
        if (!log.loss().isEmpty())
            throw Error(u"It lost data. "_s + log.loss());
        if (outcome.hasHung) {
            throw Error(
                u"%1 hung: it gave no sign of life for %2 s, and was ended. nnscope profile --timeout waits longer."_s
                    .arg(entrant.program(), QString::number(m_plan.patienceSeconds)));
        }
        if (outcome.end.hasFailed())
            throw Error(log.describeFailure(entrant.program(), outcome.end));
        for (const RecordingState& recording : outcome.recordings) {
            if (const Problem* loss = findProblem(recording.problems, Severity::Loss))
                throw Error(u"It lost data. "_s + loss->message);
        }
    }

    void noteFailure(Entrant& entrant, const QString& cause, const QString& recording, const QString& log)
    {
        ++entrant.failuresInARow;
        m_listener.message(u"%1: %2"_s.arg(entrant.title(), cause));
        m_folder.keepFailure(*entrant.configuration, cause, recording, log);
    }

    const SweepPlan& m_plan;
    const SweepListener& m_listener;
    std::stop_token m_stop;
    std::vector<Entrant> m_entrants;
    const Entrant* m_last = nullptr;
    std::minstd_rand m_random{std::random_device()()};
    SweepFolder m_folder;
    Device m_device;
    ToolFinder m_finder{m_device, m_folder.scratch() + u"/help"_s, m_listener.message};
    bool m_streams = true;
};

} // namespace

SweepResult runSweep(const SweepPlan& plan, const SweepListener& listener, const std::stop_token& stop)
{
    QMap<QString, ModelPtr> models;
    std::vector<Entrant> entrants;
    for (const Configuration& configuration : plan.configurations) {
        if (!models.contains(configuration.model))
            models.insert(configuration.model, readModelToRun(configuration.model, stop));
        entrants.push_back({&configuration, models[configuration.model]});
    }
    return Sweep(plan, listener, std::move(entrants), stop).run();
}

} // namespace nnscope
