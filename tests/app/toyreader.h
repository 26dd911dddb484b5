// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope::test {

/// The smallest whole reader, of a runtime that the product knows nothing about. Times are in microseconds:
///
///     toy profile
///     runs COUNT TOTAL            Or a line `run LENGTH` for each, or neither.
///     layer NAME BACKEND TOTAL    Each feeds the next. TOTAL may be left out.
Format toyFormat();

} // namespace nnscope::test
