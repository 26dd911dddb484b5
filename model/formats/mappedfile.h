// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"

#include <QString>

#include <atomic>
#include <csignal>

namespace nnscope {

/// Gives the bytes of a regular file straight from the page cache, a window at a time. Only the window counts as
/// the program's memory.
///
/// Another process may cut the file at any time. Touching what is gone raises SIGBUS, so a handler puts zeros in its
/// place, and requireWhole() then refuses the result. A thread may have one of these, and only it may read the bytes.
class MappedFile {
public:
    static constexpr std::int64_t UsualWindow = std::int64_t(2) << 20;

    /// Begins at the start. The descriptor must stay open, and keeps its own position.
    explicit MappedFile(int descriptor);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    /// The next window, valid until the next call. None at the end, or where the file cannot be mapped.
    decoder::Bytes next(std::int64_t windowSize = UsualWindow);

    /// How many bytes it has given.
    std::int64_t position() const { return m_position; }

    /// Throws Error, which begins with the name, unless all the bytes that it gave were the file's own.
    void requireWhole(const QString& name) const;

private:
    bool isWhole() const;
    static void onBusError(int signal, siginfo_t* info, void* context);
    void unmap();

    int m_descriptor;
    std::int64_t m_position = 0;
    std::span<std::byte> m_window;
    std::atomic<bool> m_hasZeros = false;
};

} // namespace nnscope
