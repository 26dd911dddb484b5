// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <string_view>

namespace nnscope::armnn {

/// A line with which a print, or what is left of one, can begin.
struct Opening {
    enum Kind { Document, Sequence, Totals, DocumentExcerpt, SequenceExcerpt, TotalsExcerpt };

    Kind kind{};
    std::string_view before; ///< What is not the profiler's on this line.
    std::string_view after;
};

std::optional<Opening> findOpening(std::string_view line);

} // namespace nnscope::armnn
