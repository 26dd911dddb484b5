// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// What Arm NN's external profiling stream says, as plain values. Text is the bytes as they were sent.
namespace nnscope::decoder {

using Guid = std::uint64_t;
using Bytes = std::span<const std::byte>;

constexpr std::uint32_t StreamMagic = 0x45495434;
constexpr std::size_t PacketHeaderSize = 8;

/// Arm NN never sends more than 4096 bytes. A length above this one means that the framing is lost.
constexpr std::size_t MaxPacketBody = std::size_t(1) << 20;

/// The first word of a packet's header.
enum class PacketKind : std::uint32_t {
    StreamMetadata = 0x00000000,
    ConnectionAck = 0x00010000,
    CounterDirectory = 0x00020000,
    RequestCounterDirectory = 0x00030000,
    PeriodicSelection = 0x00040000,
    PerJobSelection = 0x00050000,
    ActivateTimeline = 0x00060000,
    DeactivateTimeline = 0x00070000,
    MessageDirectory = 0x04000000,
    TimelineMessages = 0x04010000,
    PeriodicCapture = 0x0C000000,
    PreJobCapture = 0x0C080000,
    PostJobCapture = 0x0C090000,
};

struct Packet {
    PacketKind kind; ///< May be none of the named values.
    Bytes body;
};

struct PacketVersion {
    std::uint32_t kind = 0;
    std::uint32_t version = 0;
};

struct StreamMetadata {
    bool bigEndian = false;
    std::uint32_t version = 0;
    std::uint32_t maxDataLength = 0;
    std::uint32_t processId = 0;
    std::string info;
    std::string hardwareVersion;
    std::string softwareVersion;
    std::string processName;
    std::vector<PacketVersion> packetVersions;
};

struct Device {
    std::uint16_t uid = 0;
    std::uint16_t cores = 0;
    std::string name;
};

struct CounterSet {
    std::uint16_t uid = 0;
    std::uint16_t count = 0; ///< How many of its counters can be active together.
    std::string name;
};

/// One counter, which the format calls an event record.
struct CounterRecord {
    enum Class : std::uint16_t { Delta = 0, Absolute = 1 };
    enum Interpolation : std::uint16_t { Linear = 0, Step = 1 };

    std::uint16_t uid = 0;
    std::uint16_t maxUid = 0; ///< There is one uid for each core, up to this one.
    std::uint16_t device = 0; ///< 0 for none, as for `counterSet`.
    std::uint16_t counterSet = 0;
    Class counterClass = Delta;
    Interpolation interpolation = Linear;
    double multiplier = 1;
    std::string name;
    std::string description;
    std::string units;
};

struct Category {
    std::string name;
    std::uint16_t device = 0; ///< Only up to 20.02, as for `counterSet`.
    std::uint16_t counterSet = 0;
    std::vector<CounterRecord> counters;
};

struct CounterDirectory {
    /// The layout of 20.02 and before, whose built-in counters send running totals although their class says delta.
    bool oldLayout = false;
    std::vector<Device> devices;
    std::vector<CounterSet> counterSets;
    std::vector<Category> categories;
};

struct CounterSelection {
    bool perJob = false;
    std::uint32_t periodMicroseconds = 0; ///< Only if periodic.
    std::uint64_t object = 0; ///< Only if per job.
    std::vector<std::uint16_t> uids;
};

struct CounterValue {
    std::uint16_t uid = 0;
    std::uint32_t value = 0;
};

struct CounterCapture {
    enum Moment { Periodic, BeforeJob, AfterJob };

    Moment moment = Periodic;
    std::uint64_t timestamp = 0;
    std::uint64_t object = 0; ///< Only if per job.
    std::span<const CounterValue> values;
};

struct MessageDeclaration {
    std::uint32_t id = 0;
    std::string name;
    std::string displayName;
    std::string argumentTypes;
    std::string argumentNames;
};

struct MessageDirectory {
    std::uint8_t streamVersion = 0;
    std::uint8_t pointerSize = 0;
    std::uint8_t threadIdSize = 0;
    std::vector<MessageDeclaration> declarations;
};

struct Label {
    Guid guid = 0;
    std::string_view text;
};

struct Entity {
    Guid guid = 0;
};

struct EventClass {
    Guid guid = 0;
    Guid name = 0; ///< 0 up to 20.05.
};

enum class LinkType : std::uint32_t { Retention = 0, Execution = 1, Data = 2, Label = 3 };

struct Relationship {
    LinkType type = LinkType::Retention;
    bool hasAttribute = false; ///< False up to 20.05, where a second relationship describes the first.
    Guid guid = 0;
    Guid head = 0;
    Guid tail = 0;
    Guid attribute = 0;
};

struct Event {
    std::uint64_t timestamp = 0;
    std::uint64_t thread = 0;
    Guid guid = 0;
};

/// The eight messages in which Arm NN, from 20.08 on, reports nearly everything: an entity, its label link, two
/// retention links to it, and two events, each followed by its execution link. Only the links' own GUIDs are left out.
struct SpanMessages {
    Guid entity = 0;
    Guid label = 0;
    Guid labelAttribute = 0;
    Guid firstOwner = 0;
    Guid firstAttribute = 0;
    Guid secondOwner = 0;
    Guid secondAttribute = 0;
    Event firstEvent;
    Guid firstClass = 0;
    Event secondEvent;
    Guid secondClass = 0;
};

struct Fault {
    enum Kind {
        UnknownPacket, ///< Skipped.
        DamagedPacket, ///< The rest of it is skipped.
        FramingLost, ///< Nothing after it can be read.
        NotAStream, ///< It does not begin with stream metadata. Nothing is read.
    };

    Kind kind = UnknownPacket;
    std::uint64_t offset = 0; ///< Of the packet.
    std::string_view detail;
};

} // namespace nnscope::decoder
