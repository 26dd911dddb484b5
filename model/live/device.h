// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/error.h"
#include "model/live/commandlog.h"
#include "model/live/livesession.h"

#include <QEventLoop>

#include <map>
#include <stop_token>

namespace nnscope {

/// The link is lost or the user has cancelled, so nothing more can be done on the device.
class Interruption : public Error {
public:
    using Error::Error;
};

/// A device that does one thing after another, over one connection. Each call waits for its result in an event loop
/// of its own, so it is not for the GUI thread. All can throw Interruption.
class Device {
public:
    struct Listener {
        std::function<void(const QString&)> message; ///< A line for the user, in plain text.
        std::function<void(const RecordingState&)> recording{};
    };

    struct Outcome {
        CommandEnd end{};
        bool hasHung = false;
        std::vector<RecordingState> recordings{};
    };

    Device(LiveOptions options, Listener listener, const std::stop_token& stop);

    /// Waits until the device has ended the command and removed its files, or cannot be reached.
    ~Device();

    QString name() const { return m_session.source().displayName(); }

    void connect();

    /// The files that match, as FrameType::Find has it.
    QStringList find(const QStringList& patterns);

    /// Into the work folder. Throws Error.
    void copy(const QString& path, const QString& name);

    /// A command that neither prints nor streams anything for so long is ended, as hung.
    Outcome run(const DeviceCommand& command, CommandLog& log, int patienceSeconds);

private:
    void waitUntil(const std::function<bool()>& isDone);
    QByteArray awaitAnswer();

    Listener m_listener;
    std::stop_token m_stop;
    LiveSession m_session;
    QEventLoop m_loop;
    std::stop_callback<std::function<void()>> m_wakeOnStop;
};

} // namespace nnscope
