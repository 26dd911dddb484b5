// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <stop_token>

/// Which files belong to which of several runs.
namespace nnscope {

/// Numbers count as numbers, so `run9` comes before `run10`.
QStringList inOrderOfNames(QStringList names);

/// The files of each run, in the order of the runs' names. A subfolder is one run, unless it holds several. A link to a
/// run, or its packed twin, is not another one.
/// `unused` gets a sentence for each file that can be part of none. Throws Error if the folder cannot be read.
QList<QStringList> runsInFolder(const QString& folder, QStringList& unused);

/// The same for files in the order given, among which a folder stands for its runs.
QList<QStringList> runsAmong(const QStringList& paths, QStringList& unused);

/// The files of a run that failed lie in a folder whose name ends so, with its cause in the file of that name.
inline const QString FailedRunSuffix = QStringLiteral(".failed");
inline const QString CauseFile = QStringLiteral("cause.txt");

/// Sentences on those in a folder of runs, ready to show.
QStringList failedRunsIn(const QString& folder);

struct RefusedFile {
    QString path;
    QString sentence; ///< Ready to show.
    bool isStray = false; ///< It is empty, or nothing that nnscope knows.
};

/// Reads and joins as many of the files as go together, and moves the others from `files` to `refused`. Null if none is
/// the record of a run.
TracePtr readWhatJoins(QStringList& files, std::vector<RefusedFile>& refused, const std::stop_token& stop);

/// Ready to show. The reason is a sentence, which may begin with the path.
QString notUsed(const QString& path, const QString& reason);

/// The path without the suffixes of a format and of packing.
QString stemOfRunFile(const QString& path);

/// Ready to show: the name of its first file, after that of its folder if the runs lie in several.
QString runTitle(const QStringList& files, bool withFolder);
bool areInSeveralFolders(const QList<QStringList>& runs);

} // namespace nnscope
