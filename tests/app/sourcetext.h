// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

/// For the suites that hold the project's own files to its rules. Paths are from its root.
namespace nnscope::test {

QString inSource(const QString& path);
QString sourceText(const QString& path);

/// Every file under the folder.
QStringList sourceFilesIn(const QString& folder);

/// The first group of every match. `^` and `$` stand for the ends of a line.
QStringList allCaptured(const QString& pattern, const QString& text);

} // namespace nnscope::test
