// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/inspector/inspector.h"

#include "model/text/format.h"
#include "views/charts/chartcanvas.h"
#include "views/charts/durationplot.h"
#include "views/charts/histogram.h"
#include "views/charts/inferencechart.h"
#include "views/inspector/description.h"
#include "views/inspector/factsview.h"
#include "views/inspector/sumdescription.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace nnscope {

Inspector::Inspector(Document& document, QWidget* parent)
    : QScrollArea(parent)
    , m_document(document)
    , m_summary(new FactsView(this))
    , m_plots(new QWidget(this))
    , m_plotNote(new QLabel(m_plots))
    , m_histogram(new DurationPlot(DurationPlot::Histogram, DurationPlot::Compact, m_plots))
    , m_overInferences(new DurationPlot(DurationPlot::OverInferences, DurationPlot::Compact, m_plots))
    , m_ribbon(new ChartCanvas(
          u"Against the typical inference"_s, [](const ChartTarget&) { return false; }, this))
    , m_details(new FactsView(this))
{
    setAccessibleName(u"Inspector"_s);
    m_summary->setAccessibleName(u"Figures of the selection"_s);
    m_details->setAccessibleName(u"Details of the layer"_s);
    m_plotNote->setWordWrap(true);
    m_plotNote->setForegroundRole(QPalette::PlaceholderText);
    QFont small = font();
    small.setPixelSize(11);
    m_plotNote->setFont(small);

    auto* plots = new QVBoxLayout(m_plots);
    plots->setContentsMargins({});
    plots->setSpacing(2);
    for (DurationPlot* plot : {m_histogram, m_overInferences}) {
        plots->addWidget(plot);
        connect(plot, &DurationPlot::executionChosen, this, [this](ExecutionId execution) {
            m_document.selection().select(Selected::ofExecution(m_document.trace(), execution), this);
        });
    }
    plots->addWidget(m_plotNote);

    auto* content = new QWidget(this);
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->addWidget(m_summary);
    layout->addWidget(m_plots);
    layout->addWidget(m_ribbon);
    layout->addWidget(m_details);
    layout->addStretch(1);
    layout->setSpacing(4);
    m_ribbon->setFixedHeight(130);
    m_ribbon->hide();
    content->setBackgroundRole(QPalette::Base);
    setBackgroundRole(QPalette::Base);
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(content);

    for (FactsView* view : {m_summary, m_details}) {
        connect(view, &FactsView::linkChosen, this,
                [this](const Selected& selected) { m_document.selection().select(selected, this); });
        connect(view, &FactsView::linkFocused, this,
                [this, view](QPoint position) { ensureVisible(0, view->y() + position.y()); });
    }
    connect(m_summary, &FactsView::foldToggled, this, &Inspector::showPlots);
    connect(m_ribbon, &ChartCanvas::clicked, this, [this](const ChartTarget* target) {
        if (target)
            m_document.selection().selectLayers(m_document.trace(), target->layers, this);
    });
    connect(&m_drawing, &BackgroundJob::failed, m_ribbon, &QWidget::hide);
    connect(&document, &Document::rangeSumsChanged, this, [this] {
        describe();
        showPlots();
        drawRibbon();
    });
    connect(&document.selection(), &Selection::measuredRangeChanged, this, [this] {
        m_showsRange = true;
        verticalScrollBar()->setValue(0);
    });
    for (BackgroundJob* job : {&m_describing, &m_measuring})
        connect(job, &BackgroundJob::failed, this,
                [this](const QString& message) { m_summary->setSheet({.warnings = {message}}); });

    connect(&document, &Document::replaced, this, [this] {
        m_summary->setSheet({});
        m_details->setSheet({});
        followSelection();
    });
    connect(&document, &Document::changed, this, [this] {
        describe();
        measure();
        drawRibbon();
    });
    connect(&document.selection(), &Selection::changed, this, &Inspector::followSelection);
    followSelection();
}

void Inspector::followSelection()
{
    m_showsRange = false;
    m_describing.cancel();
    describe();
    m_drawing.cancel();
    drawRibbon();
    const std::vector<LayerId>& layers = m_document.selection().layers();
    const Maybe<LayerId> layer = layers.size() == 1 ? layers.front() : Maybe<LayerId>();
    if (std::exchange(m_layer, layer) != layer) {
        m_measuring.cancel();
        m_durations = {};
        measure();
        verticalScrollBar()->setValue(0);
    }
    showPlots();
}

void Inspector::describe()
{
    m_describing.enqueue(
        [statistics = m_document.statistics(), selected = m_document.selection().current(),
         layers = m_document.selection().layers(), network = m_document.selection().network(),
         range = shownRange() ? std::optional(*shownRange()) : std::nullopt](const std::stop_token&) {
            if (range)
                return describeRange(*statistics, *range);
            return layers.size() > 1 ? describeLayers(*statistics, layers)
                                     : describeSelection(*statistics, selected, network);
        },
        [this](Description description) {
            m_summary->setSheet(std::move(description.summary));
            m_details->setSheet(std::move(description.details));
        });
}

void Inspector::measure()
{
    if (!m_layer)
        return;
    m_measuring.enqueue([statistics = m_document.statistics(), layer = m_layer](
                            const std::stop_token& stop) { return layerDurations(*statistics, *layer, stop); },
                        [this](LayerDurations durations) {
                            m_durations = std::move(durations);
                            showPlots();
                        });
}

void Inspector::showPlots()
{
    const Statistics& statistics = *m_document.statistics();
    const Trace& trace = *statistics.trace;
    m_plots->setVisible(m_summary->isOpen(SpreadFold) && !shownRange() && m_layer
                        && statistics.layers[*m_layer].time.count > 1 && statistics.layers[*m_layer].time.hasSpread);

    LayerDurations::Point selected;
    if (const Maybe<ExecutionId> id = m_document.selection().current().execution) {
        const Execution& execution = trace.executions[*id];
        if (execution.inference && statistics.covers(execution))
            selected = {trace.inferences[*execution.inference].number, trace.costOf(execution), id};
    }
    m_histogram->showDurations(m_durations, selected, Theme::current());
    m_overInferences->showDurations(m_durations, selected, Theme::current());

    QString note;
    if (!m_durations.bins.empty()) {
        note = u"%1 of this layer; dashes mark the median."_s.arg(countOf(m_durations.time.count, "covered execution"));
        if (m_durations.lastBinIsOpen)
            note += u" The last bar holds all above %1."_s.arg(formatDuration(m_durations.bins.back().from));
        note += u' ' + histogramMarkerNote(m_durations);
    }
    m_plotNote->setText(note.trimmed());
}

void Inspector::drawRibbon()
{
    const Statistics& statistics = *m_document.statistics();
    const Selected& selected = m_document.selection().current();
    const bool isSlow = selected.inference && selected.network && !selected.execution && !shownRange()
        && selected.inference != statistics.networks[*selected.network].nearestInference
        && statistics.trace->inferences[*selected.inference].span().length()
            > statistics.networks[*selected.network].time.typical;
    if (!isSlow) {
        m_drawing.cancel();
        return m_ribbon->hide();
    }
    m_drawing.enqueue(
        [figures = m_document.statistics(),
         options =
             ChartOptions{.dark = Theme::current().isDark, .inference = selected.inference}](const std::stop_token&) {
            Chart chart = inferenceChart(figures, options);
            return Chart{
                .legend = std::move(chart.legend), .bodySize = chart.bodySize, .paintBody = std::move(chart.paintBody)};
        },
        [this](Chart chart) {
            m_ribbon->showChart(std::move(chart));
            m_ribbon->show();
        });
}

void Inspector::changeEvent(QEvent* event)
{
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        showPlots();
        drawRibbon();
    }
}

std::vector<ChartOffer> Inspector::charts()
{
    const auto options = [this] {
        return ChartOptions{.dark = Theme::current().isDark, .network = m_document.selectedNetwork(), .layer = m_layer};
    };
    const auto ofInference = [this, options] {
        return ChartOptions{.dark = Theme::current().isDark,
                            .network = options().network,
                            .inference = m_document.selection().current().inference};
    };
    return {{u"histogram"_s, options}, {u"inference"_s, ofInference}};
}

} // namespace nnscope
