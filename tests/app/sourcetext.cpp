// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/sourcetext.h"

#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace nnscope::test {

QString inSource(const QString& path)
{
    return QString::fromUtf8(NNSCOPE_SOURCE_DIR "/") + path;
}

QString sourceText(const QString& path)
{
    return QString::fromUtf8(readFile(inSource(path)));
}

QStringList sourceFilesIn(const QString& folder)
{
    QStringList paths;
    for (QDirIterator files(inSource(folder), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        paths << files.next().sliced(inSource({}).size());
    return paths;
}

QStringList allCaptured(const QString& pattern, const QString& text)
{
    QStringList found;
    for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        found << match.captured(1);
    return found;
}

} // namespace nnscope::test
