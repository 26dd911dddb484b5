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

    /// Where a file opens: on the inference of the selected network that is closest to the typical one. The view stays
    /// with that while the file loads and when another network is chosen, until the user moves.
    void showTypical();
    bool hasMoved() const { return m_tracking == Tracking::None || m_tracking == Tracking::WholeRun; }

    /// Whether the view is on just that inference.
    bool isShowing(Maybe<InferenceId> inference) const;
    /// The one of the selected network that it is on, if any.
    Maybe<InferenceId> shownInference() const;

    /// A `factor` above 1 zooms in. What is at `x` stays there.
    void zoom(double factor, double x);
    void pan(double pixels);
    void scrollTo(double y);
    void fitSelection();

    /// Moves no more than it takes for the span to be in sight, and at least that wide.
    void revealTime(TimeRange span, double leastPixels);
    void revealRow(const RowKey& key);

    bool isFollowing() const { return m_document.isLive() && m_tracking != Tracking::None; }
    void setFollowing(bool following);

    /// The measured range or the selected span, whichever is newer; or else executions of the selected layers.
    std::optional<TimeRange> focusedRange() const;

    /// Brings the selection's row into view, and zooms to it.
    void showSelection();

    const std::set<RowKey>& toggledRows() const { return m_options.toggled; }
    const RowChoices& rowChoices() const { return m_options.choices; }

    /// Leaves out keys that mean nothing for this trace.
    void setRowChoices(RowChoices choices);

    void toggleFold(const Row& row);
    void hover(const TimelineHit& hit);
    void select(const TimelineHit& hit);

    /// As select(), but several selected layers stay so if it is one of them.
    void selectForMenu(const TimelineHit& hit);

    /// Adds its layers to those selected, or takes them out.
    void toggleLayer(const TimelineHit& hit);

signals:
    void changed();

private:
    /// What the range moves with as data arrive.
    enum class Tracking { None, Typical, WholeRun, Newest };

    void forgetTrace();
    void readDocument();
    void readSelection(const QObject* origin);
    void arrange();
    void track();
    TimeRange keptInTrace(TimeRange range) const;
    Maybe<InferenceId> typicalInference() const;
    void scrollToRowsOf(InferenceId inference);
    void reveal();
    void revealSelectedRow();
    Maybe<LayerId> workingLayer(LayerId layer) const;
    SpanRef spanToShow() const;
    SpanRef nearestSpanOf(const std::vector<WorkloadId>& workloads, Nanos time) const;

    Document& m_document;
    TimelineScene m_scene;
    RowOptions m_options;
    std::optional<int> m_labelWidth;
    Tracking m_tracking = Tracking::Typical;
    NetworkId
        m_trackedNetwork{}; ///< The last one that was chosen elsewhere, since a click here must not move the view.
    bool m_hasScrolled = false; ///< Until then, the rows of the typical inference stay in view too.
    std::optional<Nanos> m_followedLength;
    bool m_measuredLast = false; ///< The measured range is newer than the selection.
};

} // namespace nnscope
