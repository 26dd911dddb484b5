// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/common/layercolors.h"

#include <QWidget>

class QLabel;

namespace nnscope {

/// The legend below the graph, and a note on what its figures cover.
class GraphFooter : public QWidget {
    Q_OBJECT

public:
    explicit GraphFooter(QWidget* parent);

    void setContent(const std::vector<LegendEntry>& legend, const QString& note);

private:
    QLabel* m_legend;
    QLabel* m_note;
};

} // namespace nnscope
