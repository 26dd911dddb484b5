// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/limits.h"

#include "model/base/error.h"
#include "model/text/format.h"

namespace nnscope::limits {

void refuse(std::size_t limit, const char* things)
{
    throw LimitError(QStringLiteral("The input has more than %1 %2, which is the limit.")
                         .arg(formatCount(static_cast<std::int64_t>(limit)), QString::fromLatin1(things)));
}

} // namespace nnscope::limits
