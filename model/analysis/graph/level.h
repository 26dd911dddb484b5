// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/ids.h"

#include <QList>
#include <QRectF>

#include <optional>
#include <vector>

namespace nnscope {

/// What lies directly inside one frame, or outside of all. An open frame within it is just a box, so a graph is laid
/// out one small level at a time. What comes from outside enters by a port at the top, and leaves by one at the bottom.
struct Level {
    struct Box {
        QSizeF size;
        double axis = 0; ///< From its left edge to where the main flow passes.
        bool isFrame = false;
    };
    struct End {
        Maybe<Index> box{}; ///< Absent for a port.
        Index port = 0;
        double x = 0; ///< From the box's left edge.
    };
    struct Link {
        End from;
        End to;
        Index source = 0; ///< The same for links that carry the output of one node.
        QSizeF label{0, 0};
    };

    std::vector<Box> boxes;
    std::vector<Link> links;
    Index inPorts = 0;
    Index outPorts = 0;
};

/// A start, and three more points for each cubic Bézier curve.
using Spline = QList<QPointF>;

struct LevelLayout {
    QSizeF size;
    double axis = 0;
    std::vector<QRectF> boxes;
    std::vector<Spline> links;
    std::vector<std::optional<QPointF>> labels; ///< By link: the centre of its label, if there is room for one.
    std::vector<double> inPorts; ///< Their x.
    std::vector<double> outPorts;
};

inline void addLineTo(Spline& spline, QPointF end)
{
    const QPointF start = spline.back();
    if (start != end)
        spline << start + (end - start) / 3 << end - (end - start) / 3 << end;
}

} // namespace nnscope
