// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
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

    bool isFollowing() const { return m_document.isLive() && m_isTracking; }
    void setFollowing(bool following);

    void toggleFold(const Row& row);
    void toggleCurrentFold();
    void hover(const TimelineHit& hit);
    void select(const TimelineHit& hit);
    void stepInRow(int direction);
    void stepAcrossRows(int direction);

    /// Selects the inference and zooms to it.
    void goToInference(Index inference);
    void stepInference(int direction);
    void measureSelection();
    void filterToMeasured();

    /// Drops the measured range, or else the selection.
    void dismiss();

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
    void revealTime(TimeRange span, double leastPixels);
    void revealRow(const RowKey& key);
    std::optional<RowKey> unfoldToSelection();
    SpanRef spanToShow() const;

    Document& m_document;
    TimelineScene m_scene;
    RowOptions m_options;
    std::optional<int> m_labelWidth;
    bool m_isTracking = true; ///< The range moves with the data, until the user takes over.
    std::optional<Nanos> m_followedLength;
    bool m_measuredLast = false; ///< The measured range is newer than the selection.
};

} // namespace nnscope
