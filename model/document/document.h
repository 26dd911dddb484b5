// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/rangesums.h"
#include "model/analysis/statistics.h"
#include "model/document/networknames.h"
#include "model/document/selection.h"
#include "model/jobs/backgroundjob.h"

#include <QTimer>

#include <map>
#include <set>

namespace nnscope {

/// What one tab shows: the newest snapshot with its figures, and the selection. Views and item models watch it.
/// GUI thread only.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(QObject* parent = nullptr);

    /// Never null, and empty at first. Its trace is trace(), so the two always agree.
    const StatisticsPtr& statistics() const { return m_statistics; }
    const Trace& trace() const { return *m_statistics->trace; }

    Selection& selection() { return m_selection; }
    const Selection& selection() const { return m_selection; }

    /// As last asked for; Statistics::coverage follows once the figures are ready.
    const Coverage& coverage() const { return m_coverage; }
    void setCoverage(const Coverage& coverage);

    /// Of the selection's measured range, once they are ready. Null without one.
    const RangeSums* rangeSums() const { return m_rangeSums ? &*m_rangeSums : nullptr; }

    /// Shows a later snapshot of the same trace, once its figures are ready. While the trace is live and they have
    /// become costly, they are redone less often, and the snapshots in between are shown with the last figures.
    void update(TracePtr trace);

    /// Shows another trace, once its figures are ready, and selects the layer with the same name in it.
    void replace(TracePtr trace);

    /// The files that the traces from now on come from, the leading one first. They may be none.
    const QStringList& inputs() const { return m_inputs; }
    void setInputs(const QStringList& paths);

    /// Absent while the trace has none.
    Maybe<NetworkId> selectedNetwork() const;

    /// Changes Network::label, here and whenever the file is opened again. An empty name takes that back.
    void renameNetwork(NetworkId network, const QString& name);

    /// The last run that replace() took away, and did not just add a file to. It may be null.
    const TracePtr& previousTrace() const { return m_previous; }

    /// What whyPartial() said of that one.
    const QString& whyPreviousPartial() const { return m_whyPreviousPartial; }

    /// Whether a running application is still adding to the trace.
    bool isLive() const { return m_isLive; }
    void setLive(bool live);

    /// Whether the newest snapshot is only the first part of its input.
    void setUnread(bool isUnread) { m_isUnread = isUnread; }

    /// Why trace() is less than the whole run, for partialNote(). Empty if it is whole.
    QString whyPartial() const;

    /// The trace's own problems, and those of the way it came, such as a gap on a live link.
    std::vector<Problem> problems() const;
    void setSourceProblems(std::vector<Problem> problems);

    /// Adds or replaces the note with this id, or deletes it if it has no text, here and in the companion file.
    /// Throws Error if that cannot be written. The note is then shown all the same, as not stored, and none is deleted.
    void editNote(Note note);

    /// Whether nothing more is on its way: neither data nor figures.
    bool isSettled() const { return !m_isLive && !m_isUnread && !isBusy(); }

    /// Whether figures are being worked out.
    bool isBusy() const { return m_job.isBusy() || m_rangeJob.isBusy() || m_areFiguresBehind; }

signals:
    /// The trace is another one, and every Index from before is void. changed() follows.
    void replaced();

    /// There is a newer snapshot, or other figures.
    void changed();
    /// There is a newer snapshot, with the same structure and the same figures.
    void grown();

    void coverageChanged();
    void rangeSumsChanged();
    void liveChanged();
    void problemsChanged();
    void noteEdited();
    void failed(const QString& message);

private:
    void compute();
    void catchUp();
    void sumRange();
    void show(StatisticsPtr statistics);
    StatisticsPtr withEditedNotes(StatisticsPtr statistics) const;

    StatisticsPtr m_statistics;
    TracePtr m_newest;
    TracePtr m_shown; ///< The snapshot that trace() is, or is a copy of.
    std::map<std::int64_t, Note> m_editedNotes; ///< By id. Snapshots may not have them.
    std::set<std::int64_t> m_storedNotes; ///< Ids of those that this document has written.
    TracePtr m_previous;
    QString m_whyPreviousPartial;
    QString m_whyOutgoingPartial; ///< Of the trace that is still shown during a replace().
    QStringList m_inputs;
    NetworkNames m_networkNames;
    Coverage m_coverage;
    Selection m_selection;
    std::optional<RangeSums> m_rangeSums;
    std::vector<Problem> m_sourceProblems;
    QString m_wantedLayer; ///< Selected before a replace(), and not found again yet.
    bool m_replacing = false;
    bool m_isLive = false;
    bool m_isUnread = false;
    bool m_hasGrown = false; ///< Since the last changed().
    bool m_areFiguresBehind = false;
    QTimer m_rest; ///< Runs for as long as the last figures have to do.
    BackgroundJob m_job;
    BackgroundJob m_rangeJob;
};

} // namespace nnscope
