// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/panels/prosetable.h"

namespace nnscope {

/// What was odd in the input, and what it means for the figures.
class ProblemsPanel : public ProseTable {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document, QWidget* parent = nullptr);

signals:
    void countChanged(int count);

private:
    void followDocument();

    Document& m_document;
    std::vector<Problem> m_problems;
};

} // namespace nnscope
