// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

namespace nnscope::executorch {

Format dumpFormat();
Format programFormat();
Format recordFormat();

} // namespace nnscope::executorch
