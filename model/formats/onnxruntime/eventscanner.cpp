// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/eventscanner.h"

#include <utility>

namespace nnscope::onnxruntime {

void EventScanner::feed(std::string_view text)
{
    m_pending.append(text);
    scan(false);
}

EventScanner::Flaws EventScanner::finish()
{
    scan(true);
    m_flaws.isCutShort = !m_isClosed;
    if (!m_flaws.isCutShort)
        endLoss();
    return m_flaws;
}

void EventScanner::scan(bool isAtEnd)
{
    constexpr std::size_t LongestEvent = std::size_t(1) << 20;
    const std::string_view pending = m_pending;
    std::size_t done = 0;
    while (done < pending.size()) {
        const std::string_view text = pending.substr(done, LongestEvent);
        if (text.front() != '{') {
            passOver(text.front(), m_offset + done++);
            continue;
        }
        const std::size_t length = takeEvent(text, m_offset + done, !isAtEnd && text.size() < LongestEvent);
        if (length == 0)
            break;
        done += length;
    }
    m_pending.erase(0, done);
    m_offset += done;
}

std::size_t EventScanner::takeEvent(std::string_view text, std::uint64_t offset, bool canGrow)
{
    const EventParser::Result result = m_parser.parse(text);
    if (result.outcome == EventParser::Unfinished && canGrow)
        return 0;
    if (result.outcome == EventParser::Damaged || result.outcome == EventParser::Unfinished) {
        // A tool may have put the list into an object.
        constexpr std::size_t LongestWrapper = 100;
        const bool isWrapper = !m_hasEvents && text.substr(0, LongestWrapper).find("\"traceEvents\"") != text.npos;
        if (!isWrapper && !m_isClosed)
            m_lostAt = m_lostAt.value_or(offset);
        passOver('{', offset);
        return 1;
    }
    endLoss();
    m_hasEvents = true;
    m_isClosed = false;
    m_hasLineEnded = false;
    if (result.outcome == EventParser::Span)
        m_take(result.event);
    return result.length;
}

void EventScanner::endLoss()
{
    if (!m_lostAt)
        return;
    ++m_flaws.damaged;
    m_flaws.firstDamage = m_flaws.firstDamage.value_or(*m_lostAt);
    m_lostAt.reset();
}

void EventScanner::passOver(char between, std::uint64_t offset)
{
    const bool followsLine = std::exchange(m_hasLineEnded, between == '\n');
    if (between == ' ' || between == '\n' || between == '\r' || between == '\t')
        return;
    // Other text may stand before and after the list. A brace before it is the rest of an event.
    if (between == ']' && m_hasEvents && (!m_lostAt || followsLine))
        m_isClosed = true;
    else if (m_hasEvents ? between != ',' && !m_isClosed : between == '}')
        m_lostAt = m_lostAt.value_or(offset);
}

} // namespace nnscope::onnxruntime
