// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/pairing.h"
#include "model/base/error.h"

#include <QCommandLineParser>
#include <QJsonObject>

/// What the subcommands share. Each is a function that takes its arguments, the program's name first, and returns the
/// exit status. main() turns Error into status 1 and UsageError into status 2.
namespace nnscope {

enum ExitStatus { ExitDone = 0, ExitFailed = 1, ExitUsage = 2, ExitSlower = 3 };

class UsageError : public Error {
public:
    using Error::Error;
};

/// Adds `--help` and parses. Prints the help and exits if it is asked for; throws UsageError.
void parseArguments(QCommandLineParser& parser, const QStringList& arguments);

/// The value of an option that was given. Throws UsageError unless it is a number within the bounds.
double numberOption(const QCommandLineParser& parser, const QString& name, double min, double max);
int integerOption(const QCommandLineParser& parser, const QString& name, int min, int max);

/// Throws UsageError if more than one of them is `-`.
void checkStandardInput(const QStringList& paths);

/// `--warm-up N`.
void addWarmUpOption(QCommandLineParser& parser);
Coverage coverageOption(const QCommandLineParser& parser);

/// `--clock-rate RATE`, which parseArguments() puts into effect.
void addClockRateOption(QCommandLineParser& parser);

/// Reads `FILE...`, with progress if standard error is a terminal, and prints the problems. A folder stands for its
/// middle run.
TracePtr readTrace(const QStringList& paths, Purpose purpose = Purpose::Everything);

/// As readTrace(), but the only path may be a folder of runs. It prints what in that is not used.
Side readSideOfCommand(const QStringList& paths, const Coverage& coverage);

/// As pairSides(), and prints the warnings.
PairingPtr pairSidesOfCommand(const Side& before, const Side& after, const Coverage& coverage,
                              const ModelPtr& model = {});

/// Counts the runs on standard error, if that is a terminal.
RunProgress runProgress();

/// As warnings, to standard error.
void printProblems(const Trace& trace);
/// It passes over empty ones.
void printWarnings(const QStringList& warnings);

/// A descriptor that becomes readable at the first Ctrl-C or SIGTERM. A second one ends the program at once.
int watchForInterruption();

/// Writes to standard output. Throws Error if that fails. Names in it must have gone through printable().
void printResult(const QString& text);
void printJson(const QJsonObject& json);

/// Writes a line to standard error, after `nnscope: `, with control characters spelled out.
void printMessage(const QString& message);

} // namespace nnscope
