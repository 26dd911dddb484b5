// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope report`.
int runReport(const QStringList& arguments);

} // namespace nnscope
