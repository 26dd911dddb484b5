// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/recordcommand.h"

#include "app/commands/command.h"
#include "app/commands/liveoptions.h"
#include "app/commands/recordrun.h"
#include "model/formats/companion/companionfile.h"

#include <QFileInfo>

#include <csignal>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Fails now rather than when the first application comes, and leaves no trace.
void checkRecordingTarget(const RecordingTarget& target)
{
    QFile file(target.file);
    const bool existed = file.exists();
    if (existed && !target.overwrite)
        throw Error(u"%1 exists. Give --force to overwrite it."_s.arg(target.file));
    if (const QString reason = target.overwrite ? QString() : companion::whyKept(target.file); !reason.isEmpty())
        throw Error(u"%1 %2. Choose another name, or give --force to overwrite it."_s.arg(
            companion::pathFor(target.file), reason));
    if (!file.open(existed ? QIODevice::Append : QIODevice::NewOnly))
        throw Error(u"Cannot record to %1: %2."_s.arg(target.file, file.errorString()));
    if (!existed)
        file.remove();
}

/// What follows `--`. Qt's arguments are text, and lack those that it takes for its own.
QByteArrayList wordsOfCommand()
{
    QFile file(u"/proc/self/cmdline"_s);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(u"Cannot read %1: %2."_s.arg(file.fileName(), file.errorString()));
    const QByteArrayList words = file.readAll().chopped(1).split('\0');
    return words.mid(words.indexOf("--") + 1);
}

} // namespace

int runRecord(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Records Arm NN applications without a window, until Ctrl-C or SIGTERM. With a command, it starts that on the source, and ends with it."_s);
    parser.addPositionalArgument(
        u"COMMAND"_s, u"The application and its arguments. Its output is kept beside FILE, in a .log file."_s,
        u"[-- COMMAND...]"_s);
    parser.addOptions({
        {{u"o"_s, u"output"_s},
         u"Record the first runtime to FILE, and further ones to FILE-2 and so on."_s,
         u"FILE"_s},
        {u"once"_s,
         u"Keep the first application that runs an inference in FILE. Without a command, end when it does."_s},
        {u"force"_s, u"Overwrite existing files."_s},
        {u"resume"_s,
         u"Switch streaming on again where an earlier stop switched it off. The runtime then sends its networks anew "
         u"in one burst, which can fail an inference."_s},
    });
    addLiveOptions(parser);
    const qsizetype dashes = arguments.indexOf(u"--");
    parseArguments(parser, withExplicitSerial(arguments.mid(0, dashes)));
    if (!parser.positionalArguments().isEmpty())
        throw UsageError(u"“%1” is not an option. The file to record to comes after -o, and a command after --."_s.arg(
            parser.positionalArguments().constFirst()));

    LiveOptions options = liveOptionsFrom(parser);
    options.resumes = parser.isSet(u"resume"_s);
    options.target.file = parser.value(u"output"_s);
    options.target.overwrite = parser.isSet(u"force"_s);
    if (options.target.file.isEmpty() || options.target.file == u"-")
        throw UsageError(u"Give the file to record to with -o FILE."_s);
    const DeviceCommand command{dashes < 0 ? QByteArrayList() : wordsOfCommand()};
    options.runsCommands = dashes >= 0;
    if (options.runsCommands && command.words.value(0).isEmpty())
        throw UsageError(u"Give the command after --."_s);
    if (options.runsCommands && options.source.kind == Source::Tcp)
        throw UsageError(u"A command cannot be started through --tcp. Use --ssh or --adb."_s);
    checkRecordingTarget(options.target);
    if (const QString log = CommandLog::pathBeside(options.target.file);
        options.runsCommands && !options.target.overwrite && QFileInfo::exists(log))
        throw Error(u"%1 exists, and the command's output would go there. Give --force to overwrite it."_s.arg(log));
    printWarnings({options.source.warning(), options.counters.warning()});
    if (parser.isSet(u"period"_s) && !parser.isSet(u"counters"_s))
        printMessage(u"warning: --period is for counters, and none are sampled without --counters."_s);

    // A closed log must not end the recording.
    std::signal(SIGPIPE, SIG_IGN);
    return RecordRun(options, parser.isSet(u"once"_s), command).exec();
}

} // namespace nnscope
