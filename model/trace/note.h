// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/base/basics.h"

#include <QString>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace nnscope {

/// What the user wrote about a moment or a range.
struct Note {
    static constexpr qsizetype LongestText = 1000;
    static constexpr std::size_t MostOfOneRun = 10'000;

    std::int64_t id = 0; ///< It stays the same through edits.
    QString text; ///< As it was typed or stored. An edit that leaves it empty deletes the note.
    TimeRange span;
    bool isStored = true;

    bool operator==(const Note&) const = default;
};

inline void sortNotes(std::vector<Note>& notes)
{
    std::ranges::sort(notes, {}, [](const Note& note) { return std::pair(note.span.begin, note.id); });
}

/// The file that a trace takes its clock from, and beside which its notes are kept.
struct TraceOrigin {
    QString path; ///< Empty for a pipe.
    qint64 size = 0; ///< When it was read.
    QString digest; ///< Of both ends of that many bytes.
    std::optional<Nanos> beginning{}; ///< Stored notes count from here. Other inputs may add earlier spans.
    QString content{}; ///< As `digest`, but the same whether or not the file is packed.
};

} // namespace nnscope
