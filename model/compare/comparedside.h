// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"

namespace nnscope {

/// What one run brings to a comparison: a network, or several that are the partitions of one model, or none.
class ComparedSide {
public:
    ComparedSide(const Statistics& statistics, std::vector<Index> networks);

    const Statistics& statistics() const { return m_statistics; }
    const Trace& trace() const { return *m_statistics.trace; }
    const std::vector<Index>& networks() const { return m_networks; }
    const std::vector<Index>& layers() const { return m_layers; }

    /// Only for a side that has a network.
    const Network& firstNetwork() const { return trace().networks[m_networks.front()]; }

    /// The one that has most of the layers' time.
    const QString& mainBackend() const { return m_mainBackend; }

    /// Partitions are added up within each inference.
    Distribution wholeTime() const;

    /// Of the sum of these layers within each inference. The means of all layers add up, even if some run only at
    /// times.
    Distribution timeOf(const std::vector<Index>& layers) const;

    bool anyOnlyQueued(const std::vector<Index>& layers) const;

private:
    Distribution sumsByInference(const std::vector<Index>& layers) const;

    const Statistics& m_statistics;
    std::vector<Index> m_networks;
    std::vector<Index> m_layers;
    QString m_mainBackend;
    std::size_t m_mostInferences = 0;
    bool m_hasOnlyTotals = false;
};

} // namespace nnscope
