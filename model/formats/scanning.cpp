// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/scanning.h"

#include <QString>

#include <algorithm>
#include <charconv>
#include <limits>

namespace nnscope {

namespace {

/// The length of the digit group separator at the front, or 0.
std::size_t separatorLength(std::string_view text)
{
    for (const std::string_view separator : {",", ".", "'", " ", "\u00a0", "\u202f", "\u2019"}) {
        if (text.starts_with(separator))
            return separator.size();
    }
    return 0;
}

std::optional<char32_t> takeCodeUnit(std::string_view& text)
{
    std::uint16_t unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")
        || std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6)
        return std::nullopt;
    text.remove_prefix(6);
    return unit;
}

} // namespace

std::string_view withoutTrailingBlanks(std::string_view text)
{
    while (!text.empty()) {
        if (text.back() == '\t' || text.back() == ' ')
            text.remove_suffix(1);
        else if (text.back() == '\xa0' && text.ends_with("\xc2\xa0"))
            text.remove_suffix(2);
        else
            break;
    }
    return text;
}

std::string withPlainSpaces(std::string_view text)
{
    constexpr std::string_view NoBreakSpace = "\u00a0";
    std::string result;
    for (std::size_t at = 0; (at = text.find(NoBreakSpace)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).push_back(' ');
        text.remove_prefix(at + NoBreakSpace.size());
    }
    return result.append(text);
}

std::string_view withoutQuoteMarks(std::string_view line)
{
    while (!line.empty() && line.front() == '>')
        line.remove_prefix(line.starts_with("> ") ? 2 : 1);
    return line;
}

std::optional<double> takeNumber(std::string_view& text)
{
    double value = std::numeric_limits<double>::quiet_NaN();
    const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
    if (end == text.data())
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

std::optional<double> localNumber(std::string_view text)
{
    constexpr std::size_t Decimals = 6;
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    if (text.size() < Decimals + 2)
        return std::nullopt;
    const std::size_t mark = text.size() - Decimals - 1;
    const std::string_view whole = text.substr(0, mark);
    const std::string_view fraction = text.substr(mark + 1);
    if ((text[mark] != '.' && text[mark] != ',') || whole.find(text[mark]) != std::string_view::npos
        || !std::all_of(fraction.begin(), fraction.end(), isDigit))
        return std::nullopt;
    const auto units = wholeNumber(whole);
    if (!units)
        return std::nullopt;
    const double value = static_cast<double>(*units) + static_cast<double>(wholeNumber(fraction).value_or(0)) / 1e6;
    return negative ? -value : value;
}

std::optional<std::uint64_t> wholeNumber(std::string_view text)
{
    std::uint64_t value = 0;
    for (bool isFirst = true;; isFirst = false) {
        std::size_t digits = 0;
        for (; digits < text.size() && isDigit(text[digits]); ++digits) {
            const auto digit = static_cast<std::uint64_t>(text[digits] - '0');
            if (value > (std::numeric_limits<std::uint64_t>::max() - digit) / 10)
                return std::nullopt;
            value = value * 10 + digit;
        }
        text.remove_prefix(digits);
        if (digits == 0)
            return std::nullopt;
        if (text.empty())
            return isFirst || digits == 3 ? std::optional(value) : std::nullopt;
        const std::size_t separator = separatorLength(text);
        if (separator == 0 || digits > 3)
            return std::nullopt;
        text.remove_prefix(separator);
    }
}

std::size_t findQuote(std::string_view text, std::size_t from)
{
    for (std::size_t at = from; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"')
            return at;
    }
    return std::string_view::npos;
}

std::optional<std::string> unescaped(std::string_view text)
{
    constexpr std::string_view Letters = "\"\\/bfnrt";
    constexpr std::string_view Meanings = "\"\\/\b\f\n\r\t";
    std::string result;
    while (!text.empty()) {
        if (text.front() == '"')
            return std::nullopt;
        if (text.front() != '\\') {
            result += text.front();
            text.remove_prefix(1);
        } else if (auto code = takeCodeUnit(text)) {
            if (*code >= 0xd800 && *code < 0xdc00)
                code = 0x10000 + ((*code & 0x3ff) << 10) + (takeCodeUnit(text).value_or(0) & 0x3ff);
            result += QStringView(QChar::fromUcs4(*code)).toUtf8().toStdString();
        } else {
            const std::size_t letter = text.size() > 1 ? Letters.find(text[1]) : std::string_view::npos;
            if (letter == std::string_view::npos)
                return std::nullopt;
            result += Meanings[letter];
            text.remove_prefix(2);
        }
    }
    return result;
}

} // namespace nnscope
