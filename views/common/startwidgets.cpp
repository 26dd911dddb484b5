// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/common/startwidgets.h"

#include "model/files/installation.h"

#include <QFile>
#include <QFontDatabase>

namespace nnscope {
namespace {

// Only for as long as a library reads it, so that no program that nnscope starts inherits it.
void withDefaultVariable(const char* name, const QByteArray& value, const std::function<void()>& read)
{
    if (qEnvironmentVariableIsSet(name))
        return read();
    qputenv(name, value);
    read();
    qunsetenv(name);
}

} // namespace

std::unique_ptr<QApplication> startWidgets(int& argc, char** argv)
{
    std::unique_ptr<QApplication> application;
    // Under Wayland, Qt crashes if xkbcommon finds none of its folders. Any will do: the keymap is the compositor's.
    withDefaultVariable("XKB_CONFIG_EXTRA_PATH", "/etc",
                        [&] { application = std::make_unique<QApplication>(argc, argv); });
    if (const QString fonts = installedFile(QStringLiteral("fonts/fonts.conf")); QFile::exists(fonts))
        withDefaultVariable("FONTCONFIG_FILE", QFile::encodeName(fonts), [] { QFontDatabase::families(); });
    return application;
}

} // namespace nnscope
