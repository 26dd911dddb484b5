// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/findings/findings.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QTableWidget;

namespace nnscope {

/// What to fix, the most time at stake first. A click selects what a finding means; further clicks step through it.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Document& document, QWidget* parent = nullptr);

    const std::vector<Finding>& findings() const { return m_findings; }
    bool isBusy() const { return m_job.isBusy(); }

signals:
    void countChanged(int count);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showFindings(std::vector<Finding> findings);
    void fillTable();
    QString whyEmpty() const;
    void reveal(int row);
    void copyCurrent() const;

    Document& m_document;
    std::vector<Finding> m_findings;
    QStackedLayout* m_pages;
    QTableWidget* m_table;
    QLabel* m_message;
    BackgroundJob m_job;
};

} // namespace nnscope
