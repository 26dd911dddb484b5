// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/report/table.h"
#include "model/trace/selected.h"
#include <variant>

namespace nnscope {

/// Every text in these is plain, and may come from the input.
struct FactLine {
    QString key;
    QString value;
    std::optional<Selected> link; ///< Where a click on its name leads.
    QString fullName; ///< For the tooltip of a link, where its name is a label.
    bool isHeadline = false; ///< A page has it in large type or in its title.
    QString other{}; ///< In a section of pairs, the value that it is held against.

    bool operator==(const FactLine&) const = default;
};

struct FactSection {
    enum Form {
        Properties, ///< A short key, and a value that may be long or a link.
        List, ///< A name that may be long or a link, and a short figure.
        Pairs, ///< A short key and two values. The first line names the two, and may link to the second.
    };

    QString heading;
    Form form = Properties;
    std::vector<FactLine> facts;
    QString note;

    void add(const QString& key, const QString& value, const std::optional<Selected>& link = {})
    {
        if (!value.isEmpty() || form == List)
            facts.push_back({key, value, link});
    }
    bool operator==(const FactSection&) const = default;
};

struct ReportSection {
    QString heading{};
    std::vector<std::variant<QString, FactSection, Table>> parts{}; ///< A string is a sentence or a few.
};

/// What a run, a comparison or a trend has to say, apart from how it is laid out.
struct Report {
    QString title{}; ///< For where it is read without the command that made it.
    std::vector<ReportSection> sections{};
};

/// The known cells of a row that belong in the inspector, but for its name.
std::vector<FactLine> factsOf(const Table& table, const TableRow& row);

QString reportText(const Report& report);
QString reportMarkdown(const Report& report);

} // namespace nnscope
