// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QWidget>

class QToolButton;

namespace nnscope {

/// Says what the selected network's figures cover. Its menu sets the warm-up that is left out, and the range filter.
class CoverageBar : public QWidget {
    Q_OBJECT

public:
    explicit CoverageBar(Document& document, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void followDocument();
    void setRange(std::optional<TimeRange> range);
    void showText();

    Document& m_document;
    QToolButton* m_covered;
    QAction* m_useRange = nullptr;
    QAction* m_clearRange = nullptr;
    QString m_text;
};

} // namespace nnscope
