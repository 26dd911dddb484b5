// SPDX-License-Identifier: GPL-3.0-or-later
#include "controlpackets.h"

namespace nnscope::decoder {
namespace {

class CounterDirectoryReader {
public:
    explicit CounterDirectoryReader(const ByteReader& body)
        : m_body(body)
        , m_old(body.u32(4) == 0)
        , m_allowance(body.size() * Reuse)
    {
    }

    CounterDirectory read()
    {
        CounterDirectory directory{.oldLayout = m_old};
        for (const std::uint64_t at : records(0))
            directory.devices.push_back({m_body.highHalf(at), m_body.lowHalf(at), string(base(at, 8), at + 4)});
        for (const std::uint64_t at : records(8))
            directory.counterSets.push_back({m_body.highHalf(at), m_body.lowHalf(at), string(base(at, 8), at + 4)});
        for (const std::uint64_t at : records(16))
            directory.categories.push_back(category(at));
        return directory;
    }

private:
    static constexpr std::uint64_t HeaderSize = 24;
    static constexpr std::uint64_t CounterSize = 32;

    // Offsets can all point at the same bytes, so what is read from them is limited to a multiple of the packet.
    static constexpr std::uint64_t Reuse = 8;

    void spend(std::uint64_t bytes)
    {
        if (bytes > m_allowance)
            throw Damage{"the counter directory describes more than it holds"};
        m_allowance -= bytes;
    }

    // In the old layout offsets count from the end of a record's fixed part, in the new one from its start.
    std::uint64_t base(std::uint64_t record, std::uint64_t fixedSize) const { return record + (m_old ? fixedSize : 0); }

    std::string string(std::uint64_t from, std::uint64_t offsetField)
    {
        const std::string_view text = m_body.string(from + m_body.u32(offsetField));
        spend(text.size());
        return std::string(text);
    }

    std::vector<std::uint64_t> table(std::uint64_t at, std::uint64_t count, std::uint64_t from) const
    {
        std::vector<std::uint64_t> offsets;
        for (std::uint64_t entry = 0; entry < count; ++entry)
            offsets.push_back(from + m_body.u32(at + 4 * entry));
        return offsets;
    }

    std::vector<std::uint64_t> records(std::uint64_t countField) const
    {
        const std::uint64_t at = base(0, HeaderSize) + m_body.u32(countField + 4);
        const std::uint64_t entries = m_body.highHalf(0) + m_body.highHalf(8) + m_body.highHalf(16);
        return table(at, m_body.highHalf(countField), m_old ? HeaderSize + 4 * entries : at);
    }

    Category category(std::uint64_t at)
    {
        Category category;
        // Builds between 20.02 and 20.05 have the old bases without the leading word.
        if (m_old && m_body.u32(at + 4) != 0) {
            category.device = m_body.highHalf(at);
            category.counterSet = m_body.lowHalf(at);
            at += 4;
        } else if (m_old && m_body.u32(at + 8) == 0) {
            at += 4; // The leading word is there after all, and the category is empty.
        }
        category.name = string(base(at, 12), at + 8);
        const std::uint64_t counters = base(at, 12) + m_body.u32(at + 4);
        for (const std::uint64_t record : table(counters, m_body.highHalf(at), counters))
            category.counters.push_back(counter(record));
        return category;
    }

    CounterRecord counter(std::uint64_t at)
    {
        spend(CounterSize);
        const std::uint64_t from = base(at, CounterSize);
        return {
            .uid = m_body.lowHalf(at),
            .maxUid = m_body.highHalf(at),
            .device = m_body.highHalf(at + 4),
            .counterSet = m_body.lowHalf(at + 4),
            .counterClass = static_cast<CounterRecord::Class>(m_body.highHalf(at + 8)),
            .interpolation = static_cast<CounterRecord::Interpolation>(m_body.lowHalf(at + 8)),
            .multiplier = m_body.f64(at + 12),
            .name = string(from, at + 20),
            .description = string(from, at + 24),
            .units = m_body.u32(at + 28) == 0 ? std::string() : string(from, at + 28),
        };
    }

    const ByteReader& m_body;
    bool m_old;
    std::uint64_t m_allowance;
};

} // namespace

StreamMetadata readMetadata(const ByteReader& body)
{
    if (body.u32(0) != StreamMagic)
        throw Damage{"the stream metadata lacks its magic number"};
    const auto text = [&](std::uint64_t field) {
        return body.u32(field) == 0 ? std::string() : std::string(body.cString(body.u32(field)));
    };
    StreamMetadata metadata{body.isBigEndian(), body.u32(4), body.u32(8), body.u32(12), text(16), text(20),
                            text(24),           text(28),    {}};
    if (const std::uint64_t table = body.u32(32); table != 0) {
        for (std::uint64_t entry = 0; entry < body.highHalf(table); ++entry)
            metadata.packetVersions.push_back({body.u32(table + 4 + 8 * entry), body.u32(table + 8 + 8 * entry)});
    }
    return metadata;
}

CounterDirectory readCounterDirectory(const ByteReader& body)
{
    return CounterDirectoryReader(body).read();
}

CounterSelection readCounterSelection(const ByteReader& body, bool perJob)
{
    CounterSelection selection{.perJob = perJob};
    const std::uint64_t firstUid = perJob ? 8 : 4;
    if (body.size() < firstUid)
        return selection;
    if (perJob)
        selection.object = body.u64(0);
    else
        selection.periodMicroseconds = body.u32(0);
    for (std::uint64_t at = firstUid; at + 2 <= body.size(); at += 2)
        selection.uids.push_back(body.u16(at));
    return selection;
}

CounterCapture readCounterCapture(const ByteReader& body, CounterCapture::Moment moment,
                                  std::vector<CounterValue>& values)
{
    const bool perJob = moment != CounterCapture::Periodic;
    values.clear();
    for (std::uint64_t at = perJob ? 16 : 8; at < body.size(); at += 6)
        values.push_back({body.u16(at), body.u32(at + 2)});
    return {moment, body.u64(0), perJob ? body.u64(8) : 0, values};
}

MessageDirectory readMessageDirectory(const ByteReader& body)
{
    MessageDirectory directory{body.u8(0), body.u8(1), body.u8(2), {}};
    if (directory.pointerSize != 8 || (directory.threadIdSize != 4 && directory.threadIdSize != 8))
        throw Damage{"the message directory declares field widths that Arm NN never uses"};
    std::uint64_t at = 7;
    for (std::uint32_t remaining = body.u32(3); remaining > 0; --remaining) {
        MessageDeclaration& declaration = directory.declarations.emplace_back();
        declaration.id = body.u32(at);
        at += 4;
        for (std::string* text :
             {&declaration.name, &declaration.displayName, &declaration.argumentTypes, &declaration.argumentNames}) {
            *text = body.string(at);
            at += body.stringSize(at);
        }
    }
    return directory;
}

} // namespace nnscope::decoder
