// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/statistics.h"
#include "views/common/theme.h"

#include <QSize>

class QCustomPlot;

namespace nnscope {

/// The colour of an inference wherever it is drawn.
QColor inferenceColor(const Statistics& statistics, const Inference& inference, const Theme& theme);

/// The inferences of one network as bars, in order. Where there are too many, a bar shows the worst of several.
class InferenceBars {
public:
    struct Bar {
        Maybe<InferenceId> inference{};
        Nanos length = 0;
        TimeRange extent; ///< Of all that it stands for.
        Index count = 0;
    };

    static constexpr std::size_t MostBars = 4096;

    InferenceBars() = default;

    /// Walks the network's inferences. With a range, it takes only those that overlap it.
    InferenceBars(StatisticsPtr statistics, NetworkId network, std::optional<TimeRange> range = {},
                  const std::stop_token& stop = {});

    const StatisticsPtr& statistics() const { return m_statistics; }
    Maybe<NetworkId> network() const { return m_network; }
    bool empty() const { return m_bars.empty(); }

    /// The bars that fit this many pixels.
    std::vector<Bar> fitted(double width) const;

    /// The length at the top of the chart. Warm-up may be longer, and is then cut off.
    Nanos top() const { return m_top; }
    Index count() const { return m_count; }

    /// Gives a styled plot the bars and the typical inference, for an axis rect of this size. Keys are the inferences'
    /// numbers.
    void addTo(QCustomPlot& plot, QSize size, const Theme& theme, Maybe<InferenceId> selected) const;

private:
    static void merge(Bar& bar, const Bar& next);

    StatisticsPtr m_statistics;
    Maybe<NetworkId> m_network{};
    std::vector<Bar> m_bars;
    Nanos m_top = 1;
    Index m_firstNumber = 0;
    Index m_count = 0;
};

} // namespace nnscope
