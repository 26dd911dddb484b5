// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/run.h"

namespace nnscope {

/// One or more runs that are set against others: a trace, or else those in a folder, which may be of several models.
struct Side {
    TracePtr trace;
    QString title;
    QString whyPartial{};
    QStringList files{}; ///< That the trace was read from, if any.
    QString folder{};

    // These are set once it is measured.
    std::optional<Coverage> coverage{};
    std::vector<Run> runs{};
    RunNotes notes{};
};

/// Such as `old.bin → new.bin`.
QString titleOfSides(const Side& before, const Side& after);

/// Holds one run in memory at a time. Throws Error if there is none, unless it was stopped.
Side readSide(const QString& folder, const Coverage& coverage, const std::stop_token& stop = {},
              const RunProgress& progress = {});

/// A folder is read again, unless it was measured with this coverage.
Side measuredWith(Side side, const Coverage& coverage, const std::stop_token& stop = {});

} // namespace nnscope
