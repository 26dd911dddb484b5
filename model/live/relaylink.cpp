// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/relaylink.h"

#include "model/formats/companion/problems.h"
#include "model/live/relaylaunch.h"
#include "model/text/format.h"

#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace nnscope {

using relay::FrameType;

namespace {

const QString EndsByItself = u"Within 15 s it ends what it has started on the device, and removes its files."_s;

QString textOfPayload(std::string_view payload)
{
    return printable(QString::fromUtf8(payload.data(), qsizetype(payload.size())));
}

} // namespace

RelayLink::RelayLink(LiveOptions options)
    : Link(std::move(options))
    , m_viewerIdentity(QRandomGenerator::system()->generate64())
{
    m_retryTimer.setSingleShot(true);
    m_retryTimer.setInterval(1000);
    connect(&m_retryTimer, &QTimer::timeout, this, &RelayLink::attempt);
    m_stopTimer.setSingleShot(true);
    m_stopTimer.setInterval(relay::SilenceMilliseconds);
    connect(&m_stopTimer, &QTimer::timeout, this, [this] { handleEnd({}); });
}

void RelayLink::start()
{
    setState(LinkStatus::Connecting);
    attempt();
}

void RelayLink::stop()
{
    if (status().state == LinkStatus::Listening) {
        setState(LinkStatus::Stopping);
        send(relay::encodeFrame(FrameType::Stop));
        m_stopTimer.start();
    } else if (status().isActive() && status().state != LinkStatus::Stopping) {
        setState(LinkStatus::Stopping);
        handleEnd({});
    }
}

void RelayLink::setSampling(bool samplesDevice)
{
    Link::setSampling(samplesDevice);
    send(relay::encodeFrame(FrameType::SetSampling, 0, samplesDevice ? 1 : 0));
}

void RelayLink::attempt()
{
    m_process = new RelayProcess(options(), m_viewerIdentity, this);
    connect(m_process, &RelayProcess::stepBegun, this, &RelayLink::beginStep);
    connect(m_process, &RelayProcess::frameReceived, this, &RelayLink::handleFrame);
    connect(m_process, &RelayProcess::drained, this, &RelayLink::confirm);
    connect(m_process, &RelayProcess::ended, this, &RelayLink::handleEnd);
    m_process->start();
}

void RelayLink::beginStep(LinkStatus::Step step)
{
    LinkStatus next = status();
    next.step = step;
    next.copiedRelay |= step == LinkStatus::CopyRelay;
    setStatus(next);
}

void RelayLink::handleFrame(const relay::FrameHeader& header, std::string_view payload)
{
    if (header.type == FrameType::Hello)
        join(header.number);
    m_sinceHeard.start();
    switch (header.type) {
    case FrameType::Notice:
        emit noticed(textOfPayload(payload), header.number != 0);
        return;
    case FrameType::Answer:
        return emit answered({payload.data(), std::ssize(payload)}, header.number != 0);
    case FrameType::Output:
        if (m_stopTimer.isActive())
            m_stopTimer.start();
        return emit commandPrinted({payload.data(), std::ssize(payload)});
    case FrameType::Exited:
        return emit commandEnded({int(header.number), int(header.runtime)});
    case FrameType::Stopped:
        confirm();
        endStreams();
        // The relay closes the link in answer, which shows that the last confirmation has arrived.
        if (status().state != LinkStatus::Stopping)
            setState(LinkStatus::Stopping);
        m_relayIdentity.reset();
        m_process->closeInput();
        m_stopTimer.start();
        return;
    case FrameType::Reporting:
        if (!m_streams.contains(header.runtime)) {
            m_streams[header.runtime].recorder = &addRecorder([this, id = header.runtime](const std::string& command) {
                send(relay::encodeFrame(FrameType::Command, id, 0, command));
            });
            if (header.number == 0 && m_joins == 1 && !options().resumes)
                m_streams[header.runtime].recorder->markLeftOver();
        }
        break;
    default:
        break;
    }
    if (const auto found = m_streams.find(header.runtime); found != m_streams.end() && found->second.recorder)
        handleStreamFrame(found->second, header, payload);
    if (header.type == FrameType::Unknown)
        m_streams.erase(header.runtime);
}

void RelayLink::handleStreamFrame(Stream& stream, const relay::FrameHeader& header, std::string_view payload)
{
    Recorder& recorder = *stream.recorder;
    publishSoon();
    if (m_stopTimer.isActive())
        m_stopTimer.start();
    if (header.type == FrameType::Packets || header.type == FrameType::Gap || header.type == FrameType::Sample
        || header.type == FrameType::End) {
        if (header.number != stream.stored + 1)
            recorder.reportGap(problem::LinkGap, {formatDuration(m_lastOutage)});
        stream.stored = header.number;
    }

    switch (header.type) {
    case FrameType::Reporting:
        recorder.adoptReporting(header.number != 0);
        break;
    case FrameType::Begin:
        stream.stored = header.number;
        recorder.append(payload);
        if (header.number > 0)
            recorder.reportGap(problem::JoinedLate);
        if (options().resumes && !recorder.state().isReporting && status().state == LinkStatus::Listening)
            recorder.resume();
        break;
    case FrameType::Packets:
        recorder.append(payload);
        break;
    case FrameType::Gap: {
        relay::GapSize gap;
        payload.copy(reinterpret_cast<char*>(&gap), sizeof gap);
        recorder.reportDropped(gap);
        break;
    }
    case FrameType::Sample:
        recorder.addSample(payload);
        break;
    case FrameType::End:
        endStream(stream, textOfPayload(payload));
        break;
    case FrameType::Unknown:
        endStream(stream, describeLostEnd());
        break;
    default:
        break;
    }
}

void RelayLink::join(std::uint64_t relayIdentity)
{
    m_lastOutage = m_sinceHeard.isValid() ? m_sinceHeard.nsecsElapsed() : 0;
    if (m_relayIdentity && m_relayIdentity != relayIdentity) {
        emit noticed(
            u"The link was down for %1, and the relay had gone by then. Whatever ran in that time is missing."_s.arg(
                formatDuration(m_lastOutage)),
            true);
        endStreams(describeLostEnd());
        m_streams.clear();
    }
    m_relayIdentity = relayIdentity;
    for (auto& [id, stream] : m_streams)
        stream.confirmed = 0;
    confirm();
    setSampling(options().samplesDevice);
    send(relay::encodeFrame(FrameType::Join));
    ++m_joins;
    setStatus({.state = LinkStatus::Listening,
               .step = LinkStatus::AwaitApplication,
               .copiedRelay = status().copiedRelay,
               .rejoins = m_joins - 1});
}

void RelayLink::confirm()
{
    for (auto& [id, stream] : m_streams) {
        if (std::exchange(stream.confirmed, stream.stored) != stream.stored)
            send(relay::encodeFrame(FrameType::Stored, id, stream.stored));
    }
}

void RelayLink::handleEnd(const QString& message)
{
    const QString unsupportedMachine = m_process ? m_process->unsupportedMachine() : QString();
    dropProcess();
    if (status().state == LinkStatus::Stopping) {
        if (m_relayIdentity && options().runsCommands)
            emit noticed(u"The relay could not be reached. "_s + EndsByItself);
        else if (m_relayIdentity)
            emit noticed(u"The relay could not be reached, so streaming may still be on. Connect again to get what it "
                         u"has spooled, and to stop it."_s);
        endStreams(describeLostEnd());
        setStatus({LinkStatus::Stopped});
        return;
    }

    LinkStatus next = status();
    next.message = message;
    if (m_relayIdentity && options().runsCommands) {
        next.state = LinkStatus::Failed;
        next.advice = u"The link to the relay is lost. "_s + EndsByItself;
        endStreams(describeLostEnd());
    } else if (m_relayIdentity && !launch::needsUser(message)) {
        next.state = LinkStatus::Retrying;
        next.advice = u"The relay keeps the application's data in the meantime."_s;
        m_retryTimer.start();
    } else {
        next.state = LinkStatus::Failed;
        next.advice = unsupportedMachine.isEmpty() || message.startsWith(u"nnscope-relay: ")
            ? launch::adviceFor(options().source, next)
            : launch::adviceWithoutRelayFor(printable(unsupportedMachine));
        endStreams(describeLostEnd());
    }
    setStatus(next);
}

QString RelayLink::describeLostEnd() const
{
    const Nanos outage =
        m_process && status().state == LinkStatus::Listening ? m_lastOutage : m_sinceHeard.nsecsElapsed();
    return u"The link was lost, and the application's last data with it. The recording ends early: up to %1 of the run "
           u"are missing."_s.arg(formatDuration(outage));
}

void RelayLink::send(const std::string& frame)
{
    if (m_process)
        m_process->send(frame);
}

void RelayLink::dropProcess()
{
    m_retryTimer.stop();
    m_stopTimer.stop();
    if (RelayProcess* process = std::exchange(m_process, nullptr)) {
        process->disconnect(this);
        process->deleteLater();
    }
}

void RelayLink::endStream(Stream& stream, const QString& loss)
{
    Recorder* recorder = std::exchange(stream.recorder, nullptr);
    if (!recorder)
        return;
    if (!loss.isEmpty())
        recorder->reportGap(problem::EndLost, {loss});
    removeRecorder(*recorder);
}

void RelayLink::endStreams(const QString& loss)
{
    for (auto& [id, stream] : m_streams)
        endStream(stream, loss);
}

} // namespace nnscope
