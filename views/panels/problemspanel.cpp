// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/problemspanel.h"
#include "model/report/runreport.h"

using namespace Qt::StringLiterals;

namespace nnscope {

ProblemsPanel::ProblemsPanel(Document& document, QWidget* parent)
    : ProseTable(problemsTable({}), parent)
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
    const int countBefore = rowCount();
    setTable(problemsTable(m_problems));
    if (rowCount() != countBefore)
        emit countChanged(rowCount());
}

} // namespace nnscope
