// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QWidget>

class QToolButton;

namespace nnscope {

class NoteLabel;

/// Sets and says what the figures cover: the warm-up that is left out, and the range filter.
class CoverageBar : public QWidget {
    Q_OBJECT

public:
    explicit CoverageBar(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;

private:
    void followDocument();
    void setRange(std::optional<TimeRange> range);
    void styleChip();

    Document& m_document;
    NoteLabel* m_covered;
    QToolButton* m_useRange;
    QToolButton* m_rangeChip;
};

} // namespace nnscope
