// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

namespace nnscope {

/// Whether ssh has started this process to ask the user something, for want of a terminal.
bool isSshPrompt();

/// Shows ssh's question, prints the answer, and returns the exit status. It makes its own QApplication.
int runSshPrompt(int& argc, char** argv);

} // namespace nnscope
