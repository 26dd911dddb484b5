// SPDX-License-Identifier: GPL-3.0-or-later
#include "reportreader.h"

#include "loglines.h"
#include "scanning.h"

#include <algorithm>
#include <tuple>

namespace nnscope::report {

namespace {

// A minified report is one line, so a line is read in parts once it is this long.
constexpr std::size_t LongLine = std::size_t(1) << 20;
constexpr std::size_t LongestToken = std::size_t(1) << 16;

bool interruptsLine(char c)
{
    return static_cast<unsigned char>(c) <= '\x1b' && (c == '\n' || c == '\r' || c == '\x1b');
}

bool mentions(std::string_view line, std::string_view text)
{
    return line.find(text) != std::string_view::npos;
}

std::size_t workloadCount(const Profile& profile)
{
    const Event* execute = profile.execute();
    return execute ? execute->children.size() : 0;
}

/// Printing does not clear the profiler, so a later print of a network begins with all that an earlier one has.
bool areOfOneNetwork(const Profile& a, const Profile& b)
{
    if (!a.inference.durations.startsWith(b.inference.durations)
        && !b.inference.durations.startsWith(a.inference.durations))
        return false;
    const std::size_t common = std::min(workloadCount(a), workloadCount(b));
    if (workloadCount(a) != workloadCount(b) && !a.isCutShort && !b.isCutShort && !a.fromTables && !b.fromTables)
        return false;
    for (std::size_t i = 0; i < common; ++i) {
        const Event& first = a.execute()->children[i];
        const Event& second = b.execute()->children[i];
        if (first.name != second.name || (first.guid && second.guid && first.guid != second.guid))
            return false;
    }
    return true;
}

/// All layers matter more than the latest inferences, and the JSON says more than the tables.
auto fullness(const Profile& profile)
{
    return std::tuple(workloadCount(profile), profile.inference.durations.size(), !profile.fromTables,
                      !profile.isCutShort);
}

Emptiness emptinessOf(const Profile& profile)
{
    if (profile.isCutShort)
        return Emptiness::CutShort;
    if (!profile.optimisation.durations.empty() || !profile.load.durations.empty())
        return Emptiness::NoInference;
    if (!profile.details.empty())
        return profile.inference.name.empty() ? Emptiness::DetailsOnly : Emptiness::NoInference;
    return Emptiness::NothingRecorded;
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
    const std::string_view line = withoutTrailingBlanks(m_atLineStart ? withoutQuoteMarks(m_line) : m_line);
    readText(line, 0);
    m_afterBlankLine = line.empty();
    m_atLineStart = true;
    m_line.clear();
    ++m_lineNumber;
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
            m_document.emplace(m_report.oddities, m_lineNumber);
            text = value;
            return true;
        }
    }
    return false;
}

void ReportReader::readOtherLine(std::string_view line)
{
    if (m_table && m_table->readRow(line))
        return;

    if (mentions(line, "Event Sequence - Name")) {
        endProfile(m_afterBlankLine);
        // The sequences under each inference are incomplete repeats.
        if (!std::exchange(m_inPerInferencePart, false))
            m_table.emplace();
    } else if (mentions(line, "Event Stats - Name")) {
        endProfile(true);
    } else if (mentions(line, "Begin Inference: ")) {
        m_inPerInferencePart = true;
    } else {
        if (m_table && m_afterBlankLine)
            endProfile(true);
        if (m_document || m_table)
            m_report.oddities.note(Oddity::ForeignText, m_lineNumber);
        readLogLine(line, m_report);
    }
}

void ReportReader::endProfile(bool tableIsWhole)
{
    if (!m_document && !m_table)
        return;
    Profile profile = takeProfile(tableIsWhole);
    if (profile.isCutShort)
        m_report.oddities.note(Oddity::CutShort, m_lineNumber);
    keep(std::move(profile));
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

void ReportReader::keep(Profile profile)
{
    if (profile.inference.durations.empty()) {
        m_report.emptiness = std::max(m_report.emptiness, emptinessOf(profile));
        return;
    }
    const std::int64_t duration = profile.inference.durations.front();
    const std::int64_t start = profile.inference.starts.front();
    for (auto [entry, end] = m_byFirstInference.equal_range(duration); entry != end; ++entry) {
        Profile& earlier = m_report.profiles[entry->second];
        const std::int64_t earlierStart = earlier.inference.starts.front();
        const bool startsDiffer = start != earlierStart && start != Series::Missing && earlierStart != Series::Missing;
        if (startsDiffer || !areOfOneNetwork(earlier, profile))
            continue;
        if (fullness(profile) >= fullness(earlier))
            earlier = std::move(profile);
        return;
    }
    checkLimit(m_report.profiles.size(), MaxProfiles, "networks");
    m_report.profiles.push_back(std::move(profile));
    m_byFirstInference.emplace(duration, m_report.profiles.size() - 1);
}

Report ReportReader::finish()
{
    if (!m_line.empty())
        endLine();
    --m_lineNumber;
    endProfile(m_afterBlankLine);
    return std::move(m_report);
}

Report ReportReader::abandon()
{
    if ((m_document || m_table) && m_report.profiles.size() < MaxProfiles)
        keep(takeProfile(false));
    return std::move(m_report);
}

} // namespace nnscope::report
