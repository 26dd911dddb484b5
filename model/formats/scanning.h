// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The small pieces of text that a report is made of.
namespace nnscope {

inline bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

inline bool mentions(std::string_view line, std::string_view text)
{
    return line.find(text) != std::string_view::npos;
}

/// Blanks are spaces, tabs and the no-break spaces that forums turn them into.
inline std::string_view withoutLeadingBlanks(std::string_view text)
{
    while (!text.empty()) {
        if (text.front() == '\t' || text.front() == ' ')
            text.remove_prefix(1);
        else if (text.front() == '\xc2' && text.starts_with("\xc2\xa0"))
            text.remove_prefix(2);
        else
            break;
    }
    return text;
}

std::string_view withoutTrailingBlanks(std::string_view text);

std::string withPlainSpaces(std::string_view text);

/// Without the `> ` marks of a quoted mail, however many.
std::string_view withoutQuoteMarks(std::string_view line);

/// Removes a JSON number from the front. One out of range gives NaN.
std::optional<double> takeNumber(std::string_view& text);

/// The whole text as a number with six decimals in any locale, such as `1.234,500000`.
std::optional<double> localNumber(std::string_view text);

/// The whole text as a whole number, whose digits may be grouped.
std::optional<std::uint64_t> wholeNumber(std::string_view text);

/// The position of the first quote from `from` on that no backslash escapes, or npos.
std::size_t findQuote(std::string_view text, std::size_t from);

/// The meaning of a JSON string's content, or nothing if no JSON tool can have written it.
std::optional<std::string> unescaped(std::string_view text);

} // namespace nnscope
