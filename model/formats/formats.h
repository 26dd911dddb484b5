// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

#include <deque>

namespace nnscope {

/// The table of readers. Rows may be added while nothing is being read.
std::deque<Format>& formats();

/// For a file dialog.
QString formatFilter();

/// The runtime's own words, if these last lines of a log tell of a run that failed. What any program's crash prints
/// counts only if the log is known to be a runtime's.
QString failureIn(QString lines, bool isOfRuntime);

/// The rest of a sentence that begins with the name of a file that no reader knows.
QString describeUnknownFormat();

} // namespace nnscope
