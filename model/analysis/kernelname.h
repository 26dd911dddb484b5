// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

namespace nnscope {

/// An OpenCL kernel's name without its work sizes, such as ` GWS[32,4,14]`, which differ from layer to layer.
inline QString withoutWorkSizes(const QString& kernel)
{
    return kernel.section(QStringLiteral(" GWS["), 0, 0).section(QStringLiteral(" LWS["), 0, 0);
}

} // namespace nnscope
