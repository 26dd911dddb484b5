// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"
#include "model/document/document.h"
#include "views/panels/prosetable.h"

namespace nnscope {

/// What to fix, the most to win first. A click selects what a finding means; further clicks step through it.
class FindingsPanel : public ProseTable {
    Q_OBJECT

public:
    explicit FindingsPanel(Document& document, QWidget* parent = nullptr);

    /// As a click on its row does.
    void reveal(int row);

    bool isBusy() const { return m_job.isBusy(); }

signals:
    void findingsChanged(const std::vector<nnscope::Finding>& findings);

    /// The user wants a finding's next step measured.
    void trialRequested(const QStringList& variations);

private:
    void refresh();
    void showFindings(std::vector<Finding> findings, const QString& whyEmpty);
    void fillRows();

    Document& m_document;
    std::vector<Finding> m_findings;
    BackgroundJob m_job;
};

} // namespace nnscope
