// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/leads.h"
#include "model/document/document.h"

#include <QWidget>

class QLabel;

namespace nnscope {

class NoteLabel;

/// The answer for the selected network: its typical inference, where that goes, and where to look first. It alone says
/// what the figures cover.
class Header : public QWidget {
    Q_OBJECT

public:
    /// The tools go to the end of its first line.
    Header(Document& document, const QList<QWidget*>& tools, QWidget* parent = nullptr);

    /// They must be of the document's trace.
    void showFindings(std::vector<Finding> findings);

signals:
    void findingChosen(nnscope::Index finding);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QLayout* newTopLine(const QList<QWidget*>& tools);
    void followDocument();
    void showLeads();
    void followLead(Index lead);

    Document& m_document;
    NoteLabel* m_origin;
    NoteLabel* m_warnings;
    QLabel* m_figure;
    QLabel* m_unit;
    QLabel* m_leadsLabel;
    std::vector<Finding> m_findings;
    std::vector<Lead> m_leads;
};

} // namespace nnscope
