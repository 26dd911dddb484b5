// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/rangesums.h"
#include "model/analysis/statistics.h"

#include <span>

namespace nnscope {

enum class GroupBy { Layer, Block, Stage, Backend, Kind, Kernel };

/// What some layers of one network have in common, and their time in the typical inference.
struct TimePart {
    /// A layer, or by kernel the part of it that one of its kernels takes, or that none does.
    struct Member {
        Maybe<LayerId> layer{};
        Maybe<Index> kernel{};
        Nanos time = 0;
    };

    QString name; ///< Ready to show.
    bool isRest = false; ///< It holds what has no backend, kind or kernel.
    Nanos time = 0;
    std::vector<Member> members{};

    /// Each once, and the one with the most of this time last.
    std::vector<LayerId> layers() const;
};

/// The longest first. They add up to the layers. Where a layer's kind is not known, its family stands in, and a
/// block of no stage stands for itself. With `range`, the times are those in it, and kernels are not told apart.
std::vector<TimePart> partsOf(const Statistics& statistics, std::span<const LayerId> layers, GroupBy by,
                              const RangeSums* range = nullptr);

} // namespace nnscope
