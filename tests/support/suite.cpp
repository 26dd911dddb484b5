// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/suite.h"

#include "views/common/theme.h"

#include <QApplication>
#include <QTemporaryDir>

#include <map>

namespace nnscope::test {
namespace {

std::map<QString, std::function<QObject*()>>& suites()
{
    static std::map<QString, std::function<QObject*()>> byName;
    return byName;
}

} // namespace

bool registerSuite(const char* className, std::function<QObject*()> create)
{
    return suites().emplace(QString::fromLatin1(className).toLower().mid(4), std::move(create)).second;
}

} // namespace nnscope::test

int main(int argc, char** argv)
{
    // No test sees a display, or the settings and recordings of whoever runs it.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_FONT_DPI", "96");

    const QApplication application(argc, argv);
    QApplication::setOrganizationName(QStringLiteral("nnscope"));
    QApplication::setApplicationName(QStringLiteral("nnscope"));
    nnscope::Theme::apply(nnscope::Theme::light());

    QStringList arguments = QApplication::arguments();
    const auto& suites = nnscope::test::suites();
    const auto suite = suites.find(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (suite == suites.end()) {
        for (const auto& [name, create] : suites)
            qWarning("Name a suite: %s", qPrintable(name));
        return 2;
    }
    const std::unique_ptr<QObject> tests(suite->second());
    return QTest::qExec(tests.get(), arguments);
}
