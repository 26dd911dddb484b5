// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/problemspanel.h"

#include "model/text/format.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

enum ProblemColumn { ProblemKind, ProblemMessage, ProblemCount, ProblemOffset, ProblemColumnCount };

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, QWidget* parent)
    : QStackedWidget(parent)
    , m_document(document)
    , m_table(new QTableWidget(0, ProblemColumnCount, this))
{
    auto* none = new QLabel(u"Nothing odd was found in the input."_s, this);
    none->setAlignment(Qt::AlignCenter);
    none->setForegroundRole(QPalette::PlaceholderText);
    none->setBackgroundRole(QPalette::Base);
    none->setAutoFillBackground(true);
    addWidget(none);
    addWidget(m_table);

    m_table->setAccessibleName(u"Problems"_s);
    m_table->setHorizontalHeaderLabels({u"Problem"_s, u"What it means"_s, u"Count"_s, u"First at byte"_s});
    m_table->setFrameShape(NoFrame);
    m_table->setShowGrid(false);
    m_table->setAlternatingRowColors(true);
    m_table->setTabKeyNavigation(false);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 10);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    QHeaderView* header = m_table->horizontalHeader();
    header->setHighlightSections(false);
    header->setMinimumSectionSize(fontMetrics().averageCharWidth() * 10);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(ProblemMessage, QHeaderView::Stretch);
    connect(header, &QHeaderView::sectionResized, m_table, &QTableWidget::resizeRowsToContents);

    m_table->addAction(u"Copy"_s, QKeySequence::Copy, this, &ProblemsPanel::copyProblems)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(&document, &Document::changed, this, &ProblemsPanel::followDocument);
    connect(&document, &Document::problemsChanged, this, &ProblemsPanel::followDocument);
    followDocument();
}

void ProblemsPanel::followDocument()
{
    std::vector<Problem> problems = m_document.problems();
    if (problems == m_problems)
        return;
    const int countBefore = problemCount();
    m_problems = std::move(problems);
    m_table->setRowCount(problemCount());
    for (int row = 0; row < problemCount(); ++row) {
        const Problem& problem = m_problems[static_cast<std::size_t>(row)];
        const QStringList cells{problem.kind, printable(problem.message), formatCount(problem.count),
                                problem.offset ? formatCount(static_cast<std::int64_t>(*problem.offset)) : QString()};
        for (int column = 0; column < ProblemColumnCount; ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            item->setTextAlignment((column >= ProblemCount ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
            m_table->setItem(row, column, item);
        }
    }
    setCurrentIndex(m_problems.empty() ? 0 : 1);
    if (problemCount() != countBefore)
        emit countChanged(problemCount());
}

void ProblemsPanel::copyProblems() const
{
    const QItemSelectionModel* selected = m_table->selectionModel();
    QString text;
    for (int row = 0; row < problemCount(); ++row) {
        if (!selected->hasSelection() || selected->isRowSelected(row))
            text +=
                m_table->item(row, ProblemKind)->text() + u": "_s + m_table->item(row, ProblemMessage)->text() + u'\n';
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace nnscope
