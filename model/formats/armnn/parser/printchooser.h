// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"

namespace nnscope::armnn {

/// A log repeats its prints, whole or in part. This keeps the fullest of each network in the report.
class PrintChooser {
public:
    explicit PrintChooser(Report& report)
        : m_report(report)
    {
    }

    /// These throw LimitError past the limit of networks.
    void keep(Profile profile);
    void keep(TotalsTable table);

    /// At the end: drops the excerpts and totals that say no more than another print.
    void dropRepeats();

private:
    Report& m_report;
    /// The profiles by the duration of their first inference, which every repeat has in common.
    std::multimap<std::int64_t, std::size_t> m_byFirstInference;
    std::map<std::string, std::size_t> m_totalsByNames;
};

} // namespace nnscope::armnn
