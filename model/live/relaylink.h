// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"
#include "model/live/link.h"
#include "model/live/relayprocess.h"

#include <QElapsedTimer>

namespace nnscope {

/// Records the runtimes of a relay, and rejoins it where it left off whenever the link dies.
///
/// The relay's spool is the queue in front of the disk: a frame is confirmed only once it is written.
class RelayLink : public Link {
    Q_OBJECT

public:
    explicit RelayLink(LiveOptions options);

    void start() override;
    void stop() override;
    void setSampling(bool samplesDevice) override;
    void send(const std::string& frame) override;

private:
    struct Stream {
        Recorder* recorder = nullptr; ///< Null after its end.
        std::uint64_t stored = 0;
        std::uint64_t confirmed = 0;
    };

    void attempt();
    void beginStep(LinkStatus::Step step);
    void handleFrame(const relay::FrameHeader& header, std::string_view payload);
    void handleStreamFrame(Stream& stream, const relay::FrameHeader& header, std::string_view payload);
    void join(std::uint64_t relayIdentity);
    void confirm();
    void handleEnd(const QString& message);
    QString describeLostEnd() const;
    void dropProcess();

    /// With a `loss`, the recording says that its end is missing.
    void endStream(Stream& stream, const QString& loss = {});
    void endStreams(const QString& loss = {});

    RelayProcess* m_process = nullptr;
    QTimer m_retryTimer{this};
    QTimer m_stopTimer{this};
    std::map<std::uint32_t, Stream> m_streams;
    std::optional<std::uint64_t> m_relayIdentity;
    quint64 m_viewerIdentity;
    QElapsedTimer m_sinceHeard;
    Nanos m_lastOutage = 0;
    int m_joins = 0;
};

} // namespace nnscope
