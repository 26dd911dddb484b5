// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chart.h"

class QCommandLineOption;
class QCommandLineParser;

/// The options of `nnscope export` that say what to draw and how. Wrong usage throws UsageError.
namespace nnscope {

/// Those that `compare` and `trend` have too.
QList<QCommandLineOption> pictureOptions();
ChartOptions readPictureOptions(const QCommandLineParser& parser);

/// `-o`. Throws UsageError.
QString outputOption(const QCommandLineParser& parser);
/// Throws UsageError if one of them is set, since it goes only with `partner`.
void refuseOptions(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, const QString& partner);
/// `--format`, or else the suffix of the output.
QString formatOption(const QCommandLineParser& parser, const QString& path, const QString& chart);

void addChartOptions(QCommandLineParser& parser);

/// Those of them that make no sense with `--data`.
QList<QCommandLineOption> chartOnlyOptions();

/// The position of the option's value among the choices; 0 if it is not given.
qsizetype choiceOption(const QCommandLineParser& parser, const QString& name, const QStringList& choices);

/// All that can be checked before the input is read.
ChartOptions appearanceOptions(const QCommandLineParser& parser);

/// `--range`, counted from the beginning of the trace.
std::optional<TimeRange> rangeOption(const QCommandLineParser& parser);

/// Looks up `--network`, `--inference` and `--layer`.
void applySubjectOptions(const QCommandLineParser& parser, const Statistics& statistics, ChartOptions& options);

} // namespace nnscope
