// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/reportreader.h"

#include "model/formats/armnn/parser/loglines.h"
#include "model/formats/armnn/parser/openings.h"
#include "model/formats/armnn/parser/totalsrow.h"
#include "model/formats/scanning.h"

#include <algorithm>

namespace nnscope::armnn {

namespace {

// A minified report is one line, so a line is read in parts once it is this long.
constexpr std::size_t LongLine = std::size_t(1) << 20;
constexpr std::size_t LongestToken = std::size_t(1) << 16;

bool interruptsLine(char c)
{
    return static_cast<unsigned char>(c) <= '\x1b' && (c == '\n' || c == '\r' || c == '\x1b');
}

/// A fence of Markdown may stand on a line of its own, or at the end of the last.
std::string_view withoutFence(std::string_view line)
{
    const std::size_t end = line.find_last_not_of(line.ends_with('~') ? '~' : '`') + 1;
    return line.size() - end >= 3 ? withoutTrailingBlanks(line.substr(0, end)) : line;
}

} // namespace

void ReportReader::feed(std::string_view text)
{
    while (!(text = skipColourCode(text)).empty()) {
        const std::string_view window = text.substr(0, LongestToken);
        const auto length = static_cast<std::size_t>(
            std::find_if(window.begin(), window.end(), [](char c) { return interruptsLine(c); }) - window.begin());
        m_line.append(text.data(), length);
        text.remove_prefix(length);
        const bool afterCarriageReturn = std::exchange(m_afterCarriageReturn, false) && length == 0;
        if (m_line.size() > LongLine)
            readPartOfLongLine();
        if (length == window.size())
            continue;

        const char control = text.front();
        text.remove_prefix(1);
        m_afterCarriageReturn = control == '\r';
        if (control == '\x1b')
            m_escape = Escape::Begun;
        else if (!afterCarriageReturn)
            endLine();
    }
}

std::string_view ReportReader::skipColourCode(std::string_view text)
{
    while (m_escape != Escape::None && !text.empty()) {
        const char c = text.front();
        if (m_escape == Escape::Begun ? c != '[' : c < ' ') {
            m_escape = Escape::None;
            break;
        }
        m_escape = m_escape == Escape::Begun || c < '@' ? Escape::Parameters : Escape::None;
        text.remove_prefix(1);
    }
    return text;
}

void ReportReader::endLine()
{
    const std::string_view whole = withoutTrailingBlanks(m_atLineStart ? withoutQuoteMarks(m_line) : m_line);
    if (!m_frame.swallows(whole)) {
        const std::string_view bare = withoutFence(whole);
        if (m_atLineStart && (!m_document || m_document->isBetweenExcerpts()))
            lookForOpening(bare);
        const std::optional<std::string_view> content = m_atLineStart ? m_frame.contentOf(bare) : bare;
        m_isFramed = content.has_value();
        const std::string_view line = withoutTrailingBlanks(content.value_or(bare));
        m_wholeLine = bare;
        readText(line, 0);
        m_afterBlankLine = line.empty() || bare.size() < whole.size();
    }
    if (!m_document)
        m_previousLine.assign(whole.substr(0, LongestToken));
    m_atLineStart = true;
    m_line.clear();
    ++m_lineNumber;
}

void ReportReader::lookForOpening(std::string_view line)
{
    const std::string plain = withPlainSpaces(line);
    const std::optional<Opening> opening = findOpening(plain);
    if (!opening)
        return;
    switch (opening->kind) {
    case Opening::Document:
        break;
    case Opening::DocumentExcerpt:
        if (m_document)
            return;
        endProfile(m_afterBlankLine);
        m_document.emplace(m_report.oddities, m_lineNumber, true);
        break;
    case Opening::Sequence:
        endProfile(m_afterBlankLine);
        // The sequences under each inference are incomplete repeats.
        m_skipsRows = std::exchange(m_inPerInferencePart, false);
        if (!m_skipsRows)
            m_table.emplace(false);
        break;
    case Opening::SequenceExcerpt:
        // The end of an inference is of use only if no whole one follows.
        if (m_skipsRows || (m_table && !(m_table->isAdrift() && mentions(plain, "EnqueueWorkload"))))
            return;
        m_table.reset();
        endProfile(m_afterBlankLine);
        m_table.emplace(true);
        break;
    case Opening::Totals:
    case Opening::TotalsExcerpt:
        if (m_totals && opening->kind == Opening::TotalsExcerpt)
            return;
        endProfile(true);
        m_totals = {.isWhole = opening->kind == Opening::Totals};
        break;
    }
    m_frame = LineFrame(opening->before, opening->after, m_previousLine);
    m_isHeading = opening->kind == Opening::Sequence || opening->kind == Opening::Totals;
    m_rowsAreFramed = false;
}

void ReportReader::readPartOfLongLine()
{
    const std::size_t unread = readText(m_line, LongestToken).size();
    m_line.erase(0, m_line.size() - unread);
    m_atLineStart = false;
}

std::string_view ReportReader::readText(std::string_view text, std::size_t reserve)
{
    for (bool startsLine = m_atLineStart; text.size() > reserve; startsLine = false) {
        if (m_document) {
            text = m_document->read(text, reserve, startsLine);
            if (m_document->isClosed())
                endProfile(false);
            if (text.size() <= reserve)
                break;
        }
        if (!beginDocument(text, reserve)) {
            if (reserve == 0)
                readOtherLine(withPlainSpaces(text));
            return text.substr(text.size() - reserve);
        }
    }
    return text;
}

bool ReportReader::beginDocument(std::string_view& text, std::size_t reserve)
{
    constexpr std::string_view Key = DocumentParser::RootKey;
    for (std::size_t at = text.find(Key); at < text.size() - reserve; at = text.find(Key, at + 1)) {
        const std::string_view rest = withoutLeadingBlanks(text.substr(at + Key.size()));
        if (!rest.starts_with(':'))
            continue;
        const std::string_view value = withoutLeadingBlanks(rest.substr(1));
        if (value.empty() || value.starts_with('{')) {
            endProfile(m_afterBlankLine);
            m_document.emplace(m_report.oddities, m_lineNumber, false);
            text = value;
            return true;
        }
    }
    return false;
}

bool ReportReader::readRow(std::string_view line)
{
    // A logger may frame every line of a table, or only the first. It does not change its mind in between.
    if (m_rowsAreFramed && !m_isFramed)
        return false;
    std::optional<EventTotals> totals = m_totals ? parseTotalsRow(line) : std::nullopt;
    if (totals) {
        limits::check(m_totals->rows.size(), MaxEvents, "events");
        m_totals->rows.push_back(std::move(*totals));
    } else if (!m_table || !m_table->readRow(line)) {
        return false;
    }
    m_rowsAreFramed = m_isFramed;
    return true;
}

void ReportReader::readOtherLine(std::string_view line)
{
    // A heading ends a document that was cut short.
    if (m_document && mentions(line, "Event S"))
        lookForOpening(m_wholeLine);
    if (std::exchange(m_isHeading, false) || readRow(line))
        return;
    if (mentions(line, "Begin Inference: ")) {
        m_inPerInferencePart = true;
        return;
    }
    if (!m_document && m_afterBlankLine)
        endProfile(true);
    if ((m_document && !m_document->isBetweenExcerpts()) || m_table)
        m_report.oddities.note(Oddity::ForeignText, m_lineNumber);
    // What was taken for a frame may be the log's own `Info:`.
    readLogLine(withPlainSpaces(m_wholeLine), m_report);
}

void ReportReader::endProfile(bool tableIsWhole)
{
    if (m_totals) {
        m_totals->isWhole = m_totals->isWhole && tableIsWhole;
        m_prints.keep(*std::exchange(m_totals, std::nullopt));
    }
    if (!m_document && !m_table)
        return;
    m_report.log.hasSeenPrint = true;
    Profile profile = takeProfile(tableIsWhole);
    if (profile.isCutShort && !profile.isExcerpt)
        m_report.oddities.note(Oddity::CutShort, m_lineNumber);
    m_prints.keep(std::move(profile));
}

Profile ReportReader::takeProfile(bool tableIsWhole)
{
    // The parser leaves first, because one that ran out of memory while finishing cannot finish again.
    if (m_document)
        return std::exchange(m_document, std::nullopt)->finish();
    Profile profile = std::exchange(m_table, std::nullopt)->finish();
    profile.isCutShort = !tableIsWhole;
    return profile;
}

Report ReportReader::finish()
{
    if (!m_line.empty())
        endLine();
    --m_lineNumber;
    endProfile(m_afterBlankLine);
    m_prints.dropRepeats();
    return std::move(m_report);
}

Report ReportReader::abandon()
{
    if ((m_document || m_table) && m_report.profiles.size() < limits::Networks)
        m_prints.keep(takeProfile(false));
    if (!m_report.profiles.empty())
        m_report.totals.clear();
    return std::move(m_report);
}

} // namespace nnscope::armnn
