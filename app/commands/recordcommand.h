// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope record`: records runtimes to files without a window, until Ctrl-C, SIGTERM or the end of its command.
int runRecord(const QStringList& arguments);

} // namespace nnscope
