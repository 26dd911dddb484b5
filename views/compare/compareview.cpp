// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/compareview.h"

#include "model/base/error.h"
#include "model/compare/explanation.h"
#include "model/compare/sharedmodel.h"
#include "model/compare/verdict.h"
#include "model/text/format.h"
#include "views/common/warmupbox.h"
#include "views/common/widgettext.h"
#include "views/compare/changecanvas.h"
#include "views/compare/changestable.h"
#include "views/compare/changestyle.h"
#include "views/compare/comparisonexport.h"
#include "views/export/charttable.h"
#include "views/graph/graphview.h"

#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void showRun(QLabel& label, QComboBox& networks, const QString& side, const QString& title, const Trace& trace)
{
    constexpr int TitleWidth = 240;
    label.setText(side + u": "_s + label.fontMetrics().elidedText(printable(title), Qt::ElideMiddle, TitleWidth));
    label.setToolTip(plainToolTip(title));
    networks.setAccessibleName(u"Network "_s + side.toLower());
    networks.clear();
    for (const Network& network : trace.networks)
        networks.addItem(network.label);
    networks.setVisible(networks.count() > 1);
}

QSplitter* makeSplitter(Qt::Orientation orientation, const QList<QWidget*>& widgets, const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    for (QWidget* widget : widgets)
        splitter->addWidget(widget);
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace

CompareView::CompareView(Run before, Run after, QWidget* parent)
    : QWidget(parent)
    , m_before(std::move(before))
    , m_after(std::move(after))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(makeBody(), 1);

    const Selection* selection = &m_document.selection();
    connect(&m_document, &Document::changed, this, &CompareView::compare);
    connect(&m_document, &Document::failed, this, &CompareView::showMessage);
    connect(&m_job, &BackgroundJob::failed, this, &CompareView::showMessage);
    connect(selection, &Selection::networkChanged, this, [this] {
        m_chosenBefore = NoIndex;
        compare();
    });
    connect(selection, &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this)
            followSelection();
    });
    connect(&m_joining, &BackgroundJob::failed, this, [this](const QString& message) {
        m_modelRefusal = message;
        showModelNote();
    });
    m_modelRefusal = lendModel(m_before.trace, m_after.trace);
    start();
}

void CompareView::addModel(const QString& path)
{
    m_joining.restart(
        [path, before = m_before, after = m_after](const std::stop_token& stop) {
            const ModelPtr model = readModel(path, stop);
            std::pair runs(before, after);
            runs.first.trace = withModel(before.trace, *after.trace, model, before.title);
            runs.second.trace = withModel(after.trace, *before.trace, model, after.title);
            runs.second.files << path;
            return runs;
        },
        [this, before = m_before.trace](std::pair<Run, Run> runs) {
            if (m_before.trace != before)
                std::swap(runs.first, runs.second);
            std::tie(m_before, m_after) = std::move(runs);
            m_modelRefusal.clear();
            start();
        });
}

CompareView::~CompareView()
{
    // It refers to the document, which would otherwise go first.
    delete m_graph;
}

std::vector<ChartOffer> CompareView::charts()
{
    const auto onScreen = [] { return ChartOptions{.dark = Theme::current().isDark}; };
    const auto offerOf = [&](ChartId id) {
        const auto make = [id, pair = m_pair, runs = windowTitle(), whyNone = m_headline->text()](
                              const StatisticsPtr&, const ChartOptions& options, const std::stop_token&) {
            if (!pair)
                throw Error(whyNone);
            return comparisonChart(id, pair, runs, options);
        };
        return ChartOffer{id, onScreen, make};
    };
    std::vector offers{offerOf(ChartId::Changes), offerOf(ChartId::MedianInferences)};
    if (m_pair && !m_pair->comparison.kinds.empty())
        offers.insert(offers.begin(), offerOf(ChartId::Difference));
    std::ranges::move(m_graph->charts(), std::back_inserter(offers));
    const QString source = m_pair ? windowTitle() + u" · "_s + m_pair->comparison.name : windowTitle();
    for (ChartOffer& offer : offers) {
        offer.ownMaker = [make = makerOf(offer), partial = partialRuns(), source](const StatisticsPtr& statistics,
                                                                                  const ChartOptions& options,
                                                                                  const std::stop_token& stop) {
            Chart chart = make(statistics, options, stop);
            chart.partial = partial;
            chart.source = source;
            return chart;
        };
    }
    return offers;
}

QStringList CompareView::files() const
{
    QStringList all;
    for (const Run* side : {&m_after, &m_before}) {
        all += side->files;
        for (std::size_t run = 0; side->runs && run < side->runs->runs.size(); ++run)
            all += side->runs->runs[run].files;
    }
    return all;
}

QString CompareView::partialRuns() const
{
    return partialRunsNote(m_before.whyPartial, m_after.whyPartial);
}

void CompareView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_pair) {
        updateOverlay();
        showModelNote();
        showUnused();
    }
    QWidget::changeEvent(event);
}

QWidget* CompareView::makeHeader()
{
    m_beforeTitle = newPlainLabel();
    m_afterTitle = newPlainLabel();
    m_beforeNetwork = new QComboBox;
    m_afterNetwork = new QComboBox;
    auto* swap = new QPushButton(u"Swap"_s);
    swap->setAccessibleName(u"Swap the runs"_s);
    swap->setToolTip(u"Swap the runs before and after"_s);
    auto* warmUp = new WarmUpBox(m_document);
    auto* warmUpLabel = new QLabel(u"Warm-up"_s);
    warmUpLabel->setBuddy(warmUp);
    m_headline = newHeading({}, 1.25);
    m_headline->setWordWrap(true);
    for (QLabel** label : {&m_verdict, &m_causes, &m_notes, &m_unused, &m_modelNote}) {
        *label = newPlainLabel();
        (*label)->setWordWrap(true);
    }
    m_addModel = new QPushButton(u"Add Model…"_s);
    m_addModel->setToolTip(u"Match the two runs by the operators of the model that both ran"_s);

    auto* controls = new QHBoxLayout;
    controls->setSpacing(8);
    for (QWidget* widget : QList<QWidget*>{m_beforeTitle, m_beforeNetwork, swap, m_afterTitle, m_afterNetwork})
        controls->addWidget(widget);
    controls->addStretch();
    controls->addWidget(m_addModel);
    controls->addWidget(warmUpLabel);
    controls->addWidget(warmUp);
    auto* header = new QWidget;
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(3);
    layout->addLayout(controls);
    for (QLabel* label : {m_headline, m_verdict, m_causes, m_notes, m_unused, m_modelNote})
        layout->addWidget(label);

    connect(m_addModel, &QPushButton::clicked, this, &CompareView::modelRequested);
    connect(swap, &QPushButton::clicked, this, [this] {
        std::swap(m_before, m_after);
        start();
    });
    connect(m_beforeNetwork, &QComboBox::activated, this, [this](int network) {
        m_chosenBefore = static_cast<Index>(network);
        compare();
    });
    connect(m_afterNetwork, &QComboBox::activated, this,
            [this](int network) { m_document.selection().select(Selected::ofNetwork(static_cast<Index>(network))); });
    return header;
}

QWidget* CompareView::makeBody()
{
    m_graph = new GraphView(m_document);
    m_inferences = new ChangeCanvas(u"Median inferences"_s, paintMedianInferences);
    m_difference = new ChangeCanvas(u"Difference by kind"_s, paintDifference);
    m_difference->hide();
    m_largest = new ChangeCanvas(u"Largest changes"_s, paintLargestChanges);
    m_table = new ChangesTable;
    for (ChangeCanvas* canvas : {m_inferences, m_difference, m_largest})
        connect(canvas, &ChangeCanvas::picked, this, [this, canvas](Index change) { pick(change, canvas); });
    connect(m_table, &ChangesTable::picked, this, [this](Index change) { pick(change, m_table); });
    QSplitter* bars = makeSplitter(Qt::Horizontal, {m_difference, m_largest}, {5000, 5000});
    QSplitter* right = makeSplitter(Qt::Vertical, {m_inferences, bars, m_table}, {2600, 3200, 4200});
    return makeSplitter(Qt::Horizontal, {m_graph, right}, {3000, 7000});
}

void CompareView::start()
{
    m_job.cancel();
    m_beforeFigures.reset();
    m_chosenBefore = NoIndex;
    setWindowTitle(printable(m_before.title + u" → "_s + m_after.title));
    showRun(*m_beforeTitle, *m_beforeNetwork, u"Before"_s, m_before.title, *m_before.trace);
    showRun(*m_afterTitle, *m_afterNetwork, u"After"_s, m_after.title, *m_after.trace);
    showUnused();
    showMessage(u"Comparing…"_s);
    m_document.replace(m_after.trace);
}

void CompareView::compare()
{
    const StatisticsPtr after = m_document.statistics();
    if (after->trace != m_after.trace)
        return;
    const NetworkMatch chosen{m_chosenBefore, m_document.selection().network()};
    m_afterNetwork->setCurrentIndex(static_cast<int>(chosen.after));
    if (m_pair && m_pair->comparison.isByRuns && m_pair->after->coverage != after->coverage)
        showMessage(u"Reading the runs again…"_s);
    m_job.restart(
        [trace = m_before.trace, known = m_beforeFigures, runs = RunSets{m_before.runs, m_after.runs}, after,
         chosen](const std::stop_token& stop) {
            const Coverage coverage{after->coverage.warmUp, {}};
            const StatisticsPtr before =
                known && known->coverage == coverage ? known : computeStatistics(trace, coverage, stop);
            return before ? comparePair(before, after, chosen, runs, stop) : nullptr;
        },
        [this](ComparedPairPtr pair) { showPair(std::move(pair)); });
}

void CompareView::showPair(ComparedPairPtr pair)
{
    m_pair = std::move(pair);
    m_table->setPair(m_pair);
    for (ChangeCanvas* canvas : {m_inferences, m_difference, m_largest})
        canvas->setPair(m_pair);
    updateOverlay();
    showModelNote();
    m_verdict->setText(m_pair ? verdictOf(m_pair->comparison).text() : QString());
    m_verdict->setVisible(m_pair != nullptr);
    m_causes->setText(m_pair ? explain(m_pair->comparison) : QString());
    m_causes->setVisible(!m_causes->text().isEmpty());
    if (!m_pair)
        return;
    arrangeFor(*m_pair);

    const NetworkComparison& comparison = m_pair->comparison;
    m_beforeFigures = m_pair->before;
    m_before.runs = m_pair->runs.before;
    m_after.runs = m_pair->runs.after;
    m_beforeNetwork->setCurrentIndex(static_cast<int>(comparison.networks.before));
    const QString partial = partialRuns();
    m_headline->setText(comparison.headline() + (partial.isEmpty() ? QString() : u" (partial)"_s));
    const QStringList notes{partial, comparison.describeLayers(), comparedCoverage(*m_pair)};
    m_notes->setText((notes + comparison.warnings).join(u' ').trimmed());
    followSelection();
    if (m_document.selection().current().layer == NoIndex)
        pickLargestFlagged();
}

// The graph would otherwise open at the hottest layer, which need not have changed.
void CompareView::pickLargestFlagged()
{
    const std::vector<LayerChange>& rows = m_pair->comparison.layers;
    const auto flagged = std::ranges::find_if(rows, [](const LayerChange& row) {
        return row.status == ChangeStatus::Slower || row.status == ChangeStatus::Faster;
    });
    if (flagged != rows.end() && m_pair->comparison.basis == Basis::Layers)
        pick(static_cast<Index>(flagged - rows.begin()), nullptr);
}

void CompareView::arrangeFor(const ComparedPair& pair)
{
    const NetworkComparison& comparison = pair.comparison;
    m_difference->setVisible(!comparison.kinds.empty());
    m_largest->setVisible(comparison.basis != Basis::Families);
    // By layer it stays, to say why it is empty. Otherwise the bars need its room.
    m_inferences->setVisible(comparison.basis == Basis::Layers
                             || (comparison.basis == Basis::Operators && whyNoMedianInferences(pair).isEmpty()));
    m_beforeNetwork->setVisible(std::cmp_greater(m_beforeNetwork->count(), comparison.beforePartitions.size()));
    m_afterNetwork->setVisible(std::cmp_greater(m_afterNetwork->count(), comparison.afterPartitions.size()));
}

void CompareView::showModelNote()
{
    const QString hint = m_pair ? m_pair->comparison.modelHint : QString();
    showNote(*m_modelNote, m_modelRefusal.isEmpty() ? hint : m_modelRefusal, !m_modelRefusal.isEmpty());
    m_modelNote->setVisible(!m_modelNote->text().isEmpty());
    m_addModel->setVisible(canShareModel(*m_before.trace, *m_after.trace) && !modelOf(*m_before.trace)
                           && !modelOf(*m_after.trace));
}

void CompareView::showUnused()
{
    constexpr qsizetype MostShown = 2;
    constexpr qsizetype MostInToolTip = 40;
    QStringList notes;
    for (const RunSetPtr& runs : {m_before.runs, m_after.runs})
        notes += runs ? runs->unused + runs->problems : QStringList();
    const QString more = notes.size() > MostShown
        ? u" The tooltip has %1 more."_s.arg(std::min(notes.size(), MostInToolTip) - MostShown)
        : QString();
    showNote(*m_unused, notes.mid(0, MostShown).join(u' ') + more, true);
    m_unused->setToolTip(plainToolTip(notes.mid(0, MostInToolTip).join(u'\n')));
    m_unused->setVisible(!notes.isEmpty());
}

void CompareView::showMessage(const QString& message)
{
    showPair(nullptr);
    m_headline->setText(message);
    m_notes->setText(partialRuns());
}

void CompareView::updateOverlay()
{
    m_graph->setOverlay(m_pair ? std::optional(changeOverlay(*m_pair, Theme::current())) : std::nullopt);
}

void CompareView::followSelection()
{
    const Index layer = m_document.selection().current().layer;
    showCurrent(m_pair && layer != NoIndex ? m_pair->changeOfLayer[layer] : NoIndex, nullptr);
}

void CompareView::pick(Index change, const QObject* origin)
{
    if (!m_pair)
        return;
    showCurrent(change, origin);
    // A removed layer is not in the graph, which is of the run after.
    const std::vector<Index> layers =
        change == NoIndex ? std::vector<Index>() : m_pair->comparison.layers[change].layers.after;
    if (layers.empty())
        m_document.selection().select({}, this);
    else
        m_document.selection().selectLayers(*m_after.trace, layers, this);
}

void CompareView::showCurrent(Index change, const QObject* origin)
{
    for (ChangeCanvas* canvas : {m_inferences, m_difference, m_largest})
        canvas->setCurrent(change);
    if (origin != m_table)
        m_table->setCurrent(change);
}

} // namespace nnscope
