// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/exportoptions.h"

#include "app/commands/command.h"
#include "model/text/format.h"
#include "model/trace/limits.h"
#include "views/charts/chartsubject.h"
#include "views/export/chartwriter.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>
#include <csignal>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr QStringView SlideSizeName = u"16:9";

QSize sizeOption(const QString& text)
{
    if (text == SlideSizeName)
        return SlideSize;
    constexpr int MinSide = 200;
    constexpr int MaxSide = 100'000;
    static const QRegularExpression pattern(uR"(^(\d{1,6})[xX](\d{1,6})$)"_s);
    const QRegularExpressionMatch match = pattern.match(text);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::min(size.width(), size.height()) < MinSide || std::max(size.width(), size.height()) > MaxSide) {
        throw UsageError(u"--size takes a width and a height from %1 to %2, such as 1600x900, or 16:9, not '%3'."_s.arg(
            QString::number(MinSide), QString::number(MaxSide), text));
    }
    return size;
}

std::optional<Nanos> timeWithUnit(const QString& text)
{
    static const QRegularExpression pattern(uR"(^(\d*\.?\d+) ?(s|ms|us|µs|ns)$)"_s);
    static const QHash<QString, double> units{
        {u"s"_s, 1e9}, {u"ms"_s, 1e6}, {u"us"_s, 1e3}, {u"µs"_s, 1e3}, {u"ns"_s, 1}};
    if (text == u"0")
        return 0;
    const QRegularExpressionMatch match = pattern.match(text);
    const double time = match.captured(1).toDouble() * units.value(match.captured(2));
    if (!match.hasMatch() || !(time < static_cast<double>(limits::Instant)))
        return std::nullopt;
    return std::llround(time);
}

LayerId layerOption(const QString& name, const Trace& trace, Maybe<NetworkId> network)
{
    std::vector<LayerId> namesakes;
    std::vector<LayerId> labelled;
    for (const LayerId index : trace.layers.ids()) {
        const Layer& layer = trace.layers[index];
        if (network && layer.network != network)
            continue;
        if (layer.displayName == name)
            return index;
        if (layer.name == name)
            namesakes.push_back(index);
        if (layer.label == name)
            labelled.push_back(index);
    }
    if (namesakes.empty())
        namesakes = labelled;
    if (namesakes.empty())
        throw UsageError(u"There is no layer named '%1'. --data layers lists the names."_s.arg(name));
    if (namesakes.size() > 1) {
        throw UsageError(u"%1 are named '%2'. Give one of their display names, such as '%3'."_s.arg(
            countOf(std::ssize(namesakes), "layer"), name, trace.layers[namesakes.front()].displayName));
    }
    return namesakes.front();
}

Maybe<InferenceId> inferenceOption(const QCommandLineParser& parser, const Statistics& statistics, NetworkId network)
{
    if (network >= statistics.networks.size() || statistics.trace->networks[network].inferences.empty())
        throw Error(u"There is no inference to choose from."_s);
    const QString value = parser.value(u"inference"_s);
    if (value != u"slowest" && value != u"typical" && value != u"median") {
        const AppendList<InferenceId>& inferences = statistics.trace->networks[network].inferences;
        return inferences[integerOption(parser, u"inference"_s, 1, static_cast<int>(inferences.size())) - 1];
    }
    const NetworkStatistics& figures = statistics.networks[network];
    const Maybe<InferenceId> inference = value == u"slowest" ? figures.slowestInference
        : value == u"typical"                                ? figures.nearestInference
                                                             : figures.medianInference;
    if (!inference)
        throw Error(
            u"There is no %1 inference. The figures cover %2."_s.arg(value, statistics.describeCoverage(network)));
    return inference;
}

} // namespace

QList<QCommandLineOption> pictureOptions()
{
    return {
        {u"format"_s, u"png, svg, pdf, or for the graph dot (default: as the name of the output ends)."_s, u"FORMAT"_s},
        {u"size"_s, u"The picture's size, such as 1600x900, or 16:9 for a slide (default: what the chart needs)."_s,
         u"WxH"_s},
        {u"scale"_s, u"Pixels of a PNG for each unit of the size (default: 1, or 2 for 16:9)."_s, u"FACTOR"_s},
        {u"theme"_s, u"light (default) or dark."_s, u"THEME"_s},
        {u"title"_s, u"The chart's title (default: what its figures say)."_s, u"TEXT"_s},
    };
}

QString formatOption(const QCommandLineParser& parser, const QString& path, const QString& chart)
{
    QStringList formats{u"png"_s, u"svg"_s, u"pdf"_s};
    if (chart == u"graph"_s)
        formats << u"dot"_s;
    if (parser.isSet(u"format"_s))
        return formats.at(choiceOption(parser, u"format"_s, formats));
    QString suffix = QFileInfo(path).suffix().toLower();
    if (!formats.contains(suffix))
        throw UsageError(u"End the name of a chart's file in .png, .svg or .pdf, or give --format."_s);
    return suffix;
}

QString outputOption(const QCommandLineParser& parser)
{
    QString path = parser.value(u"output"_s);
    if (path.isEmpty())
        throw UsageError(u"Name the file to write with -o, or give -o - for standard output."_s);
    // A reader that has gone then shows as a failed write.
    std::signal(SIGPIPE, SIG_IGN);
    return path;
}

void refuseOptions(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, const QString& partner)
{
    for (const QCommandLineOption& option : options) {
        if (parser.isSet(option))
            throw UsageError(u"--%1 goes with %2."_s.arg(option.names().constLast(), partner));
    }
}

QList<QCommandLineOption> chartOnlyOptions()
{
    return pictureOptions()
        + QList<QCommandLineOption>{
            {u"color"_s, u"Colour layers by time (default), backend or kind."_s, u"MODE"_s},
            {u"arrangement"_s, u"The timeline's rows: by thread (default) or layer."_s, u"ROWS"_s},
            {u"detail"_s, u"The graph's level: network, block, layer (default) or workload."_s, u"LEVEL"_s},
            {u"top"_s, u"How many bars or rows the chart has."_s, u"N"_s},
            {u"network"_s, u"The network, counted from 1."_s, u"N"_s},
            {u"inference"_s, u"The inference of that network, counted from 1, or slowest, typical or median."_s,
             u"N"_s},
            {u"layer"_s, u"The layer of a histogram (default: the costliest), or one to mark."_s, u"NAME"_s},
        };
}

void addChartOptions(QCommandLineParser& parser)
{
    parser.addOptions(chartOnlyOptions());
    parser.addOption({u"range"_s, u"Only this time from the beginning, such as 20ms:1.5s."_s, u"FROM:TO"_s});
}

qsizetype choiceOption(const QCommandLineParser& parser, const QString& name, const QStringList& choices)
{
    const qsizetype position = parser.isSet(name) ? choices.indexOf(parser.value(name)) : 0;
    if (position < 0)
        throw UsageError(u"--%1 takes one of %2, not '%3'."_s.arg(name, choices.join(u", "), parser.value(name)));
    return position;
}

ChartOptions readPictureOptions(const QCommandLineParser& parser)
{
    ChartOptions options;
    if (parser.isSet(u"size"_s))
        options.size = sizeOption(parser.value(u"size"_s));
    if (parser.value(u"size"_s) == SlideSizeName)
        options.scale = SlideScale;
    if (parser.isSet(u"title"_s))
        options.title = parser.value(u"title"_s);
    if (parser.isSet(u"scale"_s))
        options.scale = numberOption(parser, u"scale"_s, 0.1, 16);
    options.dark = choiceOption(parser, u"theme"_s, {u"light"_s, u"dark"_s}) == 1;
    return options;
}

ChartOptions appearanceOptions(const QCommandLineParser& parser)
{
    ChartOptions options = readPictureOptions(parser);
    options.colorMode = static_cast<ColorMode>(choiceOption(parser, u"color"_s, {u"time"_s, u"backend"_s, u"kind"_s}));
    if (choiceOption(parser, u"arrangement"_s, {u"thread"_s, u"layer"_s}) == 1)
        options.arrangement = Arrangement::ByLayer;
    constexpr GraphLevel Levels[]{GraphLevel::Network, GraphLevel::Block, GraphLevel::Layer, GraphLevel::Workload};
    if (parser.isSet(u"detail"_s))
        options.level =
            Levels[choiceOption(parser, u"detail"_s, {u"network"_s, u"block"_s, u"layer"_s, u"workload"_s})];
    if (parser.isSet(u"top"_s))
        options.top = integerOption(parser, u"top"_s, 1, MaxTop);
    return options;
}

std::optional<TimeRange> rangeOption(const QCommandLineParser& parser)
{
    if (!parser.isSet(u"range"_s))
        return std::nullopt;
    const QString text = parser.value(u"range"_s);
    const auto begin = timeWithUnit(text.section(u':', 0, 0));
    const auto end = timeWithUnit(text.section(u':', 1));
    if (!begin || !end || *begin >= *end) {
        throw UsageError(
            u"--range takes a start and a later end in s, ms, us or ns, such as 20ms:1.5s, not '%1'."_s.arg(text));
    }
    return TimeRange{*begin, *end};
}

void applySubjectOptions(const QCommandLineParser& parser, const Statistics& statistics, ChartOptions& options)
{
    const Trace& trace = *statistics.trace;
    if (parser.isSet(u"network"_s)) {
        if (trace.networks.empty())
            throw Error(u"There is no network to choose from."_s);
        options.network =
            NetworkId(integerOption(parser, u"network"_s, 1, static_cast<int>(trace.networks.size())) - 1);
    }
    if (parser.isSet(u"layer"_s))
        options.layer = layerOption(parser.value(u"layer"_s), trace, options.network);
    if (parser.isSet(u"inference"_s))
        options.inference = inferenceOption(parser, statistics, networkToChart(statistics, options));
}

} // namespace nnscope
