// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope export`. Charts need a QApplication, which may be offscreen.
int runExport(const QStringList& arguments);

} // namespace nnscope
