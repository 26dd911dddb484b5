// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/readers/inputfile.h"

/// The inputs about one run: any number, in any order. The kind of each is told from its content.
namespace nnscope {

/// Reads them to the end and joins them. `-` is standard input. Throws Error. If stopped, it returns what it has.
TracePtr readInputs(const QStringList& paths, const std::stop_token& stop = {}, const ProgressHandler& progress = {});

/// The same files with the one that leads first, or nothing unless they are of kinds that join. This and the next two
/// read only the files' beginnings, and nothing of a pipe.
QStringList asOneRun(const QStringList& paths);

/// Whether it is one file whose reader can follow it as it grows.
bool canFollow(const QStringList& paths);

/// A file of the same stem that can be joined to this one.
struct Neighbour {
    QString path;
    QString adds;
};
std::optional<Neighbour> neighbourOf(const QString& path);

/// Such as `run.bin + report`, given what to call the first.
QString inputTitle(const QString& first, const QStringList& paths);

} // namespace nnscope
