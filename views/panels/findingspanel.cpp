// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/findingspanel.h"

#include "model/report/runreport.h"

#include <span>

#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Wrapped rows are measured one by one, which thousands of networks would make slow.
constexpr int MostFindingRows = 200;

bool coversAnInference(const Statistics& statistics)
{
    return std::ranges::any_of(statistics.networks, [](const NetworkStatistics& each) { return each.time.count > 0; });
}

QString textBeforeFindings(const Statistics& statistics)
{
    if (coversAnInference(statistics))
        return u"Looking for findings…"_s;
    return (u"Findings say what to fix. They appear once the figures cover a complete inference. "_s
            + statistics.trace->whyNo(Content::LayerTimes))
        .trimmed();
}

/// Not for the GUI thread, since it judges every network.
QString textWithoutFindings(const Statistics& statistics)
{
    return coversAnInference(statistics)
        ? u"No findings in %1. %2"_s.arg(statistics.describeCoverage(), describeChecks(statistics))
        : textBeforeFindings(statistics);
}

} // namespace

FindingsPanel::FindingsPanel(Document& document, QWidget* parent)
    : ProseTable(findingsTable({}), parent)
    , m_document(document)
{
    setAccessibleName(u"Findings"_s);
    setSelectionMode(SingleSelection);
    connect(this, &ProseTable::chosen, this, &FindingsPanel::reveal);
    addAction(u"Measure the Next Step…"_s, Qt::Key_M, this, [this] {
        if (const int row = currentIndex().row(); row >= 0 && !m_findings[row].trial.isEmpty())
            emit trialRequested(m_findings[row].trial);
    })->setShortcutContext(Qt::WidgetShortcut);
    connect(&document, &Document::changed, this, &FindingsPanel::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        showFindings({}, textBeforeFindings(*m_document.statistics()));
    });
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& message) { showFindings({}, message); });
    setEmptyText(textBeforeFindings(*document.statistics()));
    refresh();
}

void FindingsPanel::refresh()
{
    m_job.enqueue(
        [statistics = m_document.statistics()](const std::stop_token& stop) {
            std::vector<Finding> findings = findingsOf(*statistics, stop);
            const QString whyEmpty = findings.empty() ? textWithoutFindings(*statistics) : QString();
            return std::pair(std::move(findings), whyEmpty);
        },
        [this](std::pair<std::vector<Finding>, QString> result) {
            showFindings(std::move(result.first), result.second);
        });
}

void FindingsPanel::showFindings(std::vector<Finding> findings, const QString& whyEmpty)
{
    setEmptyText(whyEmpty);
    if (findings == m_findings)
        return;
    const int oldRow = selectionModel()->hasSelection() ? currentIndex().row() : -1;
    const std::vector<Finding> old = std::exchange(m_findings, std::move(findings));
    fillRows();

    // The ranking can change while a trace grows, so the selection follows the finding and not its row.
    if (oldRow >= 0) {
        const Finding& selected = old[static_cast<std::size_t>(oldRow)];
        const auto same = std::ranges::find_if(m_findings, [&](const Finding& finding) {
            return finding.kind == selected.kind && finding.network == selected.network;
        });
        if (same != m_findings.end())
            selectRow(static_cast<int>(same - m_findings.begin()));
    }
    emit findingsChanged(m_findings);
}

void FindingsPanel::fillRows()
{
    const std::span shown = std::span(m_findings).first(std::min<std::size_t>(m_findings.size(), MostFindingRows));
    Table table = findingsTable(shown);
    if (shown.size() < m_findings.size())
        table.columns[table.columnOf("evidence")].title +=
            u" (the first %1 of %2)"_s.arg(shown.size()).arg(m_findings.size());
    for (std::size_t row = 0; row < shown.size(); ++row) {
        if (!shown[row].layers.empty() || !shown[row].inferences.empty())
            table.rows[row].note = u"Click to select what this means, and again to step through it"_s;
    }
    // Here a button takes the place of the command.
    const int trials = table.columnOf("trial");
    table.columns[trials].unit = Unit::Text;
    for (TableRow& row : table.rows)
        row.cells[trials] = {};
    setTable(std::move(table));
    bool hasTrial = false;
    for (int row = 0; const Finding& finding : shown) {
        const QModelIndex cell = model()->index(row++, trials);
        if (finding.trial.isEmpty())
            continue;
        auto* button = new QToolButton;
        button->setText(u"Measure…"_s);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setToolTip(u"Run the model on a device with each of these, and rank them (M): "_s
                           + finding.trial.join(u' '));
        connect(button, &QToolButton::clicked, this, [this, trial = finding.trial] { emit trialRequested(trial); });
        setIndexWidget(cell, button);
        hasTrial = true;
    }
    setColumnHidden(trials, !hasTrial);
}

void FindingsPanel::reveal(int row)
{
    const Finding& finding = m_findings[static_cast<std::size_t>(row)];
    Selection& selection = m_document.selection();
    selectRow(row);
    std::vector<LayerId> marked = finding.layers;
    marked.insert(marked.end(), finding.relatedLayers.begin(), finding.relatedLayers.end());
    std::ranges::sort(marked);
    selection.mark(std::move(marked));

    const Trace& trace = m_document.trace();
    const Selected& current = selection.current();
    if (!finding.inferences.empty())
        selection.select(Selected::ofInference(trace, stepAfter(finding.inferences, current.inference)), this);
    else if (!finding.layers.empty())
        selection.select(Selected::ofLayer(trace, stepAfter(finding.layers, current.layer)), this);
    else if (finding.network)
        selection.select(Selected::ofNetwork(finding.network), this);
}

} // namespace nnscope
