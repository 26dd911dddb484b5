// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope summary`: where the time goes.
int runSummary(const QStringList& arguments);

} // namespace nnscope
