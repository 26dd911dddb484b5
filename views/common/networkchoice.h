// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QComboBox>

class QToolBar;

namespace nnscope {

/// Shows and chooses Selection::network(). It takes its place at the end of the toolbar, and hides while there is
/// nothing to choose from.
class NetworkChoice : public QComboBox {
    Q_OBJECT

public:
    NetworkChoice(Document& document, QToolBar& toolBar);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& m_document;
    QAction* m_place;
};

} // namespace nnscope
