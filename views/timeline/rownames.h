// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinerows.h"

namespace nnscope {

/// What the row holds, in a few words.
QString rowName(const TimelineRows& rows, const Row& row);

/// Plain text for the tooltip of its name.
QString describeRow(const Statistics& statistics, const TimelineRows& rows, const Row& row);

} // namespace nnscope
