// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/support/armnnwriter.h"
#include "tests/support/fixtures.h"
#include "views/timeline/timelineplot.h"
#include "views/timeline/timelineview.h"

class QToolButton;

namespace nnscope::test {

/// A network `weights -> conv -> relu` that runs once a millisecond. Its clock is beyond what a double holds exactly.
struct TinyRun {
    static constexpr Nanos Origin = (Nanos(1) << 59) + 1;
    static constexpr Nanos Period = 1'000'000;
    static constexpr LayerId Weights{0}, Conv{1}, Relu{2};
    /// Each layer has one.
    static constexpr WorkloadId workloadOf(LayerId layer) { return WorkloadId(Index(layer)); }

    explicit TinyRun(int inferences = 0, const QString& backend = QStringLiteral("CpuRef"));

    /// Weights take 20 µs, conv follows, and relu takes 100 µs.
    void infer(Nanos convTime = 300'000);
    Index addCounter(const Counter& counter);
    TracePtr trace();

    ArmnnWriter writer;
    Nanos next = Origin;
};

/// A shown TimelineView on a document of its own.
struct TimelineRig {
    enum Start { WholeRun, AsItOpens };

    explicit TimelineRig(TracePtr trace, Start start = WholeRun);

    const TimelineScene& scene() const { return plot->scene(); }
    const Selected& selected() const { return document.selection().current(); }
    const Row& row(const RowKey& key) const;
    QPoint pointAt(const RowKey& key, Nanos time) const;
    QColor colorAt(QPoint position) const;
    QStringList labels() const;

    void update(TracePtr trace);
    void press(Qt::Key key) const;
    void click(QPoint position) const;
    void hover(QPoint position) const;
    QMenu* openMenu(QPoint position) const;

    /// Of the toolbar, by its accessible name.
    QToolButton* button(const QString& name) const;

    /// Clicks a button that has a menu, and chooses an entry, or one of a submenu.
    void chooseFrom(const QString& name, const QStringList& entries);

    /// Clicks the entry that begins so.
    void choose(QMenu* menu, QStringView entry);

    /// For after a dialog has closed.
    void refocus();
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers keys = {}) const;
    void wheel(QPoint position, QPoint angle, QPoint pixels = {}) const;

    Document document;
    TimelineView view{document};
    TimelinePlot* plot = view.findChild<TimelinePlot*>();
};

} // namespace nnscope::test
