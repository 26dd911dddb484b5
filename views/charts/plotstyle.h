// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "views/common/theme.h"

class QCPAxis;
class QCustomPlot;

namespace nnscope {

/// The unit that an axis up to some duration is numbered in.
struct AxisUnit {
    explicit AxisUnit(double longest = 0);

    template <typename Number>
    double of(Number nanoseconds) const
    {
        return static_cast<double>(nanoseconds) / size;
    }

    double size = 1;
    QString name;
};

void stylePlot(QCustomPlot& plot, const Theme& theme, int fontPixels);

/// For counts, where a tick between two whole numbers would mean nothing.
void useWholeNumbers(QCPAxis& axis, int ticks);

} // namespace nnscope
