// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/layer.h"

namespace nnscope {

/// For legends and charts, such as `Depthwise convolution`.
QString familyName(OperatorFamily family);

} // namespace nnscope
