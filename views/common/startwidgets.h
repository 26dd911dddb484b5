// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QApplication>

#include <memory>

namespace nnscope {

/// Makes the application, also on a system that has no fonts or keyboard data but those of the download.
std::unique_ptr<QApplication> startWidgets(int& argc, char** argv);

} // namespace nnscope
