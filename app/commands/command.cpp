// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/command.h"

#include "model/analysis/compare/ranking.h"
#include "model/formats/clockrate.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"

#include <QFileInfo>
#include <QJsonDocument>

#include <csignal>

#include <sys/eventfd.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

using namespace Qt::StringLiterals;

namespace nnscope {

void parseArguments(QCommandLineParser& parser, const QStringList& arguments)
{
    const QCommandLineOption help({u"h"_s, u"help"_s}, u"Show this help."_s);
    parser.addOption(help);
    if (!parser.parse(arguments))
        throw UsageError(parser.errorText());
    try {
        if (parser.optionNames().contains(u"clock-rate"))
            giveClockRate(parseClockRate(parser.value(u"clock-rate"_s)));
    } catch (const Error& error) {
        throw UsageError(error.message());
    }
    if (!parser.isSet(help))
        return;
    // Qt's first line knows nothing of the subcommand.
    const QString text = parser.helpText();
    printResult(u"Usage: "_s + arguments.first() + text.sliced(text.indexOf(u" [options]")));
    std::exit(ExitDone);
}

double numberOption(const QCommandLineParser& parser, const QString& name, double min, double max)
{
    bool isNumber = false;
    const double value = parser.value(name).toDouble(&isNumber);
    if (!isNumber || !(value >= min && value <= max)) {
        throw UsageError(u"--%1 takes a number from %2 to %3, not '%4'."_s.arg(
            name, QString::number(min, 'g', 12), QString::number(max, 'g', 12), parser.value(name)));
    }
    return value;
}

int integerOption(const QCommandLineParser& parser, const QString& name, int min, int max)
{
    const double value = numberOption(parser, name, min, max);
    if (value != std::floor(value))
        throw UsageError(u"--%1 takes a whole number, not '%2'."_s.arg(name, parser.value(name)));
    return static_cast<int>(value);
}

void checkStandardInput(const QStringList& paths)
{
    if (paths.count(u"-"_s) > 1)
        throw UsageError(u"Only one input can come from standard input."_s);
}

void addWarmUpOption(QCommandLineParser& parser)
{
    parser.addOption({u"warm-up"_s,
                      u"Leave out the first N inferences of each network (default: 1 where there are at least 2)."_s,
                      u"N"_s});
}

void addClockRateOption(QCommandLineParser& parser)
{
    parser.addOption(
        {u"clock-rate"_s, u"Read the times of an ETDump as cycles at this rate, such as 400MHz."_s, u"RATE"_s});
}

Coverage coverageOption(const QCommandLineParser& parser)
{
    if (!parser.isSet(u"warm-up"_s))
        return {};
    return {.warmUp = integerOption(parser, u"warm-up"_s, 0, 1'000'000'000)};
}

TracePtr readTrace(const QStringList& paths, Purpose purpose)
{
    if (paths.isEmpty())
        throw UsageError(u"Give the files of one run, such as a capture, a report, or both."_s);
    checkStandardInput(paths);
    if (paths.first() != u"-" && QFileInfo(paths.first()).isDir()) {
        if (!sidesToRank(paths).isEmpty())
            throw Error(
                u"%1 holds several configurations. Name one of its folders, or rank them with nnscope compare."_s.arg(
                    paths.first()));
        const std::vector<Run> all = readSideOfCommand(paths, {}).runs;
        const RunSetPtr runs = RunSet::of(alikeAmong(all).front(), {});
        if (const auto others = std::ssize(all) - std::ssize(runs->runs()); others > 0)
            printMessage(
                u"This is %1. The folder also has %2 unlike it."_s.arg(runs->describeMiddle(), countOf(others, "run")));
        else if (all.size() > 1)
            printMessage(u"This is %1."_s.arg(runs->describeMiddle()));
        return runs->trace();
    }
    ProgressHandler progress;
    if (isatty(STDERR_FILENO) != 0)
        progress = [](double done) { std::fprintf(stderr, done < 1 ? "Reading %3.0f%%\r" : "\x1b[K", done * 100); };
    TracePtr trace = readInputs(paths, {}, progress, purpose);
    if (progress)
        progress(1);
    printProblems(*trace);
    if (givenClockRate() > 0 && !trace->run.clockRate)
        printMessage(u"warning: --clock-rate does not apply to %1, whose unit is known."_s.arg(titleOfInputs(paths)));
    return trace;
}

Side readSideOfCommand(const QStringList& paths, const Coverage& coverage)
{
    if (paths.value(0) == u"-" || !QFileInfo(paths.value(0)).isDir())
        return measuredWith({readTrace(paths), titleOfInputs(paths), {}, paths}, coverage);
    if (paths.size() > 1)
        throw UsageError(
            u"%1 is a folder of runs, so %2 cannot be joined to it. Put each run's files into the folder."_s.arg(
                paths[0], paths[1]));
    Side side = readSide(paths.first(), coverage, {}, runProgress());
    printWarnings(side.notes.problems + side.notes.unused);
    return side;
}

PairingPtr pairSidesOfCommand(const Side& before, const Side& after, const Coverage& coverage, const ModelPtr& model)
{
    PairingPtr sides = pairSides(before, after, coverage, model, {}, runProgress());
    printWarnings(sides->warnings + QStringList(sides->modelRefusal));
    return sides;
}

RunProgress runProgress()
{
    if (isatty(STDERR_FILENO) == 0)
        return {};
    return [](qsizetype done, qsizetype total) {
        std::fprintf(stderr, done < total ? "\x1b[KReading run %lld of %lld\r" : "\x1b[K", done + 1, total);
    };
}

void printProblems(const Trace& trace)
{
    for (const Problem& problem : trace.problems)
        printMessage(u"warning: "_s + problem.message
                     + (problem.offset ? u" (first at byte %1)"_s.arg(*problem.offset) : QString()));
}

void printWarnings(const QStringList& warnings)
{
    for (const QString& warning : warnings) {
        if (!warning.isEmpty())
            printMessage(u"warning: "_s + warning);
    }
}

int watchForInterruption()
{
    static const int interruption = eventfd(0, EFD_CLOEXEC);
    struct sigaction action { };
    action.sa_handler = [](int) { eventfd_write(interruption, 1); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return interruption;
}

void printResult(const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    const auto size = static_cast<std::size_t>(bytes.size());
    if (std::fwrite(bytes.constData(), 1, size, stdout) != size || std::fflush(stdout) != 0)
        throw Error(u"Cannot write to standard output: %1."_s.arg(qt_error_string(errno)));
}

void printJson(const QJsonObject& json)
{
    printResult(QString::fromUtf8(QJsonDocument(json).toJson()));
}

void printMessage(const QString& message)
{
    std::fprintf(stderr, "nnscope: %s\n", qUtf8Printable(printable(message)));
}

} // namespace nnscope
