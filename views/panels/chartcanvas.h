// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/charts/chartsurface.h"

namespace nnscope {

/// Shows any Chart of a document, and links its targets to the selection. The arrow keys step through them.
class ChartCanvas : public ChartSurface {
    Q_OBJECT

public:
    explicit ChartCanvas(Document& document, QWidget* parent = nullptr);

    bool isSelected(const ChartTarget& target) const override;

signals:
    /// The keyboard went to a target at this place.
    void targetFocused(QPoint position);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void choose(const ChartTarget* target, bool adds);

    Document& m_document;
    std::ptrdiff_t m_cursor = 0; ///< The target last chosen.
};

} // namespace nnscope
