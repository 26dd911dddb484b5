// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope record`: records runtimes to files without a window, until Ctrl-C or SIGTERM.
int runRecord(const QStringList& arguments);

} // namespace nnscope
