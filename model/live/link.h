// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/devicecommand.h"
#include "model/live/recorder.h"

#include <QTimer>

#include <map>

namespace nnscope {

/// A way for runtimes to reach their recorders. It lives on the drain thread, so a busy window cannot hold it up.
class Link : public QObject {
    Q_OBJECT

public:
    explicit Link(LiveOptions options);

    const LinkStatus& status() const { return m_status; }

    virtual void start() = 0;

    /// Switches reporting off and finishes the recordings. The status then becomes Stopped.
    virtual void stop() = 0;

    void setCounters(const CounterChoice& counters);
    virtual void setSampling(bool samplesDevice) { m_options.samplesDevice = samplesDevice; }
    /// Sends a frame to the relay, where there is one.
    virtual void send(const std::string& /*frame*/) { }
    void resume(int recording);
    void release(int recording);

signals:
    void statusChanged(const nnscope::LinkStatus& status);
    void recordingChanged(const nnscope::RecordingState& state);
    void noticed(const QString& message, bool tellsOfLoss = false);
    void answered(const QByteArray& answer, bool hasFailed);
    void commandPrinted(const QByteArray& output);
    void commandEnded(const nnscope::CommandEnd& end);

protected:
    const LiveOptions& options() const { return m_options; }
    void setStatus(const LinkStatus& status);
    void setState(LinkStatus::State state);

    Recorder& addRecorder(Recorder::CommandSender send);

    /// Finishes and destroys it.
    void removeRecorder(Recorder& recorder);

    /// Announces what has changed in the recorders, at most a few times a second.
    void publishSoon();

private:
    void publish();

    LiveOptions m_options;
    LinkStatus m_status;
    std::map<int, Recorder> m_recorders;
    int m_lastId = 0;
    QTimer m_publishTimer{this};
};

} // namespace nnscope
