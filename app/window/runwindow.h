// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace nnscope {

/// What `nnscope` does without a subcommand. `commandsHelp` lists those, for `--help`. Throws Error and UsageError.
int runWindow(int& argc, char** argv, const QString& commandsHelp);

} // namespace nnscope
