// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/installation.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace nnscope {

QString installationFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + u"/.."_s);
}

QString installedFile(const QString& name)
{
    return installationFolder() + u"/share/nnscope/"_s + name;
}

QString installedProgram()
{
    return installationFolder() + u"/bin/nnscope"_s;
}

QString helperProgram(const QString& name)
{
    const QString own = QDir(QCoreApplication::applicationDirPath()).filePath(name);
    return QFile::exists(own) ? own : name;
}

} // namespace nnscope
