// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/dumpcommand.h"

#include "app/commands/command.h"
#include "model/formats/inputfile.h"
#include "model/formats/problems.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void dumpSpans(const Trace& trace)
{
    trace.require(Content::Timeline);
    const auto print = [&](const QString& kind, TimeRange span, const QString& name) {
        printResult(u"%1 start=%2 duration=%3 %4\n"_s.arg(kind, QString::number(span.begin - trace.extent.begin),
                                                          QString::number(span.length()), name));
    };
    for (const InferenceId id : trace.inferences.ids())
        print(u"inference"_s, trace.inferences[id].span(), QString::number(trace.inferences[id].number + 1));
    for (const Execution& execution : trace.executions)
        print(u"execution"_s, execution.span(), trace.workloadName(execution.workload));
    for (const Activity& activity : trace.activities)
        print(activity.kind == Activity::KernelRun ? u"kernel"_s : u"event"_s, activity.span(),
              trace.names[activity.name]);
}

} // namespace

int runDump(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Prints every packet and message of a capture with its byte offset, one a line. For another profile, prints every span."_s);
    parser.addPositionalArgument(u"FILE"_s, u"A capture or another profile; - for standard input."_s);
    addClockRateOption(parser);
    parseArguments(parser, arguments);
    if (parser.positionalArguments().size() != 1)
        throw UsageError(u"Give one file."_s);

    InputFile file(parser.positionalArguments().first());
    if (file.isArchive())
        throw Error(file.name() + u" is an archive. Unpack it, and give one of its files."_s);
    const Format* format = file.certainFormat();
    const bool hasRecords = format && format->openDump;
    const TracePtr trace = hasRecords ? file.readWith(format->openDump(printResult)) : file.readWhole().front();
    if (!file.truncation().isEmpty())
        printMessage(u"warning: "_s + Problem(problem::FramingLost, 1, {file.truncation()}).message);
    printProblems(*trace);
    if (!hasRecords)
        dumpSpans(*trace);
    return ExitDone;
}

} // namespace nnscope
