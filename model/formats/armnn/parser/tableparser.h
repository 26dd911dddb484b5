// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/parser/report.h"

#include <deque>
#include <map>
#include <string_view>

namespace nnscope::armnn {

/// Makes a Profile of the rows of an `Event Sequence` table, which lists every event of every inference in start order.
class TableParser {
public:
    struct Row {
        std::string_view name;
        std::string_view device;
        std::int64_t start = 0;
        std::int64_t duration = 0;
    };

    /// An excerpt has no heading, and may begin inside an inference.
    explicit TableParser(bool isExcerpt);

    static std::optional<Row> parseRow(std::string_view line);

    /// Returns false if the line is not a row.
    bool readRow(std::string_view line);

    /// Whether it is an excerpt that has not reached the beginning of an inference.
    bool isAdrift() const { return m_isExcerpt && !m_hasRoot; }
    Profile finish();

private:
    /// The children of one name. The n-th row of that name in an inference belongs to the n-th of them.
    struct Namesakes {
        std::vector<std::size_t> nodes;
        std::size_t run = 0;
        std::size_t used = 0;
    };

    struct Node {
        Event event;
        std::vector<std::size_t> children;
        std::map<std::string, Namesakes, std::less<>> namesakes;
    };

    struct OpenEvent {
        std::size_t node = 0;
        std::int64_t stop = 0;
    };

    std::int64_t unwrapped(std::int64_t start);
    void addRow(const Row& row);
    void addAsyncRow(const Row& row);
    void endAsyncRun();
    std::size_t childOf(std::size_t parent, const Row& row);
    void record(std::size_t node, const Row& row);
    Event takeTree(std::size_t node, std::uint64_t& number);

    std::deque<Node> m_nodes; ///< The three roots first.
    std::vector<OpenEvent> m_open;
    std::optional<Row> m_asyncRun;
    std::size_t m_asyncExecute = 0;
    std::size_t m_run = 0; ///< Counts the runs of the current root.
    std::size_t m_rows = 0;
    std::size_t m_gaps = 0;
    std::optional<std::int64_t> m_lastStart;
    std::int64_t m_wrapped = 0;
    bool m_isAsync = false;
    bool m_isExcerpt;
    bool m_hasRoot = false;
};

} // namespace nnscope::armnn
