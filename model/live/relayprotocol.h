// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

/// What nnscope-relay and the viewer say to each other: a greeting line from the relay, then frames in both directions.
///
/// The relay numbers each runtime's Packets, Gap, Sample and End frames from 1, and keeps them until the viewer has
/// stored them. A viewer that comes back says how far it got, and so misses and repeats nothing.
namespace nnscope::relay {

static_assert(std::endian::native == std::endian::little, "Frames are little-endian, and copied as they are");

/// A login script may print text before this line. The version changes with every change to the frames.
constexpr std::string_view GreetingPrefix = "nnscope-relay protocol ";
constexpr std::string_view ProtocolVersion = "3";

/// Over a link that can die unnoticed, each side sends something this often, and gives up after this much silence.
constexpr int HeartbeatMilliseconds = 2000;
constexpr int SilenceMilliseconds = 7000;

/// For all runtimes together: what waits for the viewer, and what describes the networks.
constexpr std::size_t DefaultSpoolBytes = std::size_t(64) << 20;
constexpr std::size_t MaxDescriptionBytes = std::size_t(128) << 20;

/// Of a frame from the viewer.
constexpr std::size_t MaxRequestBytes = std::size_t(4) << 20;

/// At the beginning of a pattern, it stands for each folder of the device's PATH.
constexpr std::string_view OnSearchPath = "$PATH/";

/// That of a command which could not be started, as in a shell.
constexpr int NotRunStatus = 127;

enum class FrameType : std::uint32_t {
    Heartbeat,

    // From the relay.
    Hello, ///< `number` tells this relay from an earlier one.
    Reporting, ///< `number` is 1 if the runtime is connected and its reporting is on, else 0.
    Begin, ///< The first `number` frames are gone; the payload holds the describing packets among them.
    Packets, ///< Whole packets.
    Gap, ///< A GapSize.
    End, ///< The runtime has closed its connection; or else the payload says why nothing follows.
    Unknown, ///< The runtime that the viewer asked for is not here.
    Notice, ///< Text for the user. `number` is 1 if it tells of lost data.
    Stopped, ///< Everything from before Stop has been sent.

    // From the viewer.
    Stored, ///< The runtime's frames up to `number` are on disk.
    Join, ///< Follows a Stored for each runtime that the viewer knows.
    Command, ///< One whole command for the runtime.
    Stop, ///< End the command, switch every runtime's reporting off, and take no new ones.

    SetSampling, ///< From the viewer. `number` is 1 to sample the device, else 0.
    Sample, ///< From the relay. See devicesample.h.

    // From a viewer that runs commands, one at a time. A zero byte parts the words of a payload.
    Find, ///< Patterns, as a shell takes them. The Answer has the files, each with a zero byte after it.
    Put, ///< The name of a file in the work folder, and bytes to add to it. An Answer follows.
    Run, ///< Folders of libraries or an empty word, and the command. `number` is 1 to run it in the work folder.
    Interrupt, ///< End the command.
    // To that viewer.
    Answer, ///< With `number` 1, the payload says why it failed.
    Output, ///< Both streams of the command.
    Exited, ///< `runtime` is the signal, or else 0 and `number` the status. It follows the End of its runtimes.
};

struct FrameHeader {
    FrameType type = FrameType::Heartbeat;
    std::uint32_t runtime = 0;
    std::uint64_t number = 0;
    std::uint64_t payloadSize = 0;
};
static_assert(sizeof(FrameHeader) == 24);

struct GapSize {
    std::uint64_t packets = 0;
    std::uint64_t bytes = 0;
};

inline std::string encodeFrame(FrameType type, std::uint32_t runtime = 0, std::uint64_t number = 0,
                               std::string_view payload = {})
{
    const FrameHeader header{type, runtime, number, payload.size()};
    std::string bytes;
    bytes.reserve(sizeof header + payload.size());
    bytes.append(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
    return bytes;
}

/// Nothing while it is incomplete.
inline std::optional<FrameHeader> frameHeaderOf(std::string_view bytes)
{
    FrameHeader header;
    if (bytes.size() < sizeof header)
        return std::nullopt;
    std::memcpy(&header, bytes.data(), sizeof header);
    return header;
}

} // namespace nnscope::relay
