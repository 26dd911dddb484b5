// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QStackedWidget>

class QTableWidget;

namespace nnscope {

/// What was odd in the input, and what it means for the figures.
class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document, QWidget* parent = nullptr);

    int problemCount() const { return static_cast<int>(m_problems.size()); }

signals:
    void countChanged(int count);

private:
    void followDocument();
    void copyProblems() const;

    Document& m_document;
    QTableWidget* m_table;
    std::vector<Problem> m_problems;
};

} // namespace nnscope
