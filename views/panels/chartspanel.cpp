// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/chartspanel.h"

#include "views/common/networkchoice.h"
#include "views/panels/chartcanvas.h"

#include <QEvent>
#include <QGridLayout>
#include <QListWidget>
#include <QScrollArea>
#include <QToolBar>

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
        if (kind.home == ChartKind::Panel) {
            m_kinds.push_back(&kind);
            m_list->addItem(kind.label);
        }
    }
    m_list->setCurrentRow(0);
    m_list->setFixedWidth(std::max(140, m_list->sizeHintForColumn(0) + 24));
    setFocusProxy(m_list);

    auto* networks = new QToolBar(this);
    networks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    networks->layout()->setContentsMargins({});
    (new NetworkChoice(document, *networks))->setMaximumWidth(m_list->maximumWidth());

    auto* scroller = new QScrollArea(this);
    m_canvas = new ChartCanvas(document, scroller);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_canvas);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_list, 0, 0);
    layout->addWidget(networks, 1, 0);
    layout->addWidget(scroller, 0, 1, 2, 1);
    layout->setColumnStretch(1, 1);

    connect(m_canvas, &ChartCanvas::targetFocused, scroller,
            [scroller](QPoint place) { scroller->ensureVisible(place.x(), place.y(), 0, 24); });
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
    const Selection& selection = m_document.selection();
    return {.dark = Theme::current().isDark,
            .colorMode = selection.colorMode(),
            .network = selection.network() < m_document.trace().networks.size() ? selection.network() : NoIndex};
}

std::vector<ChartOffer> ChartsPanel::charts()
{
    std::vector<ChartOffer> offers;
    for (const ChartKind* kind : m_kinds) {
        const bool isShown = std::ssize(offers) == m_list->currentRow();
        offers.insert(isShown ? offers.begin() : offers.end(), {kind->id, [this] { return currentOptions(); }});
    }
    return offers;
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
         options = currentOptions()](const std::stop_token& stop) { return kind->make(statistics, options, stop); },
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
