// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/noisyruns.h"

#include "tests/support/fixtures.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

using namespace Qt::StringLiterals;

namespace nnscope::test {

QString noisyFolder(const char* side)
{
    static const QTemporaryDir folder;
    static const bool isUnpacked =
        std::ranges::all_of(std::array{"noisy-runs.tar.xz", "gate-folders.tar.xz"}, [](const char* archive) {
            return QProcess::execute(u"tar"_s, {u"-C"_s, folder.path(), u"-xf"_s, dataPath(archive)}) == 0;
        });
    if (!isUnpacked)
        qFatal("The noisy runs cannot be unpacked");
    return folder.filePath(QString::fromLatin1(side));
}

QStringList noisyRuns(const char* side, int first, int last)
{
    QStringList paths;
    for (int run = first; run <= last; ++run)
        paths << noisyFolder(side) + QString::asprintf("/%02d.bin", run);
    return paths;
}

QString folderOfRuns(const QString& folder, const QStringList& files)
{
    QDir().mkpath(folder);
    for (int number = 0; const QString& file : files)
        writeFile(folder + u"/%1.bin"_s.arg(++number), readFile(file));
    return folder;
}

} // namespace nnscope::test
