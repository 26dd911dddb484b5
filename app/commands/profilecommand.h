// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

namespace nnscope {

/// `nnscope profile`: runs models with a device's own tool, and says where the time goes or which way is fastest.
int runProfile(const QStringList& arguments);

} // namespace nnscope
