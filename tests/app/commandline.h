// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/support/fixtures.h"

namespace nnscope::test {

/// Runs nnscope with these words. `@NAME` is a file of the test data, `~SIDE` a noisyFolder(), and `>NAME` a file to
/// write in `folder`.
CommandResult runLine(const QString& line, const QString& folder = {});

} // namespace nnscope::test
