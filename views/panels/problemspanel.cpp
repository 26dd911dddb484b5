// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/problemspanel.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

ProblemsPanel::ProblemsPanel(Document& document, QWidget* parent)
    : ProseTable(
        {{u"Problem"_s, Name}, {u"What it means"_s, Sentences}, {u"Count"_s, Figure}, {u"First at byte"_s, Figure}},
        parent)
    , m_document(document)
{
    setAccessibleName(u"Problems"_s);
    setEmptyText(u"Nothing odd was found in the input."_s);
    connect(&document, &Document::changed, this, &ProblemsPanel::followDocument);
    connect(&document, &Document::problemsChanged, this, &ProblemsPanel::followDocument);
    followDocument();
}

void ProblemsPanel::followDocument()
{
    std::vector<Problem> problems = m_document.problems();
    if (problems == m_problems)
        return;
    m_problems = std::move(problems);
    std::vector<Row> rows;
    for (const Problem& problem : m_problems) {
        const QString message = printable(problem.message);
        const QString offset = problem.offset ? formatCount(static_cast<std::int64_t>(*problem.offset)) : QString();
        rows.push_back({{keyOf(problem.kind), message, formatCount(problem.count), offset},
                        keyOf(problem.kind) + u": "_s + message});
    }
    const int countBefore = rowCount();
    setRows(std::move(rows));
    if (rowCount() != countBefore)
        emit countChanged(rowCount());
}

} // namespace nnscope
