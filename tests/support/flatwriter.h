// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QByteArray>

#include <flatbuffers/flatbuffers.h>

namespace nnscope::test {

/// Writes a FlatBuffer without its schema, the innermost parts first.
class FlatWriter {
public:
    using Part = flatbuffers::Offset<void>;
    using Parts = std::vector<Part>;
    using Numbers = std::vector<std::pair<int, std::int64_t>>;

    /// Each is by the id of its field. Numbers are little-endian, so they also read right as narrower ones.
    Part table(const std::vector<std::pair<int, Part>>& parts, const Numbers& numbers = {})
    {
        const flatbuffers::uoffset_t start = m_builder.StartTable();
        for (const auto& [field, part] : parts)
            m_builder.AddOffset(flatbuffers::FieldIndexToOffset(field), part);
        for (const auto& [field, number] : numbers) {
            if (number >= 0 && number <= std::numeric_limits<int>::max() && !m_isWide)
                m_builder.AddElement<int>(flatbuffers::FieldIndexToOffset(field), int(number));
            else
                m_builder.AddElement<std::int64_t>(flatbuffers::FieldIndexToOffset(field), number);
        }
        m_isWide = false;
        return m_builder.EndTable(start);
    }

    /// For a table with fields of 64 bits.
    Part wideTable(const std::vector<std::pair<int, Part>>& parts, const Numbers& numbers)
    {
        m_isWide = true;
        return table(parts, numbers);
    }

    template <typename Item>
    Part list(const std::vector<Item>& items)
    {
        return m_builder.CreateVector(items).Union();
    }

    Part text(const QByteArray& bytes) { return m_builder.CreateString(bytes.constData(), bytes.size()).Union(); }

    QByteArray finish(Part root, const char* identifier, bool withSize = false)
    {
        if (withSize)
            m_builder.FinishSizePrefixed(root, identifier);
        else
            m_builder.Finish(root, identifier);
        return {reinterpret_cast<const char*>(m_builder.GetBufferPointer()), qsizetype(m_builder.GetSize())};
    }

    qint64 size() const { return m_builder.GetSize(); }

private:
    flatbuffers::FlatBufferBuilder m_builder;
    bool m_isWide = false;
};

} // namespace nnscope::test
