// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope compare`: what changed between two runs.
int runCompare(const QStringList& arguments);

} // namespace nnscope
