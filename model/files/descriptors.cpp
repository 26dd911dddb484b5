// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/descriptors.h"

#include "model/base/error.h"

#include <filesystem>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {

bool hasSpareDescriptors()
{
    // Enough for dot with its pipes, a dialog, and a recording that is being saved.
    constexpr long Spare = 20;
    std::error_code failure;
    const std::filesystem::directory_iterator open("/proc/self/fd", failure);
    return failure != std::errc::too_many_files_open
        && std::distance(open, std::filesystem::directory_iterator()) + Spare <= sysconf(_SC_OPEN_MAX);
}

void requireSpareDescriptors(const QString& refusal)
{
    if (!hasSpareDescriptors()) {
        throw Error(u"%1: too many open files. nnscope may have %2 descriptors; close some tabs, or raise the limit "
                    "with ulimit -n."_s.arg(refusal, QString::number(sysconf(_SC_OPEN_MAX))));
    }
}

} // namespace nnscope
