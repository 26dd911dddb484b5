// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

int runDump(const QStringList& arguments);

} // namespace nnscope
