// SPDX-License-Identifier: GPL-3.0-or-later
#include "report.h"

#include <algorithm>

namespace nnscope::report {

const Event* Profile::execute() const
{
    const auto found = std::find_if(inference.children.begin(), inference.children.end(), [](const Event& child) {
        return child.name == "Execute" || child.name == "layer_measurements";
    });
    return found == inference.children.end() ? nullptr : &*found;
}

} // namespace nnscope::report
