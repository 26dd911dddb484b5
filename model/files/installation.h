// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// Where nnscope's own files are, alike in a build tree, an installation and the download.
namespace nnscope {

/// The folder that holds `bin` and `share`.
QString installationFolder();

/// The path of a file under share/nnscope.
QString installedFile(const QString& name);

/// What starts nnscope again. In the download that is not the running program, which is a loader.
QString installedProgram();

/// A program that came with nnscope, or else just the name, for the PATH.
QString helperProgram(const QString& name);

} // namespace nnscope
