// SPDX-License-Identifier: GPL-3.0-or-later
#include "report.h"

#include <algorithm>

namespace nnscope::report {

void checkLimit(std::size_t count, std::size_t limit, const char* things)
{
    if (count >= limit)
        throw ReportError("The report has more than " + std::to_string(limit) + ' ' + things + ", which is the limit.");
}

const Event* Profile::execute() const
{
    const auto found = std::ranges::find_if(inference.children, &Event::holdsWorkloads);
    return found == inference.children.end() ? nullptr : &*found;
}

} // namespace nnscope::report
