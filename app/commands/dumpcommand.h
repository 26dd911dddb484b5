// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope dump`: every packet and message of a capture, or every span of another profile.
int runDump(const QStringList& arguments);

} // namespace nnscope
