// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/ids.h"

#include <QByteArrayView>
#include <QString>

#include <flatbuffers/flatbuffers.h>

#include <cstring>
#include <functional>
#include <vector>

namespace nnscope {

class FlatTable;

/// A FlatBuffer without its schema. Each field is verified as it is read. Every call of this class and the next throws
/// Error, with the rest of a sentence about the file, for what lies outside it.
class FlatFile {
public:
    explicit FlatFile(QByteArrayView bytes);
    /// For a file that is all tables, however large. Reading may touch `allowance` bytes in all.
    FlatFile(QByteArrayView bytes, std::size_t allowance);

    FlatTable root();
    qsizetype size() const { return m_bytes.size(); }

private:
    friend class FlatTable;

    void require(bool holds) const;
    /// Many fields can point at the same bytes, so a small file could otherwise fill the memory.
    void spend(std::size_t bytes);
    FlatTable tableAt(const std::uint8_t* offset);

    QByteArrayView m_bytes;
    flatbuffers::Verifier m_verifier;
    std::size_t m_allowance;
};

/// Fields are named by their ids. One that is absent is empty, or has its default.
class FlatTable {
public:
    FlatTable() = default;

    explicit operator bool() const { return m_table != nullptr; }

    template <typename Number>
    Number scalar(int field, Number absent = 0) const
    {
        const std::uint8_t* address = addressOf(field, sizeof(Number));
        if (address)
            std::memcpy(&absent, address, sizeof(Number));
        return absent;
    }

    template <typename Number>
    std::vector<Number> numbers(int field) const
    {
        const QByteArrayView bytes = contents(field, sizeof(Number));
        std::vector<Number> values;
        if (!bytes.isEmpty()) {
            m_file->spend(static_cast<std::size_t>(bytes.size()));
            values.resize(static_cast<std::size_t>(bytes.size()) / sizeof(Number));
            std::memcpy(values.data(), bytes.data(), static_cast<std::size_t>(bytes.size()));
        }
        return values;
    }

    /// The bytes of a vector's elements, which it does not touch.
    QByteArrayView contents(int field, std::size_t elementSize) const;
    QString text(int field) const;
    FlatTable table(int field) const;
    /// Throws LimitError for more than `most`.
    std::vector<FlatTable> tables(int field, std::size_t most, const char* things) const;

    /// The same, but it touches a table only when its turn comes.
    void forEachTable(int field, std::size_t most, const char* things,
                      const std::function<void(const FlatTable&)>& visit) const;

private:
    friend class FlatFile;

    const std::uint8_t* addressOf(int field, std::size_t size) const;

    FlatFile* m_file = nullptr;
    const flatbuffers::Table* m_table = nullptr;
};

/// Throws Error, with the rest of a sentence about the file, unless the index is that of one of so many things.
Index checkedIndex(std::int64_t index, std::size_t count, const char* thing);

} // namespace nnscope
