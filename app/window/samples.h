// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QStringList>

#include <vector>

namespace nnscope {

struct Sample {
    QString title;
    QString description; ///< Only those on the start page have one.
    QStringList paths;
};

std::vector<Sample> bundledSamples();

} // namespace nnscope
