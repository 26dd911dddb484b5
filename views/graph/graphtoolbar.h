// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "views/graph/graphscene.h"

#include <QToolBar>

class QActionGroup;
class QComboBox;

namespace nnscope {

/// The graph's controls, in one row that fits a narrow dock.
class GraphToolBar : public QToolBar {
    Q_OBJECT

public:
    GraphToolBar(Document& document, QWidget* parent);

    /// The scene may be null. An overlay has its own colours, and only layers.
    void showState(GraphLevel level, const GraphScene* scene, bool hasOverlay);

signals:
    void levelChosen(nnscope::GraphLevel level);
    void fitRequested();
    void hottestRequested();
    void foldRequested();
    void unfoldRequested();

private:
    void addLevels();
    void addColorModes();
    QAction* addTool(const char* picture, const QString& name, const QString& toolTip);

    Document& m_document;
    QComboBox* m_levels = nullptr;
    QAction* m_levelsPlace = nullptr;
    QAction* m_colors = nullptr;
    QActionGroup* m_colorModes = nullptr;
    QAction* m_fit = nullptr;
    QAction* m_hottest = nullptr;
    QAction* m_fold = nullptr;
    QAction* m_unfold = nullptr;
};

} // namespace nnscope
