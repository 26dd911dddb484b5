// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/jobs/task.h"
#include "model/live/livetypes.h"

#include <QObject>

namespace nnscope {

/// One runtime's recording, as its tab sees it. Its file is temporary: close() deletes it, and saveAs() keeps a copy.
class LiveRecording : public QObject {
    Q_OBJECT

public:
    LiveRecording(RecordingState state, QObject* parent);
    ~LiveRecording() override;

    const RecordingState& state() const { return m_state; }
    const QString& path() const { return m_state.path; }
    const QString& title() const { return m_state.title; }
    bool isLive() const { return !m_state.hasEnded; }

    /// For Document::setSourceProblems().
    const std::vector<Problem>& problems() const { return m_state.problems; }

    /// Whether it holds data that no copy has.
    bool isUnsaved() const { return m_savedSize < m_state.size || m_savedEdits < m_edits; }

    /// Call it when a note has been added, edited or deleted.
    void countEdit() { ++m_edits; }

    /// Copies what has arrived so far, in the background; saved() or saveFailed() follows.
    void saveAs(const QString& target);

    /// Switches the runtime's reporting off, and deletes the file and this object. A copy under way is finished first.
    void close();

    void update(const RecordingState& state);

    /// Moves the output of the command that it is of beside it, if there is any. It is then saved with it.
    void takeLog(const QString& file);

    /// Empty without one.
    QString log() const;

signals:
    void grown();
    void ended();
    void problemsChanged();
    void logAdded();
    void saved(const QString& target);
    void saveFailed(const QString& message);
    void closed();

private:
    void finishSaving(const QString& target, qint64 size, int edits, const QString& failure);
    void discardIfClosed();

    RecordingState m_state;
    qint64 m_savedSize = 0;
    int m_edits = 0;
    int m_savedEdits = 0;
    std::vector<Task> m_copiers;
    std::size_t m_finishedCopies = 0;
    bool m_isClosed = false;
};

} // namespace nnscope
