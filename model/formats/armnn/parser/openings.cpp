// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/openings.h"

#include "model/formats/armnn/parser/documentparser.h"
#include "model/formats/armnn/parser/tableparser.h"
#include "model/formats/armnn/parser/totalsrow.h"
#include "model/formats/scanning.h"

namespace nnscope::armnn {

namespace {

constexpr std::size_t Nowhere = std::string_view::npos;

std::optional<Opening> findHeading(std::string_view line, Opening::Kind kind, std::string_view first,
                                   std::string_view last)
{
    const std::size_t begin = line.find(first);
    // A word processor changes the dash in between.
    if (begin == Nowhere || !mentions(line, " Name "))
        return std::nullopt;
    const std::size_t end = line.find(last, begin);
    return Opening{kind, line.substr(0, begin), end == Nowhere ? "" : line.substr(end + last.size())};
}

std::optional<Opening> findMember(std::string_view line)
{
    const std::size_t root = line.find(DocumentParser::RootKey);
    const std::size_t end = line.rfind(DocumentParser::ObjectOpening);
    const std::size_t begin = root != Nowhere ? root : line.find('"');
    if (end == Nowhere || begin >= end)
        return root == Nowhere ? std::nullopt : std::optional(Opening{Opening::Document, {}, {}});

    const std::string_view key = line.substr(begin, end - begin);
    const std::string_view after = line.substr(end + DocumentParser::ObjectOpening.size());
    const std::string_view before = line.substr(0, begin);
    // With more JSON on the line, a tool has laid it out, and no logger has cut it into lines.
    if (after.find_first_of("\"}") != Nowhere || mentions(before, "{"))
        return root == Nowhere ? std::nullopt : std::optional(Opening{Opening::Document, {}, {}});
    if (root != Nowhere)
        return Opening{Opening::Document, before, after};
    if (mentions(key, "_#") || key.ends_with("_Execute") || key.ends_with("_measurements"))
        return Opening{Opening::DocumentExcerpt, before, after};
    return std::nullopt;
}

/// `name` has all that stands before the row's figures. The profiler pads its own part on the left.
std::optional<Opening> findRow(Opening::Kind kind, std::string_view line, std::string_view name)
{
    constexpr std::string_view Inference = "EnqueueWorkload";
    const std::size_t start = line.size() - withoutLeadingBlanks(line).size();
    if (name.ends_with(Inference))
        return Opening{kind, line.substr(start, name.size() - Inference.size()), {}};
    if (!name.ends_with("_Execute"))
        return std::nullopt;
    const std::size_t padding = name.rfind("  ");
    return Opening{kind, line.substr(start, padding == Nowhere ? 0 : padding), {}};
}

} // namespace

std::optional<Opening> findOpening(std::string_view line)
{
    if (const auto member = findMember(line))
        return member;
    if (const auto heading = findHeading(line, Opening::Sequence, "Event Sequence ", "| Device"))
        return heading;
    if (const auto heading = findHeading(line, Opening::Totals, "Event Stats ", "| Count"))
        return heading;
    if (const auto row = TableParser::parseRow(line))
        return findRow(Opening::SequenceExcerpt, line, row->name);
    if (const auto row = parseTotalsRow(line))
        return findRow(Opening::TotalsExcerpt, line, row->name);
    return std::nullopt;
}

} // namespace nnscope::armnn
