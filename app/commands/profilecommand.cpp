// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/profilecommand.h"

#include "app/commands/command.h"
#include "app/commands/liveoptions.h"
#include "app/commands/summarycommand.h"
#include "model/analysis/compare/ranking.h"
#include "model/files/installation.h"
#include "model/live/sweep.h"
#include "model/report/rankingreport.h"
#include "model/text/format.h"

#include <QFileInfo>
#include <QSocketNotifier>

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void describeProfile(QCommandLineParser& parser)
{
    const SweepPlan usual;
    parser.setApplicationDescription(u"Runs a model with the device's own tool, and brings back its profile. With "
                                     u"several models or --vary, it ranks "
                                     u"up to %1."_s.arg(countOf(MostConfigurations, "configuration")));
    parser.addPositionalArgument(u"MODEL..."_s, u"The .tflite files."_s);
    parser.addOptions({
        {{u"o"_s, u"output"_s}, u"A new folder for the runs."_s, u"FOLDER"_s},
        {u"vary"_s, u"Try each value of tool, backend, threads, fp16 or fast-math. Repeat it for each name."_s,
         u"NAME=A,B"_s},
        {u"tool"_s, u"The tool to use, by its path on the device or its name."_s, u"PATH"_s},
        {u"runs"_s,
         u"Run each configuration N times. By default one runs once, and several %1 to %2 times, until their ranking "
         u"is decided."_s.arg(SweepPlan::FewestRuns)
             .arg(SweepPlan::MostRuns),
         u"N"_s},
        {u"inferences"_s, u"Inferences in each run, with its warm-up (default %1)."_s.arg(usual.inferences), u"N"_s},
        {u"timeout"_s, u"End a tool that gives no sign of life for so long (default %1)."_s.arg(usual.patienceSeconds),
         u"SECONDS"_s},
        {u"json"_s, u"Print JSON, as summary or compare does."_s},
        {u"open"_s, u"Open the result in the window."_s},
    });
    addSourceOptions(parser);
}

SweepPlan planFrom(const QCommandLineParser& parser)
{
    constexpr int Most = 1'000'000;
    if (parser.positionalArguments().isEmpty())
        throw UsageError(u"profile needs a model."_s);
    SweepPlan plan{.configurations = {}, .folder = parser.value(u"output"_s), .live = deviceOptionsFrom(parser)};
    if (plan.folder.isEmpty() || plan.folder == u"-")
        throw UsageError(u"Give a new folder for the runs with -o FOLDER."_s);
    try {
        plan.configurations = configurationsOf(parser.positionalArguments(), parser.values(u"vary"_s));
    } catch (const Error& error) {
        throw UsageError(error.message());
    }
    if (parser.values(u"tool"_s).size() + (plan.configurations.front().tool.isEmpty() ? 0 : 1) > 1)
        throw UsageError(u"Give one --tool, or several as --vary tool=A,B."_s);
    for (Configuration& configuration : plan.configurations)
        configuration.tool += parser.value(u"tool"_s);
    if (parser.isSet(u"runs"_s))
        plan.runs = integerOption(parser, u"runs"_s, 1, MostRunsAdvised);
    if (parser.isSet(u"inferences"_s))
        plan.inferences = integerOption(parser, u"inferences"_s, 2, Most);
    if (parser.isSet(u"timeout"_s))
        plan.patienceSeconds = integerOption(parser, u"timeout"_s, 1, Most);
    return plan;
}

SweepResult sweepUntilInterrupted(const SweepPlan& plan)
{
    std::stop_source stop;
    QSocketNotifier interruption(watchForInterruption(), QSocketNotifier::Read);
    QObject::connect(&interruption, &QSocketNotifier::activated, [&] {
        interruption.setEnabled(false);
        stop.request_stop();
    });
    // A closed terminal cancels too, unless nohup is in use. It may say so twice.
    if (std::signal(SIGHUP,
                    [](int) {
                        std::signal(SIGHUP, SIG_IGN);
                        std::raise(SIGTERM);
                    })
        == SIG_IGN)
        std::signal(SIGHUP, SIG_IGN);
    // A closed log must not keep it from tidying up.
    std::signal(SIGPIPE, SIG_IGN);
    return runSweep(plan, {{printMessage}}, stop.get_token());
}

ProfiledWith originFrom(const QCommandLineParser& parser)
{
    ProfiledWith origin{parser.positionalArguments(), parser.values(u"vary"_s)};
    for (const QString& option : {u"ssh"_s, u"adb"_s, u"run-as"_s, u"tool"_s, u"inferences"_s, u"timeout"_s}) {
        if (parser.isSet(option))
            origin.arguments << u"--"_s + option << parser.value(option);
    }
    if (parser.isSet(u"no-device-samples"_s))
        origin.arguments << u"--no-device-samples"_s;
    // --adb needs no serial.
    origin.arguments.removeAll(QString());
    return origin;
}

void printOutcome(const SweepPlan& plan, const QStringList& folders, const QCommandLineParser& parser)
{
    const bool asJson = parser.isSet(u"json"_s);
    const RankingPtr ranking = readRanking(folders, {}, {}, {}, runProgress());
    if (plan.configurations.size() > 1) {
        printWarnings(ranking->warnings);
        return asJson ? printJson(rankingJson(*ranking)) : printResult(reportText(rankingReport(*ranking)));
    }
    if (const RankedSide& only = ranking->sides.front(); !only.unmetWish.isEmpty())
        printMessage(u"warning: "_s + only.label());
    if (plan.configurations.front().mayChangeResults())
        printMessage(AccuracyNote);
    printSummary({folders.first()}, {.asJson = asJson, .origin = originFrom(parser)});
}

} // namespace

int runProfile(const QStringList& arguments)
{
    QCommandLineParser parser;
    describeProfile(parser);
    parseArguments(parser, withExplicitSerial(arguments));
    const SweepPlan plan = planFrom(parser);
    const SweepResult result = sweepUntilInterrupted(plan);
    if (result.hasRuns)
        printOutcome(plan, result.folders, parser);
    if (!result.failures.isEmpty())
        printMessage(countOf(result.failures.size(), "configuration") + u" failed, as told above."_s);
    if (!result.interruption.isEmpty())
        printMessage(result.interruption + (result.hasRuns ? u" The finished runs are kept."_s : QString()));
    const int status = result.failures.isEmpty() && result.interruption.isEmpty() ? ExitDone : ExitFailed;
    if (!result.hasRuns)
        return status;

    if (!parser.isSet(u"open"_s) || !result.interruption.isEmpty()) {
        printMessage(u"To see it in the window: nnscope "_s + quotedForShell(plan.folder));
        return status;
    }
    const QByteArray program = QFile::encodeName(installedProgram());
    execl(program.constData(), program.constData(),
          QFile::encodeName(QFileInfo(plan.folder).absoluteFilePath()).constData(), nullptr);
    throw Error(u"Cannot open the window: %1."_s.arg(qt_error_string(errno)));
}

} // namespace nnscope
