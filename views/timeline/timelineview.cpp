// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelineview.h"

#include "views/common/icons.h"
#include "views/timeline/inferencestrip.h"
#include "views/timeline/noteeditor.h"
#include "views/timeline/timelinecharts.h"
#include "views/timeline/timelinecommands.h"
#include "views/timeline/timelineplot.h"
#include "views/timeline/timelinetoolbar.h"

#include <QActionGroup>
#include <QGridLayout>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace nnscope {

TimelineView::TimelineView(Document& document, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_navigator(new TimelineNavigator(document))
    , m_toolBar(new TimelineToolBar(*m_navigator, this))
    , m_plot(new TimelinePlot(*m_navigator, this))
    , m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    // Tab enters the view at its focus proxy, so the plot is made before what else takes the focus.
    auto* strip = new InferenceStrip(*m_navigator, this);
    // Children go in the order of their adoption, and the widgets need the navigator to the last.
    m_navigator->setParent(this);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_plot);
    m_scrollBar->setAccessibleName(u"Timeline rows"_s);
    m_scrollBar->setSingleStep(20);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_toolBar, 0, 0, 1, 2);
    layout->addWidget(m_plot, 1, 0);
    layout->addWidget(m_scrollBar, 1, 1);
    // The strip counts inferences and not time, so it lies as far from the time axis as it can, behind a gap.
    layout->setRowMinimumHeight(2, 5);
    layout->addWidget(strip, 3, 0, 1, 2);
    layout->setRowStretch(1, 1);
    layout->setColumnStretch(0, 1);

    addCommands();
    m_toolBar->fill({m_typical, m_slowest, m_previous, m_next, m_everything, m_follow},
                    {m_byThread, m_byLayer, m_pin, m_hide});
    connect(m_scrollBar, &QScrollBar::valueChanged, m_navigator, &TimelineNavigator::scrollTo);
    connect(m_navigator, &TimelineNavigator::changed, this, &TimelineView::showState);
    connect(m_navigator, &TimelineNavigator::changed, this, &TimelineView::moved);
    const auto showStrip = [&document, strip] { strip->setHidden(document.trace().lacksTimeline()); };
    connect(&document, &Document::changed, strip, showStrip);
    showStrip();
    connect(&document.selection(), &Selection::requested, this, &TimelineView::answer);
    connect(&document.selection(), &Selection::networkChanged, this, &TimelineView::showState);
    showState();
}

Arrangement TimelineView::arrangement() const
{
    return m_navigator->arrangement();
}

void TimelineView::setArrangement(Arrangement arrangement)
{
    m_navigator->setArrangement(arrangement);
}

TimeRange TimelineView::visibleRange() const
{
    return m_navigator->scene().scale.visible;
}

void TimelineView::setVisibleRange(TimeRange range)
{
    m_navigator->showRange(range);
}

bool TimelineView::hasMoved() const
{
    return m_navigator->hasMoved();
}

const RowChoices& TimelineView::rowChoices() const
{
    return m_navigator->rowChoices();
}

void TimelineView::setRowChoices(RowChoices choices)
{
    m_navigator->setRowChoices(std::move(choices));
}

void TimelineView::answer(Request request, const QObject* origin)
{
    if (request == Request::Zoom && origin == this)
        m_navigator->fitSelection();
    else if (request == Request::Show && origin != this)
        m_navigator->showSelection();
    else if (request == Request::Pin)
        togglePins(*m_navigator, rowsOfSelectedLayers(m_navigator->scene()));
    else if (request == Request::Note)
        addNote();
}

void TimelineView::addNote()
{
    const Nanos time = m_plot->pointedTime();
    const std::optional<TimeRange> range = m_navigator->focusedRange();
    askForNewNote(m_document, this, range.value_or(TimeRange{time, time}));
}

std::vector<ChartOffer> TimelineView::charts()
{
    const auto onScreen = [this] {
        ChartOptions options;
        options.dark = Theme::current().isDark;
        options.colorMode = m_document.selection().colorMode();
        options.arrangement = arrangement();
        options.inference = m_navigator->shownInference();
        if (!options.inference && visibleRange() != m_document.trace().extent)
            options.range = visibleRange();
        return options;
    };
    // One inference holds too few samples to chart.
    const auto ofCounters = [onScreen] {
        ChartOptions options = onScreen();
        options.inference = std::nullopt;
        return options;
    };
    const auto ofStrip = [this, ofCounters] {
        ChartOptions options = ofCounters();
        options.range.reset();
        if (networkFigures())
            options.network = m_document.selection().network();
        return options;
    };
    const auto withRows = [choices = rowChoices(), toggled = m_navigator->toggledRows()](
                              const ChartSource& source, const ChartOptions& options, const std::stop_token&) {
        return timelineChartWith(choices, toggled, source.statistics, options);
    };
    return {{u"timeline"_s, onScreen, withRows}, {u"inferences"_s, ofStrip}, {u"counters"_s, ofCounters}};
}

QAction* TimelineView::addCommand(const QString& text, const QString& shortText, const QKeySequence& key,
                                  const std::function<void()>& run)
{
    auto* action = new QAction(text, this);
    action->setIconText(shortText);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setToolTip(u"%1 (%2)"_s.arg(text, key.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, run);
    addAction(action);
    return action;
}

void TimelineView::addCommands()
{
    const auto separate = [this] { addAction(QString())->setSeparator(true); };
    m_byThread = addCommand(u"Arrange by Thread"_s, {}, Qt::Key_1, [this] { setArrangement(Arrangement::ByThread); });
    m_byLayer = addCommand(u"Arrange by Layer"_s, {}, Qt::Key_2, [this] { setArrangement(Arrangement::ByLayer); });
    auto* arrangements = new QActionGroup(this);
    for (QAction* action : {m_byThread, m_byLayer})
        arrangements->addAction(action)->setCheckable(true);
    separate();
    m_zoomIn = addCommand(u"Zoom In"_s, {}, Qt::Key_W, [this] { m_plot->zoomByStep(1); });
    m_zoomOut = addCommand(u"Zoom Out"_s, {}, Qt::Key_S, [this] { m_plot->zoomByStep(-1); });
    m_fit = addCommand(u"Fit the Selection"_s, {}, Qt::Key_F, [this] { m_navigator->fitSelection(); });
    m_everything = addCommand(u"Whole Run"_s, u"Whole run"_s, Qt::Key_Home, [this] { m_navigator->showEverything(); });
    m_follow = addCommand(u"Follow the Newest Data"_s, u"Follow"_s, Qt::Key_L,
                          [this] { m_navigator->setFollowing(!m_navigator->isFollowing()); });
    m_follow->setCheckable(true);
    separate();
    m_previous = addCommand(u"Previous Inference"_s, u"‹"_s, Qt::Key_P, [this] { stepInference(*m_navigator, -1); });
    m_next = addCommand(u"Next Inference"_s, u"›"_s, Qt::Key_N, [this] { stepInference(*m_navigator, 1); });
    m_slowest = addCommand(u"Slowest Inference"_s, u"Slowest"_s, Qt::Key_X,
                           [this] { goToInference(*m_navigator, networkFigures()->slowestInference); });
    m_typical =
        addCommand(u"Typical Inference"_s, u"Typical inference"_s, Qt::Key_C, [this] { m_navigator->showTypical(); });
    m_typical->setToolTip(u"The inference whose length is closest to the typical one (C)"_s);
    // They tell where the view is.
    for (QAction* action : {m_typical, m_slowest, m_everything}) {
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, &TimelineView::showState);
    }
    separate();
    m_measure = addCommand(u"Measure the Selection"_s, {}, Qt::Key_M, [this] { measureSelection(*m_navigator); });
    m_filter = addCommand(u"Filter to the Measured Range"_s, {}, Qt::Key_R, [this] { filterToMeasured(*m_navigator); });
    m_note = addCommand(u"Add a Note…"_s, {}, Qt::Key_T, [this] { addNote(); });
    separate();

    m_pin = addCommand(u"Pin or Unpin the Row"_s, {}, Qt::Key_K,
                       [this] { togglePins(*m_navigator, chosenRows(m_navigator->scene())); });
    m_hide = addCommand(u"Hide the Row"_s, {}, Qt::Key_H,
                        [this] { hideRows(*m_navigator, chosenRows(m_navigator->scene())); });
    m_showHidden =
        addCommand(u"Show the Hidden Rows"_s, {}, Qt::SHIFT | Qt::Key_H, [this] { showHiddenRows(*m_navigator); });

    for (const auto& [action, picture] : {std::pair(m_zoomIn, "zoom-in"),
                                          {m_zoomOut, "zoom-out"},
                                          {m_previous, "chevron-left"},
                                          {m_next, "chevron-right"},
                                          {m_note, "sticky"},
                                          {m_pin, "pin-angle"},
                                          {m_hide, "eye-slash"},
                                          {m_showHidden, "eye"}})
        action->setIcon(icon(picture));
}

const NetworkStatistics* TimelineView::networkFigures() const
{
    const IdList<NetworkStatistics, NetworkId>& networks = m_navigator->scene().statistics->networks;
    const NetworkId network = m_document.selection().network();
    return network < networks.size() ? &networks[network] : nullptr;
}

void TimelineView::showState()
{
    const TimelineScene& scene = m_navigator->scene();
    const QSignalBlocker quiet(m_scrollBar);
    m_scrollBar->setRange(0, qCeil(scene.maxScroll()));
    m_scrollBar->setPageStep(qRound(scene.room()));
    m_scrollBar->setValue(qRound(scene.scroll));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);

    (arrangement() == Arrangement::ByThread ? m_byThread : m_byLayer)->setChecked(true);
    const NetworkStatistics* figures = networkFigures();
    const bool hasInferences = figures && !scene.trace().networks[m_document.selection().network()].inferences.empty();
    for (QAction* action : {m_zoomIn, m_zoomOut, m_fit, m_everything, m_measure, m_note})
        action->setEnabled(!scene.rows.all().empty());
    m_previous->setEnabled(hasInferences);
    m_next->setEnabled(hasInferences);
    m_slowest->setEnabled(figures && figures->slowestInference);
    m_typical->setEnabled(figures && hasPlaceInTime(scene.trace(), {SpanSort::Inference, figures->nearestInference}));
    m_typical->setChecked(m_typical->isEnabled() && m_navigator->isShowing(figures->nearestInference));
    m_slowest->setChecked(figures && !m_typical->isChecked() && m_navigator->isShowing(figures->slowestInference));
    m_everything->setChecked(!scene.rows.all().empty() && !m_navigator->isFollowing() && !m_typical->isChecked()
                             && visibleRange() == scene.trace().extent);
    m_filter->setEnabled(scene.measured.has_value());
    const Row* row = scene.findCurrentRow();
    m_pin->setEnabled(row && row->canBePinned());
    m_hide->setEnabled(row && row->canBeHidden());
    m_showHidden->setEnabled(!rowChoices().hidden.empty());
    m_follow->setVisible(m_document.isLive());
    m_follow->setChecked(m_navigator->isFollowing());
}

} // namespace nnscope
