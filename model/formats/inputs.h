// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/formats/inputfile.h"

/// The inputs about one run: any number, in any order. The kind of each is told from its content.
namespace nnscope {

/// Reads them to the end and joins them. `-` is standard input. Throws Error. If stopped, it returns what it has.
TracePtr readInputs(const QStringList& paths, const std::stop_token& stop = {}, const ProgressHandler& progress = {},
                    Purpose purpose = Purpose::Everything);

/// Nothing for an archive, or for a file that cannot be used. This and the next two read only the files' beginnings,
/// and nothing of a pipe.
std::optional<Format::Rank> rankOfFile(const QString& path);

/// The same files with the one that leads first, or nothing unless they are of kinds that join.
QStringList asOneRun(const QStringList& paths);

/// Whether the first is a file whose reader can follow it as it grows, and any others only describe it.
bool canFollow(const QStringList& paths);

/// Such as `run.bin + report`, given what to call the first.
QString inputTitle(const QString& first, const QStringList& paths);
/// The same, with the name of the first file or folder.
QString titleOfInputs(const QStringList& paths);

} // namespace nnscope
