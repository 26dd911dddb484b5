// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QIcon>

namespace nnscope {

/// One of the Bootstrap Icons that views/CMakeLists.txt lists, in the colour of the theme's text.
QIcon icon(const char* name);

/// QIcon's own constructor needs a plugin for SVG, which Debian 13 does not install with the library.
QIcon iconFromSvg(const QString& path);

} // namespace nnscope
