// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/inspector/factsheet.h"

namespace nnscope::test {

/// The folded ones too.
inline std::vector<FactSection> allSectionsOf(const FactSheet& sheet)
{
    std::vector<FactSection> all = sheet.sections;
    for (const Fold& fold : sheet.folds)
        all.insert(all.end(), fold.sections.begin(), fold.sections.end());
    return all;
}

} // namespace nnscope::test
