// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QIcon>

namespace nnscope {

/// One of the Bootstrap Icons that views/CMakeLists.txt lists, in the colour of the theme's text.
QIcon icon(const char* name);

} // namespace nnscope
