// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"
#include "model/formats/tool.h"

#include <deque>

namespace nnscope {

/// The table of readers. Rows may be added while nothing is being read.
std::deque<Format>& formats();

/// The table of tools. Unless a configuration says otherwise, the first that a device has is used.
const std::vector<Tool>& tools();

bool canBeProfiled(const QString& modelFormat);

/// The one that has this as a word of its own for a backend, or null.
const Tool* toolOwning(const QString& backend);

/// The names that a run gives to what a configuration calls so. None for an empty word.
QStringList backendsMeantBy(const QString& backend);

/// For a command that never connected: a sentence on the option that it lacks.
QString whyNoStream(const QString& commandLine);

/// For a file dialog.
QString formatFilter();

/// The runtime's own words, if these last lines of a log tell of a run that failed. What any program's crash prints
/// counts only if the log is known to be a runtime's.
QString failureIn(QString lines, bool isOfRuntime);

/// The rest of a sentence that begins with the name of a file that no reader knows.
QString describeUnknownFormat();

} // namespace nnscope
