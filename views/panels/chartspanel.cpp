// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/chartspanel.h"

#include "views/charts/chartcanvas.h"
#include "views/common/selectionmenu.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QScrollArea>

using namespace Qt::StringLiterals;

namespace nnscope {

ChartsPanel::ChartsPanel(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_list(new QListWidget(this))
{
    m_list->setAccessibleName(u"Charts"_s);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSpacing(2);
    m_list->setBackgroundRole(QPalette::Window);
    m_list->viewport()->setBackgroundRole(QPalette::Window);
    for (const ChartKind& kind : chartTable()) {
        if ((kind.places & ChartKind::InPanel) != 0) {
            m_kinds.push_back(&kind);
            m_list->addItem(kind.label);
        }
    }
    m_list->setCurrentRow(0);
    m_list->setFixedWidth(std::max(140, m_list->sizeHintForColumn(0) + 24));
    setFocusProxy(m_list);

    auto* scroller = new QScrollArea(this);
    m_canvas = new ChartCanvas(u"Chart"_s, std::bind_front(&ChartsPanel::isSelected, this), scroller);
    m_canvas->setContextMenuPolicy(Qt::CustomContextMenu);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_canvas);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_list);
    layout->addWidget(scroller, 1);

    connect(m_canvas, &ChartCanvas::clicked, this, &ChartsPanel::choose);
    connect(m_canvas, &ChartCanvas::stepped, this, [this, scroller](const ChartTarget* target) {
        scroller->ensureVisible(0, qRound(target->area.center().y()), 0, 24);
        choose(target, {});
    });
    connect(m_canvas, &QWidget::customContextMenuRequested, this, [this](QPoint place) {
        newSelectionMenu(m_document, m_canvas, {Request::Show, Request::Pin, Request::Export})
            ->popup(m_canvas->mapToGlobal(place));
    });
    connect(&document.selection(), &Selection::changed, m_canvas, qOverload<>(&QWidget::update));
    connect(&m_job, &BackgroundJob::failed, m_canvas, &ChartCanvas::showMessage);
    connect(m_list, &QListWidget::currentRowChanged, this, &ChartsPanel::restart);
    connect(&document.selection(), &Selection::networkChanged, this, &ChartsPanel::restart);
    connect(&document.selection(), &Selection::colorModeChanged, this, &ChartsPanel::refresh);
    connect(&document, &Document::changed, this, &ChartsPanel::refresh);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_canvas->showMessage({});
    });
}

ChartOptions ChartsPanel::currentOptions() const
{
    return {.dark = Theme::current().isDark,
            .colorMode = m_document.selection().colorMode(),
            .network = m_document.selectedNetwork()};
}

std::vector<ChartOffer> ChartsPanel::charts()
{
    std::vector<ChartOffer> offers;
    for (const ChartKind* kind : m_kinds) {
        const bool isShown = std::ssize(offers) == m_list->currentRow();
        offers.insert(isShown ? offers.begin() : offers.end(), {kind->name, [this] { return currentOptions(); }});
    }
    return offers;
}

bool ChartsPanel::isSelected(const ChartTarget& target) const
{
    const Selection& selection = m_document.selection();
    if (std::ranges::any_of(target.layers, [&](LayerId layer) { return selection.isSelected(layer); }))
        return true;
    const Maybe<InferenceId> inference = selection.current().inference;
    return inference && target.holds && target.holds(m_document.trace().inferences[*inference]);
}

void ChartsPanel::choose(const ChartTarget* target, Qt::KeyboardModifiers modifiers)
{
    Selection& selection = m_document.selection();
    const Trace& trace = m_document.trace();
    if (!target)
        return selection.select({}, m_canvas);
    if (target->inference)
        return selection.select(Selected::ofInference(trace, target->inference), m_canvas);
    const bool adds = modifiers.testFlag(Qt::ControlModifier);
    std::vector<LayerId> layers = adds ? selection.layers() : std::vector<LayerId>();
    if (adds && isSelected(*target))
        std::erase_if(layers, [target](LayerId layer) { return std::ranges::count(target->layers, layer) > 0; });
    else
        layers.insert(layers.end(), target->layers.begin(), target->layers.end());
    selection.selectLayers(trace, std::move(layers), m_canvas);
}

void ChartsPanel::restart()
{
    m_job.cancel();
    refresh();
}

// A panel behind another tab is disabled, not hidden.
void ChartsPanel::refresh()
{
    m_isStale = !isVisible() || !isEnabled();
    if (m_isStale)
        return;
    m_job.enqueue(
        [kind = m_kinds[std::max(m_list->currentRow(), 0)], statistics = m_document.statistics(),
         options = currentOptions()](const std::stop_token& stop) { return kind->make({statistics}, options, stop); },
        [this](Chart chart) { m_canvas->showChart(std::move(chart)); });
}

void ChartsPanel::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_isStale)
        refresh();
}

void ChartsPanel::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || (event->type() == QEvent::EnabledChange && m_isStale))
        refresh();
}

} // namespace nnscope
