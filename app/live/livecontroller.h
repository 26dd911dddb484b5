// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/live/liverecording.h"
#include "model/live/livesession.h"
#include "model/live/recordingstore.h"

#include <QPointer>

#include <map>

class QAction;
class QMessageBox;

namespace nnscope {

class Document;
class LiveStatus;
class WaitingPage;

/// The window's live side: one connection at a time, its actions and dialogs, and a LiveRecording for each runtime.
class LiveController : public QObject {
    Q_OBJECT

public:
    /// The window is its parent, and that of its dialogs and widgets.
    explicit LiveController(QWidget* window);

    /// Switches reporting off, and deletes the recordings.
    ~LiveController() override;

    /// Takes what to sample and the size limit, as the command line gives them.
    void setOptions(const LiveOptions& options);

    /// Those for a sweep there: the samples of the device and the size limit are as the user has set them.
    LiveOptions optionsFor(const Source& source) const;

    /// Stops the present connection first. A `command` is a line for a shell there.
    void connectTo(const Source& source, const QString& command = {});

    QAction* connectAction() const { return m_connect; }
    QAction* stopAction() const { return m_stop; }
    QAction* resumeAction() const { return m_resume; }
    QAction* countersAction() const { return m_counters; }

    QAction* samplingAction() const { return m_sampling; }
    QWidget* statusWidget() const;
    QWidget* waitingPage() const;

    /// Gives the document the recording's problems, and offers to resume if its trace lacks a network's description.
    void bind(LiveRecording& recording, Document& document);

    /// Asks what to do with the recordings that a crash has left, if there are any.
    void offerRecoveredRecordings();

signals:
    /// Whether waitingPage() should be shown.
    void waitingChanged(bool isWaiting);

    /// Show it in a tab, and close() it with that tab.
    void recordingAdded(nnscope::LiveRecording* recording);

private:
    struct Runtime {
        RecordingState state;
        QPointer<LiveRecording> recording;
        bool lacksNetworks = false;

        bool needsResume() const { return !state.hasEnded && (!state.isReporting || lacksNetworks); }
    };

    void createActions();
    void askForSource();
    void askForCounters();
    void askToResume();
    void resume();
    void stop();
    void open(const Source& source, bool resumes);
    void startSession();
    void startCommand();
    void handleStatus();
    void handleRecording(const RecordingState& state);
    void handleNotice(const QString& message);
    void announce(LiveRecording* recording);
    void recover(const QFileInfoList& files);
    void refresh();
    void setWaiting(bool isWaiting);
    void warn(const QString& message);
    QMessageBox* newMessageBox(const QString& title, const QString& text, const QString& detail);

    QWidget* m_window;
    QAction* m_connect = nullptr;
    QAction* m_stop = nullptr;
    QAction* m_resume = nullptr;
    QAction* m_counters = nullptr;
    QAction* m_sampling = nullptr;
    LiveStatus* m_status = nullptr;
    WaitingPage* m_page = nullptr;
    QPointer<QMessageBox> m_warning;
    RecordingStore m_store;
    LiveOptions m_options;
    QString m_command;
    int m_commandsStarted = 0;
    LiveSession* m_session = nullptr;
    std::map<int, Runtime> m_runtimes; ///< Of the present session.
    QStringList m_offeredCounters;
    bool m_isStartDue = false;
    bool m_leftRuntimes = false; ///< The stop found applications that were still running.
    bool m_isWaiting = false;
};

} // namespace nnscope
