// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/runwindow.h"

#include "app/commands/command.h"
#include "app/commands/liveoptions.h"
#include "app/live/livecontroller.h"
#include "app/window/mainwindow.h"
#include "app/window/settings.h"
#include "model/jobs/task.h"
#include "views/common/startwidgets.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {

int runWindow(int& argc, char** argv, const QString& commandsHelp)
{
    QCommandLineParser parser;
    parser.setApplicationDescription(
        u"Shows where an Arm NN network spends its time. Without a command it opens the window.\n\n"_s + commandsHelp);
    parser.addPositionalArgument(
        u"FILE"_s, u"Captures, reports, other profiles and models. The files of one run are joined."_s, u"[FILE...]"_s);
    parser.addOption({u"version"_s, u"Show the version."_s});
    addClockRateOption(parser);
    addLiveOptions(parser);

    // Parsed before there is an application, which would need a display even for --help.
    QStringList arguments{u"nnscope"_s};
    for (int argument = 1; argument < argc; ++argument)
        arguments << QString::fromLocal8Bit(argv[argument]);
    parseArguments(parser, withExplicitSerial(arguments));
    if (parser.isSet(u"version"_s)) {
        printResult(u"nnscope %1\n"_s.arg(QCoreApplication::applicationVersion()));
        return ExitDone;
    }
    const LiveOptions liveOptions = liveOptionsFrom(parser);
    const QStringList paths = parser.positionalArguments();
    if (const QString first = paths.value(0, u"."_s);
        !first.contains(u'.') && !first.contains(u'/') && !QFileInfo::exists(first))
        throw UsageError(u"'%1' is neither a command nor a file."_s.arg(first));
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        throw Error(
            u"There is no display to open the window on. The commands, such as 'nnscope summary FILE', need none."_s);

    const auto application = startWidgets(argc, argv);
    QApplication::setDesktopFileName(u"nnscope"_s);
    Theme::apply(settings::darkTheme() ? Theme::dark() : Theme::light());
    preparePoolForWindow();
    MainWindow window;
    window.showAsLastTime();
    window.openFiles(paths);
    window.live().setOptions(liveOptions);
    if (namesLiveSource(parser))
        window.live().connectTo(liveOptions.source);
    window.live().offerRecoveredRecordings();
    return QApplication::exec();
}

} // namespace nnscope
