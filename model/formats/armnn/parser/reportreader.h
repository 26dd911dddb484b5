// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/documentparser.h"
#include "model/formats/armnn/parser/printchooser.h"
#include "model/formats/armnn/parser/tableparser.h"
#include "model/formats/lineframe.h"

namespace nnscope::armnn {

/// Finds the profiler's output in a text: JSON of any release or tables, whole or in part, alone or in a log.
/// It holds one print of each network and never the text. feed() and finish() throw LimitError past a limit.
class ReportReader {
public:
    ReportReader() = default;
    ReportReader(const ReportReader&) = delete;
    ReportReader& operator=(const ReportReader&) = delete;

    /// The next part of the text, in UTF-8, cut anywhere.
    void feed(std::string_view text);
    Report finish();

    /// In place of finish(): what is complete so far. It may follow a LimitError or std::bad_alloc.
    Report abandon();

private:
    enum class Escape { None, Begun, Parameters };

    std::string_view skipColourCode(std::string_view text);
    void endLine();
    void lookForOpening(std::string_view line);
    void readPartOfLongLine();
    std::string_view readText(std::string_view text, std::size_t reserve);
    bool beginDocument(std::string_view& text, std::size_t reserve);
    bool readRow(std::string_view line);
    void readOtherLine(std::string_view line);
    void endProfile(bool tableIsWhole);
    Profile takeProfile(bool tableIsWhole);

    Report m_report;
    PrintChooser m_prints{m_report};
    std::optional<DocumentParser> m_document;
    std::optional<TableParser> m_table;
    std::optional<TotalsTable> m_totals;

    std::string m_line;
    std::uint64_t m_lineNumber = 1;
    Escape m_escape = Escape::None;
    bool m_atLineStart = true;
    bool m_afterCarriageReturn = false;
    bool m_afterBlankLine = false;
    bool m_inPerInferencePart = false;
    bool m_skipsRows = false;

    LineFrame m_frame;
    std::string m_previousLine;
    std::string_view m_wholeLine; ///< With its frame. This and the next two are about the line being read.
    bool m_isFramed = false;
    bool m_isHeading = false;
    bool m_rowsAreFramed = false;
};

} // namespace nnscope::armnn
