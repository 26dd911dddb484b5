// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/parts.h"
#include "model/document/document.h"

#include <QWidget>

namespace nnscope {

/// Where the typical inference of the selected network goes: one bar, split by what the colours mean, and its legend.
class SplitBar : public QWidget {
    Q_OBJECT

public:
    SplitBar(Document& document, QWidget* parent);

    QSize sizeHint() const override { return {360, 52}; }
    QSize minimumSizeHint() const override { return {120, 52}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void followDocument();
    QColor colorOf(std::size_t part) const;
    QRectF barOf(std::size_t part) const;
    QRectF legendOf(std::size_t part) const;
    const TimePart* partAt(QPointF point) const;

    Document& m_document;
    GroupBy m_by = GroupBy::Stage;
    std::vector<TimePart> m_parts;
    std::vector<QStringList> m_names;
    Nanos m_whole = 0;
};

} // namespace nnscope
