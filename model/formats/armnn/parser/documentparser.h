// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/documentbuilder.h"

namespace nnscope::armnn {

/// The syntax of one `"ArmNN"` object: JSON, but with names unescaped, commas optional, numbers in any locale, and
/// other output in between.
class DocumentParser {
public:
    static constexpr std::string_view RootKey = "\"ArmNN\"";
    static constexpr std::string_view ObjectOpening = "\": {";

    /// It starts after RootKey and its colon. An excerpt starts at any member, and never closes.
    DocumentParser(Oddities& oddities, const std::uint64_t& line, bool isExcerpt);

    /// Takes from the front of a line, and stops at the end of the document or at text that is no part of it. If the
    /// line goes on beyond `text`, `reserve` is the length to leave unread so that no token is cut; otherwise it is 0.
    std::string_view read(std::string_view text, std::size_t reserve, bool startsLine);

    bool isClosed() const { return m_builder.isClosed(); }
    bool isBetweenExcerpts() const { return m_builder.isBetweenExcerpts(); }
    Profile finish() { return m_builder.finish(!m_hasMemberPerLine || !m_hasSixDecimals); }

private:
    bool readToken(std::string_view& text, bool isWholeLine);
    bool readOpeningBrace(std::string_view& text);
    bool readKey(std::string_view& text, bool isWholeLine);
    bool readValue(std::string_view& text);
    bool readNumber(std::string_view& text, bool isWholeLine);
    bool continueSplitName(std::string_view line);

    DocumentBuilder m_builder;
    std::string m_key;
    std::string m_splitName; ///< The lines so far of a key that has line breaks in it.
    bool m_hasKey;
    bool m_hasBegun;
    bool m_followsName = false;
    bool m_hasMemberPerLine;
    bool m_hasSixDecimals = true;
};

} // namespace nnscope::armnn
