// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/html.h"
#include "views/charts/chart.h"

namespace nnscope {

class SvgInliner;

/// A chart in a page. Its words are HTML, which wraps. Its body is drawn for each theme and for three widths of
/// screen, and the style sheet shows the one that fits. Its targets lie over it, to tell their names and to be marked.
class PageFigure {
public:
    enum Layout {
        Full,
        Half, ///< Two stand side by side.
        Scrolling, ///< It cannot be drawn narrower, so it keeps its natural size.
    };

    /// Calls `make` for each theme, and throws what that throws. Any thread may do so.
    PageFigure(const std::function<Chart(const ChartOptions&)>& make, ChartOptions options, Layout layout);

    bool isPainted() const;

    /// Paints one theme for one more width. If the figure would then have more than `room` characters, it gives up all
    /// of them and says so in their place. GUI thread only.
    void paintNext(SvgInliner& inliner, qsizetype room);

    qsizetype paintedSize() const { return m_pictures.markup().size(); }
    Html toHtml() const;

private:
    Chart m_light;
    Chart m_dark;
    Layout m_layout;
    int m_painted = 0;
    Html m_lightBody; ///< While it waits for the dark one.
    Html m_pictures;
    QString m_whyNone;
};

} // namespace nnscope
