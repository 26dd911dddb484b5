// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/models/flattable.h"

#include "model/base/error.h"
#include "model/trace/limits.h"

#include <bit>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

static_assert(std::endian::native == std::endian::little);

const std::uint8_t* unsignedBytes(QByteArrayView bytes)
{
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

} // namespace

FlatFile::FlatFile(QByteArrayView bytes)
    : FlatFile(bytes, std::min<std::size_t>(4 * bytes.size(), std::size_t(256) << 20) + (std::size_t(1) << 20))
{
}

// The weights of a model of over 2 GB lie after its FlatBuffer.
FlatFile::FlatFile(QByteArrayView bytes, std::size_t allowance)
    : m_bytes(bytes)
    , m_verifier(unsignedBytes(bytes), std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1), 1,
                 std::numeric_limits<flatbuffers::uoffset_t>::max())
    , m_allowance(allowance)
{
}

FlatTable FlatFile::root()
{
    // One may lie inside another, at an offset that the outer one gives.
    require(reinterpret_cast<std::uintptr_t>(m_bytes.data()) % sizeof(flatbuffers::uoffset_t) == 0);
    return tableAt(unsignedBytes(m_bytes));
}

void FlatFile::require(bool holds) const
{
    if (!holds)
        throw Error(u"is damaged or cut short: it points to data that its %1 bytes do not have."_s.arg(size()));
}

void FlatFile::spend(std::size_t bytes)
{
    if (bytes > m_allowance)
        throw Error(u"is damaged: it lists far more than a file of its size can hold."_s);
    m_allowance -= bytes;
}

FlatTable FlatFile::tableAt(const std::uint8_t* offset)
{
    constexpr std::size_t SmallestTable = 16;
    spend(SmallestTable);
    const flatbuffers::uoffset_t distance = m_verifier.VerifyOffset(offset - unsignedBytes(m_bytes));
    require(distance != 0 && m_verifier.VerifyTableStart(offset + distance) && m_verifier.EndTable());
    FlatTable table;
    table.m_file = this;
    table.m_table = reinterpret_cast<const flatbuffers::Table*>(offset + distance);
    return table;
}

const std::uint8_t* FlatTable::addressOf(int field, std::size_t size) const
{
    const auto slot = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
    const flatbuffers::voffset_t offset = m_table ? m_table->GetOptionalFieldOffset(slot) : 0;
    if (offset == 0)
        return nullptr;
    const auto* base = reinterpret_cast<const std::uint8_t*>(m_table);
    m_file->require(m_file->m_verifier.Verify(base - unsignedBytes(m_file->m_bytes) + offset, size));
    return base + offset;
}

QByteArrayView FlatTable::contents(int field, std::size_t elementSize) const
{
    const std::uint8_t* offset = addressOf(field, sizeof(flatbuffers::uoffset_t));
    if (!offset)
        return {};
    const flatbuffers::Verifier& verifier = m_file->m_verifier;
    const flatbuffers::uoffset_t distance = verifier.VerifyOffset(offset - unsignedBytes(m_file->m_bytes));
    m_file->require(distance != 0 && verifier.VerifyVectorOrString(offset + distance, elementSize));
    const auto count = flatbuffers::ReadScalar<flatbuffers::uoffset_t>(offset + distance);
    return {offset + distance + sizeof(count), static_cast<qsizetype>(count * elementSize)};
}

QString FlatTable::text(int field) const
{
    const QByteArrayView bytes = contents(field, 1);
    if (!bytes.isEmpty())
        m_file->spend(static_cast<std::size_t>(bytes.size()));
    return QString::fromUtf8(bytes);
}

FlatTable FlatTable::table(int field) const
{
    const std::uint8_t* offset = addressOf(field, sizeof(flatbuffers::uoffset_t));
    return offset ? m_file->tableAt(offset) : FlatTable();
}

void FlatTable::forEachTable(int field, std::size_t most, const char* things,
                             const std::function<void(const FlatTable&)>& visit) const
{
    constexpr qsizetype Step = sizeof(flatbuffers::uoffset_t);
    const QByteArrayView offsets = contents(field, Step);
    for (qsizetype at = 0; at < offsets.size(); at += Step) {
        limits::check(static_cast<std::size_t>(at / Step), most, things);
        visit(m_file->tableAt(unsignedBytes(offsets) + at));
    }
}

std::vector<FlatTable> FlatTable::tables(int field, std::size_t most, const char* things) const
{
    std::vector<FlatTable> found;
    forEachTable(field, most, things, [&](const FlatTable& each) { found.push_back(each); });
    return found;
}

Index checkedIndex(std::int64_t index, std::size_t count, const char* thing)
{
    if (index < 0 || std::cmp_greater_equal(index, count))
        throw Error(
            u"is damaged: it refers to %1 %2, and has only %3."_s.arg(QLatin1StringView(thing)).arg(index).arg(count));
    return Index(index);
}

} // namespace nnscope
