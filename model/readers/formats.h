// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/readers/reader.h"

#include <deque>

namespace nnscope {

/// The table of readers. Rows may be added while nothing is being read.
std::deque<Format>& formats();

/// For a file dialog.
QString formatFilter();

/// The rest of a sentence that begins with the name of a file that no reader knows.
QString describeUnknownFormat();

} // namespace nnscope
