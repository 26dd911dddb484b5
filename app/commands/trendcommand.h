// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope trend`: the times over many runs, and what changed for good.
int runTrend(const QStringList& arguments);

} // namespace nnscope
