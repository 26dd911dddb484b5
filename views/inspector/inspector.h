// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/layerdurations.h"
#include "model/document/document.h"
#include "views/charts/chart.h"

#include <QScrollArea>

class QLabel;

namespace nnscope {

class ChartCanvas;
class DurationPlot;
class FactsView;

/// Everything known about what is selected, or an overview of the run.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document, QWidget* parent = nullptr);

    std::vector<ChartOffer> charts();

    /// Whether what it shows is still being worked out.
    bool isBusy() const { return m_describing.isBusy() || m_measuring.isBusy() || m_drawing.isBusy(); }

    QSize sizeHint() const override { return {280, 400}; }
    QSize minimumSizeHint() const override { return {200, 80}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void followSelection();
    const RangeSums* shownRange() const { return m_showsRange ? m_document.rangeSums() : nullptr; }
    void describe();
    void measure();
    void showPlots();
    void drawRibbon();

    Document& m_document;
    FactsView* m_summary;
    QWidget* m_plots;
    QLabel* m_plotNote;
    DurationPlot* m_histogram;
    DurationPlot* m_overInferences;
    ChartCanvas* m_ribbon;
    FactsView* m_details;
    Maybe<LayerId> m_layer{}; ///< Whose durations are shown or on their way.
    LayerDurations m_durations;
    bool m_showsRange = false; ///< The measured range is newer than the selection.
    BackgroundJob m_describing;
    BackgroundJob m_measuring;
    BackgroundJob m_drawing;
};

} // namespace nnscope
