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

    bool isBusy() const { return m_job.isBusy(); }

signals:
    void countChanged(int count);

private:
    void refresh();
    void showFindings(std::vector<Finding> findings, const QString& whyEmpty);
    void fillRows();
    void reveal(int row);

    Document& m_document;
    std::vector<Finding> m_findings;
    BackgroundJob m_job;
};

} // namespace nnscope
