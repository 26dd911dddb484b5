// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/common/rowdelegate.h"

namespace nnscope {

/// Draws a row's share of the time as a bar in the layer's colour, beside the figure.
class ShareDelegate : public RowDelegate {
public:
    ShareDelegate(const Document& document, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const Document& m_document;
};

} // namespace nnscope
