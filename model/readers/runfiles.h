// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <stop_token>

/// Which files belong to which of several runs.
namespace nnscope {

/// Numbers count as numbers, so `run9` comes before `run10`.
QStringList inOrderOfNames(QStringList names);

/// The files of each run, in the order of the runs' names. A subfolder is one run.
/// `unused` gets a sentence for each file that can be part of none. Throws Error if the folder cannot be read.
QList<QStringList> runsInFolder(const QString& folder, QStringList& unused);

/// The same for files in the order given, among which a folder stands for its runs.
QList<QStringList> runsAmong(const QStringList& paths, QStringList& unused);

/// Reads and joins as many of the files as go together, and takes the others out of `files`, each with a sentence in
/// `unused`. Null if none is the record of a run.
TracePtr readWhatJoins(QStringList& files, QStringList& unused, const std::stop_token& stop);

/// Sentences, ready to show, that begin with the run's first file.
QStringList problemsOfRun(const QStringList& files, const Trace& trace);
QString lacksInference(const QStringList& files);

/// Ready to show: the name of its first file, after that of its folder if the runs lie in several.
QString runTitle(const QStringList& files, bool withFolder);
bool areInSeveralFolders(const QList<QStringList>& runs);

} // namespace nnscope
