// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/commands/command.h"
#include "app/commands/comparecommand.h"
#include "app/commands/dumpcommand.h"
#include "app/commands/exportcommand.h"
#include "app/commands/profilecommand.h"
#include "app/commands/recordcommand.h"
#include "app/commands/reportcommand.h"
#include "app/commands/summarycommand.h"
#include "app/commands/trendcommand.h"
#include "app/live/sshprompt.h"
#include "app/window/runwindow.h"
#include "views/common/startwidgets.h"

#include <QLoggingCategory>

#include <algorithm>
#include <csignal>
#include <vector>

using namespace Qt::StringLiterals;
using namespace nnscope;

namespace {

enum Needs { NoWidgets, HiddenWidgets, HiddenWidgetsForChart };

struct Subcommand {
    const char* name;
    const char* purpose;
    Needs needs;
    int (*run)(const QStringList& arguments);
};

const std::vector<Subcommand> subcommands{
    {"summary", "Where the time goes, and what to fix", NoWidgets, runSummary},
    {"profile", "Run a model on a device, or rank ways to run it", NoWidgets, runProfile},
    {"compare", "What changed between two runs or folders, or a ranking of more", HiddenWidgetsForChart, runCompare},
    {"trend", "The times over many runs, and each lasting change", HiddenWidgets, runTrend},
    {"export", "A chart or the data, to a file", HiddenWidgets, runExport},
    {"report", "One HTML page to share", HiddenWidgets, runReport},
    {"dump", "Every packet and message with its offset", NoWidgets, runDump},
    {"record", "Record an application without a window, or start and record it", NoWidgets, runRecord},
};

QString commandsHelp()
{
    QString text = u"Commands, each with its own --help:"_s;
    for (const Subcommand& subcommand : subcommands)
        text += QString::asprintf("\n  %-9s%s", subcommand.name, subcommand.purpose);
    return text;
}

int runSubcommand(const Subcommand& subcommand, int& argc, char** argv)
{
    // Qt would warn of the locale C and of an unset XDG_RUNTIME_DIR, which are usual in CI and harmless here.
    QLoggingCategory::setFilterRules(u"default.warning=false"_s);
    std::unique_ptr<QCoreApplication> application;
    const bool drawsChart =
        std::any_of(argv, argv + argc, [](std::string_view argument) { return argument.starts_with("--chart"); });
    if (subcommand.needs == HiddenWidgets || (subcommand.needs == HiddenWidgetsForChart && drawsChart)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qputenv("QT_QPA_PLATFORMTHEME", "");
        application = startWidgets(argc, argv);
    } else {
        application = std::make_unique<QCoreApplication>(argc, argv);
    }
    if (!qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR"))
        QLoggingCategory::setFilterRules({});
    QStringList arguments = QCoreApplication::arguments().sliced(1);
    arguments.first().prepend(u"nnscope "_s);
    return subcommand.run(arguments);
}

} // namespace

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName(u"nnscope"_s);
    QCoreApplication::setApplicationName(u"nnscope"_s);
    QCoreApplication::setApplicationVersion(QString::fromLatin1(NNSCOPE_VERSION));
    // A limit on file sizes then shows as a failed write.
    std::signal(SIGXFSZ, SIG_IGN);
    if (isSshPrompt())
        return runSshPrompt(argc, argv);
    const auto subcommand =
        std::ranges::find(subcommands, std::string_view(argc > 1 ? argv[1] : ""), &Subcommand::name);
    try {
        if (subcommand != subcommands.end())
            return runSubcommand(*subcommand, argc, argv);
        return runWindow(argc, argv, commandsHelp());
    } catch (const UsageError& error) {
        printMessage(error.message());
        printMessage(u"See nnscope %1--help."_s.arg(
            subcommand == subcommands.end() ? QString() : QString::fromLatin1(subcommand->name) + u' '));
        return ExitUsage;
    } catch (const Error& error) {
        printMessage(error.message());
    } catch (const std::bad_alloc&) {
        printMessage(u"There is not enough memory."_s);
    }
    return ExitFailed;
}
