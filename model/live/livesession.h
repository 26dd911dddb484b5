// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/devicecommand.h"
#include "model/live/livetypes.h"

#include <QThread>

namespace nnscope {

class Link;

/// One connection to a source, from start() to its stop or failure. The draining and recording happen on a thread of
/// its own; its calls never wait, and its signals arrive on the thread that made it.
///
/// To destroy it without a stop is what a crash would do: the applications go on reporting to the relay.
class LiveSession : public QObject {
    Q_OBJECT

public:
    /// Throws Error if the source's address is not valid, or descriptors have run out.
    explicit LiveSession(const LiveOptions& options, QObject* parent = nullptr);
    ~LiveSession() override;

    const Source& source() const { return m_source; }
    const LinkStatus& status() const { return m_status; }

    void start();

    /// Switches reporting off and finishes the recordings. The status then becomes Stopped.
    void stop();

    /// As stop(), but waits for it for a short while: for a program that is about to exit.
    void stopAndWait();

    void setCounters(const CounterChoice& counters);
    void setSampling(bool samplesDevice);

    /// Switches a runtime's reporting on again, which makes it describe its networks anew.
    void resume(int recording);

    /// Switches a runtime's reporting off and finishes its recording.
    void release(int recording);

    /// These take LiveOptions::runsCommands, the state Listening, and that the one before has been answered.
    void find(const QStringList& patterns);
    void put(const QString& name, const QByteArray& bytes);
    void run(const DeviceCommand& command);
    void interrupt();

signals:
    void statusChanged();

    /// The first for an id announces the recording.
    void recordingChanged(const nnscope::RecordingState& state);
    /// A loss that it tells of is in none of the recordings, such as a whole application's.
    void noticed(const QString& message, bool tellsOfLoss);

    /// For find() and put(), as FrameType::Answer has it.
    void answered(const QByteArray& answer, bool hasFailed);
    void commandPrinted(const QByteArray& output);

    /// Follows the ends of the command's recordings.
    void commandEnded(const nnscope::CommandEnd& end);

private:
    void request(relay::FrameType type, const QByteArrayList& words = {}, bool number = false);

    Source m_source;
    LinkStatus m_status;
    QThread m_thread;
    Link* m_link = nullptr;
};

} // namespace nnscope
