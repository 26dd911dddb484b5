// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nnscope {

/// What a logger puts around every line: a timestamp, a tag, a process id. It is learnt from a line whose own text is
/// known, and then recognised by its shape, in which figures may change but words may not.
class LineFrame {
public:
    LineFrame() = default;

    /// From what stands before and after that text. `lineBefore` may be a header that every line gets.
    LineFrame(std::string_view before, std::string_view after, std::string_view lineBefore);

    /// The line without the frame, or nothing if it has none.
    std::optional<std::string_view> contentOf(std::string_view line) const;

    /// Whether the line is only part of the frame: a header, or the empty line that ends its record.
    bool swallows(std::string_view line);

private:
    std::string m_before;
    std::string m_after;
    std::string m_header;
    bool m_followsHeader = false;
};

} // namespace nnscope
