// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QComboBox>

namespace nnscope {

/// Shows and chooses Selection::network(). It hides while there is nothing to choose from.
class NetworkChoice : public QComboBox {
    Q_OBJECT

public:
    NetworkChoice(Document& document, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& m_document;
};

} // namespace nnscope
