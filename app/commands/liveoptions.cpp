// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/liveoptions.h"

#include "app/commands/command.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QList<Source> namedSources(const QCommandLineParser& parser)
{
    QList<Source> sources;
    if (parser.isSet(u"listen"_s))
        sources << Source{};
    for (const auto& [option, kind] :
         {std::pair{u"ssh"_s, Source::Ssh}, std::pair{u"adb"_s, Source::Adb}, std::pair{u"tcp"_s, Source::Tcp}}) {
        for (const QString& address : parser.optionNames().contains(option) ? parser.values(option) : QStringList())
            sources << Source{kind, address};
    }
    return sources;
}

} // namespace

void addSourceOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {u"listen"_s, u"On this machine."_s},
        {u"ssh"_s, u"On a device, through ssh."_s, u"[USER@]HOST[:PORT]"_s},
        {u"adb"_s, u"On an Android device, through adb."_s, u"[SERIAL]"_s},
        {u"run-as"_s, u"With --adb: run the relay as this debuggable package, so that its application may connect."_s,
         u"PACKAGE"_s},
        {u"no-device-samples"_s, u"Do not sample the device's load, frequency, heat and memory."_s},
    });
}

void addLiveOptions(QCommandLineParser& parser)
{
    addSourceOptions(parser);
    parser.addOptions({
        {u"tcp"_s, u"Take plain streams on a TCP port, on loopback unless an address is given."_s, u"[ADDRESS:]PORT"_s},
        {u"all-users"_s, u"Also record other users' applications, and those that a command did not start itself."_s},
        {u"counters"_s,
         u"Arm NN's counters to sample: none (the default), all, or names or uids with commas between. Any can abort a busy application."_s,
         u"LIST"_s},
        {u"period"_s, u"Milliseconds between counter samples, 100 by default."_s, u"MS"_s},
        {u"limit"_s, u"Stop a recording at this size, 16384 MiB by default."_s, u"MIB"_s},
    });
}

QStringList withExplicitSerial(QStringList arguments)
{
    for (qsizetype i = 1; i < arguments.size() && arguments[i] != u"--"; ++i) {
        if (arguments[i] == u"--adb" && (i + 1 == arguments.size() || arguments[i + 1].startsWith(u'-')))
            arguments[i] += u'=';
    }
    return arguments;
}

bool namesLiveSource(const QCommandLineParser& parser)
{
    return !namedSources(parser).isEmpty();
}

LiveOptions deviceOptionsFrom(const QCommandLineParser& parser)
{
    const QList<Source> sources = namedSources(parser);
    if (sources.size() > 1)
        throw UsageError(u"Give only one of --listen, --ssh, --adb and --tcp."_s);

    LiveOptions options;
    options.source = sources.value(0);
    options.source.package = parser.value(u"run-as"_s);
    options.samplesDevice = !parser.isSet(u"no-device-samples"_s);
    try {
        options.source.check();
    } catch (const Error& error) {
        throw UsageError(error.message());
    }
    return options;
}

LiveOptions liveOptionsFrom(const QCommandLineParser& parser)
{
    LiveOptions options = deviceOptionsFrom(parser);
    options.source.allUsers = parser.isSet(u"all-users"_s);

    const QString counters = parser.value(u"counters"_s);
    options.counters.all = counters == u"all";
    if (!options.counters.all && counters != u"none") {
        for (const QString& counter : counters.split(u',', Qt::SkipEmptyParts))
            options.counters.chosen << counter.trimmed();
    }
    if (parser.isSet(u"period"_s))
        options.counters.periodMs =
            integerOption(parser, u"period"_s, CounterChoice::MinPeriodMs, CounterChoice::MaxPeriodMs);
    if (parser.isSet(u"limit"_s))
        options.target.limit = qint64(integerOption(parser, u"limit"_s, 1, 1 << 24)) << 20;
    return options;
}

} // namespace nnscope
