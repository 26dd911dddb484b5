// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/charts/chartsurface.h"

namespace nnscope {

/// Shows a trendChart(), in which the user chooses two runs with the mouse, or with the arrow keys and Space.
class TrendCanvas : public ChartSurface {
    Q_OBJECT

public:
    explicit TrendCanvas(QWidget* parent = nullptr);

    bool isSelected(const ChartTarget& target) const override;

    /// Lights these up in place of what the user has chosen so far.
    void markRuns(std::vector<std::size_t> runs);

signals:
    /// Empty, or the first of the two.
    void choosing(std::optional<std::size_t> run);
    void chosen(std::size_t earlier, std::size_t later);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(std::size_t run);

    std::optional<std::size_t> m_first;
    std::vector<std::size_t> m_marked;
};

} // namespace nnscope
