// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/timeline/rowarranger.h"
#include "views/timeline/timelinescene.h"

namespace nnscope {

/// Keeps a scene in step with a document, and moves about in it. Widgets turn input into these calls.
class TimelineNavigator : public QObject {
    Q_OBJECT

public:
    explicit TimelineNavigator(Document& document, QObject* parent = nullptr);

    Document& document() const { return m_document; }
    const TimelineScene& scene() const { return m_scene; }

    Arrangement arrangement() const { return m_options.arrangement; }
    void setArrangement(Arrangement arrangement);
    void resize(QSize size);
    void setLabelWidth(int width);
    void recolor();

    /// The range is kept inside the trace. Like every move in time, it ends following.
    void showRange(TimeRange range);
    void showEverything();
    /// A `factor` above 1 zooms in. What is at `x` stays there.
    void zoom(double factor, double x);
    void pan(double pixels);
    void scrollTo(double y);
    void fitSelection();

    /// Moves no more than it takes for the span to be in sight, and at least that wide.
    void revealTime(TimeRange span, double leastPixels);
    void revealRow(const RowKey& key);

    bool isFollowing() const { return m_document.isLive() && m_isTracking; }
    void setFollowing(bool following);

    /// The measured range or the selected span, whichever is newer; or else executions of the selected layers.
    std::optional<TimeRange> focusedRange() const;

    /// Brings the selection's row into view, and zooms to it.
    void showSelection();

    const RowChoices& rowChoices() const { return m_options.choices; }

    /// Leaves out keys that mean nothing for this trace.
    void setRowChoices(RowChoices choices);

    void toggleFold(const Row& row);
    void hover(const TimelineHit& hit);
    void select(const TimelineHit& hit);

    /// As select(), but several selected layers stay so if it is one of them.
    void selectForMenu(const TimelineHit& hit);

    /// Adds its layer to those selected, or takes it out.
    void toggleLayer(const TimelineHit& hit);

signals:
    void changed();

private:
    void forgetTrace();
    void readDocument();
    void readSelection(const QObject* origin);
    void arrange();
    void track();
    void setRange(TimeRange range);
    void reveal();
    void revealSelectedRow();
    SpanRef spanToShow() const;
    SpanRef nearestSpanOf(const std::vector<WorkloadId>& workloads, Nanos time) const;

    Document& m_document;
    TimelineScene m_scene;
    RowOptions m_options;
    std::optional<int> m_labelWidth;
    bool m_isTracking = true; ///< The range moves with the data, until the user takes over.
    std::optional<Nanos> m_followedLength;
    bool m_measuredLast = false; ///< The measured range is newer than the selection.
};

} // namespace nnscope
