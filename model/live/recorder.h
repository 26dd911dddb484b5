// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/streamdecoder.h"
#include "model/live/companionwriter.h"
#include "model/live/packetsorter.h"
#include "model/live/recordingfile.h"

#include <functional>

namespace nnscope {

/// Writes one runtime's packets to its recording, and chooses its counters. It decodes no more than that needs.
class Recorder : private decoder::StreamHandler {
public:
    /// Gets one whole command at a time.
    using CommandSender = std::function<void(const std::string&)>;

    /// `options` must outlive it.
    Recorder(int id, const LiveOptions& options, CommandSender send);

    const RecordingState& state() const { return m_state; }

    /// Whether the metadata has come, and the state is news since the last call.
    bool takeChange();

    /// Takes whole packets, the metadata first.
    void append(std::string_view packets);

    /// Something is missing where the recording now ends. The companion file keeps that.
    void reportGap(const ProblemKind& kind, const QStringList& details = {}, const relay::GapSize& size = {});
    void reportDropped(const relay::GapSize& size);

    void markLeftOver() { m_state.isLeftOver = true; }

    /// Takes the payload of a Sample frame.
    void addSample(std::string_view payload);
    void finish();

    /// Takes the runtime's state from a relay, which may have missed commands while the link was down.
    void adoptReporting(bool isOn);
    void switchOff();

    /// Makes the runtime describe its networks again.
    void resume();
    void selectCounters();

private:
    void onMetadata(const decoder::StreamMetadata& metadata) override;
    void onCounterDirectory(const decoder::CounterDirectory& directory) override;
    void inspect(std::string_view packets);
    void report(const ProblemKind& kind, const QStringList& details);
    void writeCompanion(const std::function<void()>& write);

    const LiveOptions& m_options;
    CommandSender m_send;
    RecordingState m_state;
    decoder::StreamDecoder m_decoder{*this};
    decoder::ByteOrder m_order = decoder::ByteOrder::Little;
    std::unique_ptr<RecordingFile> m_file;
    std::optional<CompanionWriter> m_companion;
    decoder::PacketSorter m_sorter;
    std::vector<decoder::CounterRecord> m_counters;
    relay::GapSize m_dropped;
    bool m_usesRawClock = true;
    bool m_hasChanged = false;
    bool m_isSelectionDue = false;
};

} // namespace nnscope
