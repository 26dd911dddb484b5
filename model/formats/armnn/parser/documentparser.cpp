// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/documentparser.h"

#include "model/formats/scanning.h"

#include <algorithm>
#include <limits>

namespace nnscope::armnn {

namespace {

constexpr std::size_t MaxSplitName = 4096;

/// Another thread's log line can begin right after a number.
bool canFollowNumber(std::string_view rest)
{
    constexpr std::string_view Starts[] = {",", "]", "Info:", "Warning:", "Error:", "Debug:", "Trace:", "Fatal:"};
    return rest.empty() || std::any_of(std::begin(Starts), std::end(Starts), [&](std::string_view start) {
               return rest.starts_with(start);
           });
}

/// What JSON tools write in place of a number. Where it is none, NaN keeps the later values with their inferences.
std::optional<double> takeStandIn(std::string_view& text)
{
    constexpr double NotANumber = std::numeric_limits<double>::quiet_NaN();
    if (text.starts_with("null")) {
        text.remove_prefix(4);
        return NotANumber;
    }
    const std::size_t end = text.starts_with('"') ? findQuote(text, 1) : std::string_view::npos;
    if (end == std::string_view::npos)
        return std::nullopt;
    std::string_view content = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    const std::optional<double> value = takeNumber(content);
    return value && content.empty() ? *value : NotANumber;
}

} // namespace

DocumentParser::DocumentParser(Oddities& oddities, const std::uint64_t& line, bool isExcerpt)
    : m_builder(oddities, line, isExcerpt)
    , m_hasKey(!isExcerpt)
    , m_hasBegun(isExcerpt)
    , m_hasMemberPerLine(isExcerpt)
{
}

std::string_view DocumentParser::read(std::string_view text, std::size_t reserve, bool startsLine)
{
    bool isWholeLine = startsLine && reserve == 0;
    if (!m_splitName.empty() && continueSplitName(text))
        return {};
    for (text = withoutLeadingBlanks(text); text.size() > reserve && !isClosed(); text = withoutLeadingBlanks(text)) {
        if (!readToken(text, isWholeLine))
            break;
        isWholeLine = false;
    }
    return text;
}

bool DocumentParser::readToken(std::string_view& text, bool isWholeLine)
{
    const char first = text.front();
    if (first == '{')
        return readOpeningBrace(text);
    if (!m_hasBegun)
        return false;

    if (first == ',') {
        text.remove_prefix(1);
    } else if (first == '}' || first == ']') {
        if (m_builder.isInArray() != (first == ']'))
            return false;
        m_builder.close();
        m_hasKey = false;
        text.remove_prefix(1);
    } else if (m_builder.wantsValues()) {
        return readNumber(text, isWholeLine);
    } else if (first == '[') {
        if (!m_hasKey && !m_builder.isInArray())
            return false;
        m_builder.openArray(m_hasKey ? m_key : std::string());
        m_hasKey = false;
        text.remove_prefix(1);
    } else if (text.starts_with(RootKey) && !m_hasKey) {
        return false;
    } else {
        return m_hasKey || m_builder.isInArray() ? readValue(text) : readKey(text, isWholeLine);
    }
    return true;
}

bool DocumentParser::readOpeningBrace(std::string_view& text)
{
    if (!m_hasBegun) {
        m_hasBegun = true;
        m_hasMemberPerLine = text.size() == 1;
    } else if (m_hasKey) {
        m_builder.openObject(m_key);
    } else if ((m_builder.isInArray() && !m_builder.wantsValues()) || m_followsName) {
        m_builder.openObject({});
    } else {
        return false;
    }
    m_hasKey = false;
    m_followsName = false;
    text.remove_prefix(1);
    return true;
}

bool DocumentParser::readKey(std::string_view& text, bool isWholeLine)
{
    if (text.front() != '"')
        return false;
    m_followsName = false;

    // A name may hold quotes, so as Arm NN lays it out, only the end of the line tells where the name ends.
    const bool isOwnLine = isWholeLine && m_hasMemberPerLine;
    if (isOwnLine && text.size() > ObjectOpening.size() && text.ends_with(ObjectOpening)) {
        m_builder.openObject(text.substr(1, text.size() - 1 - ObjectOpening.size()));
        text = {};
        return true;
    }

    for (std::size_t end = findQuote(text, 1); end != std::string_view::npos; end = findQuote(text, end + 1)) {
        const std::string_view rest = withoutLeadingBlanks(text.substr(end + 1));
        if (rest.starts_with(':')) {
            m_key = text.substr(1, end - 1);
            m_hasKey = true;
            text = rest.substr(1);
            return true;
        }
    }
    if (!isOwnLine)
        return false;
    m_splitName = text;
    text = {};
    return true;
}

bool DocumentParser::continueSplitName(std::string_view line)
{
    const bool isMember = withoutLeadingBlanks(line).find_first_of("\"{}") == 0;
    if (isMember || m_splitName.size() + line.size() > MaxSplitName) {
        m_splitName.clear();
        return false;
    }
    m_splitName.append("\n").append(line);
    if (line.ends_with(ObjectOpening)) {
        m_builder.openObject(std::string_view(m_splitName).substr(1, m_splitName.size() - 1 - ObjectOpening.size()));
        m_splitName.clear();
    }
    return true;
}

bool DocumentParser::readValue(std::string_view& text)
{
    std::string_view value;
    if (text.front() == '"') {
        // A tensor without dimensions lacks the closing quote.
        const std::size_t end = std::min(findQuote(text, 1), text.size());
        value = text.substr(1, end - 1);
        text.remove_prefix(std::min(end + 1, text.size()));
    } else {
        value = text.substr(0, text.find_first_of(",]} \t"));
        if (!isDigit(value.front()) && value.front() != '-' && value != "true" && value != "false" && value != "null")
            return false;
        text.remove_prefix(value.size());
    }
    if (m_hasKey) {
        m_builder.addMember(m_key, value);
        m_followsName = m_key == "Name" && m_builder.wantsLayerDetails();
    }
    m_hasKey = false;
    return true;
}

bool DocumentParser::readNumber(std::string_view& text, bool isWholeLine)
{
    std::string_view rest = text;
    std::optional<double> value = takeNumber(rest);
    if (!value)
        value = takeStandIn(rest);
    if (!value)
        return false;

    const std::size_t length = text.size() - rest.size();
    if (isWholeLine && rest.size() > 1) {
        // Arm NN prints one number a line, so more digits can only be the rest of it, in another locale.
        if (const auto local = localNumber(text.substr(0, text.size() - (text.back() == ',' ? 1 : 0)))) {
            m_builder.addValue(*local);
            text = {};
            return true;
        }
    }
    if (!canFollowNumber(withoutLeadingBlanks(rest)))
        return false;
    m_hasSixDecimals = m_hasSixDecimals && length > 7 && text[length - 7] == '.';
    m_builder.addValue(*value);
    text = rest;
    return true;
}

} // namespace nnscope::armnn
