// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/lineframe.h"

#include "model/formats/scanning.h"

#include <algorithm>
#include <utility>

namespace nnscope {

namespace {

constexpr std::size_t LongestFrame = 300;

bool isCapital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool isInWord(char c)
{
    return isDigit(c) || isCapital(c) || (c >= 'a' && c <= 'z');
}

/// Removes a run of letters and digits, or else one character, and the blanks before it.
std::string_view takePiece(std::string_view& text)
{
    text = withoutLeadingBlanks(text);
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, isInWord) - text.begin());
    const std::string_view piece = text.substr(0, std::max<std::size_t>(word, 1));
    text.remove_prefix(piece.size());
    return piece;
}

bool areAlike(std::string_view a, std::string_view b)
{
    // Months, days of the week, AM and PM, and levels of one letter.
    const bool areAbbreviations = a.size() == b.size() && a.size() <= 3 && isCapital(a[0]) && isCapital(b[0]);
    return a == b || areAbbreviations || (std::ranges::any_of(a, isDigit) && std::ranges::any_of(b, isDigit));
}

std::optional<std::string_view> afterShape(std::string_view shape, std::string_view line)
{
    const bool endsInWord = !shape.empty() && isInWord(shape.back());
    while (!shape.empty()) {
        if (!areAlike(takePiece(shape), takePiece(line)))
            return std::nullopt;
    }
    // Or the whole part of a number would pass for a line's number.
    return endsInWord && line.starts_with('.') ? std::nullopt : std::optional(line);
}

std::string_view trimmedFrame(std::string_view text)
{
    return text.size() > LongestFrame ? std::string_view() : withoutLeadingBlanks(withoutTrailingBlanks(text));
}

} // namespace

LineFrame::LineFrame(std::string_view before, std::string_view after, std::string_view lineBefore)
    : m_before(trimmedFrame(before))
    , m_after(trimmedFrame(after))
{
    if (m_before.empty() && lineBefore.starts_with("[ ") && lineBefore.ends_with(" ]"))
        m_header = trimmedFrame(lineBefore);
}

std::optional<std::string_view> LineFrame::contentOf(std::string_view line) const
{
    if (!m_after.empty() && line.ends_with(m_after))
        line = withoutTrailingBlanks(line.substr(0, line.size() - m_after.size()));
    return m_before.empty() ? line : afterShape(m_before, line);
}

bool LineFrame::swallows(std::string_view line)
{
    if (m_header.empty())
        return false;
    const bool isHeader = afterShape(m_header, line) == std::string_view();
    const bool followsHeader = std::exchange(m_followsHeader, isHeader);
    return isHeader || (line.empty() && !followsHeader);
}

} // namespace nnscope
