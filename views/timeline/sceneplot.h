// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinescene.h"

#include <qcustomplot.h>

namespace nnscope {

/// The axes, grid and counters of the timeline, around a plottable for the spans. Each frame is begun, given its tracks
/// and finished. Keys are nanoseconds into the visible range, so that a double holds them exactly.
class ScenePlot : public QCustomPlot {
public:
    static constexpr double LeastForLabels = 15; ///< A lower track has none.

    explicit ScenePlot(QWidget* parent = nullptr);

    /// The frame is the scene's top, as far down as `height`. The scene must last until it is finished.
    void beginFrame(const TimelineScene& scene, int height);

    /// The counter's curve, against a value axis from 0 at the bottom of `area`.
    void addTrack(const QRectF& area, const Counter& counter);

    /// Draws straight to the painter. It calls `paintSpans` after the grid, and before the counters and the axes.
    void finishFrame(QCPPainter& painter, const std::function<void()>& paintSpans);

private:
    class SpanPlottable;

    struct ValueTrack {
        std::unique_ptr<QCPAxisRect> rect;
        QCPGraph* area;
        QCPGraph* curve;
    };

    ValueTrack& nextTrack();

    const TimelineScene* m_scene = nullptr;
    SpanPlottable* m_spans;
    QCPItemRect* m_ruler;
    std::vector<ValueTrack> m_tracks; ///< Kept for later frames, with the labels that their axes have drawn.
    std::size_t m_usedTracks = 0;
};

} // namespace nnscope
