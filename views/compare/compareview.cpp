// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/compare/compareview.h"

#include "model/analysis/compare/explanation.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/text/format.h"
#include "views/charts/changecharts.h"
#include "views/charts/changestyle.h"
#include "views/charts/chartcanvas.h"
#include "views/common/warmupbox.h"
#include "views/common/widgettext.h"
#include "views/compare/changestable.h"
#include "views/compare/sidespanel.h"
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

void showTitle(QLabel& label, const QString& side, const QString& title)
{
    constexpr int TitleWidth = 240;
    label.setText(side + u": "_s + label.fontMetrics().elidedText(printable(title), Qt::ElideMiddle, TitleWidth));
    label.setToolTip(plainToolTip(title));
}

QComboBox* newChoiceBox(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->hide();
    return box;
}

void listNetworks(QComboBox& box, const Trace& trace, Maybe<NetworkId> current, std::size_t partitions)
{
    box.clear();
    for (const Network& network : trace.networks)
        box.addItem(network.label);
    box.setCurrentIndex(!current ? -1 : static_cast<int>(*current));
    box.setVisible(trace.networks.size() > partitions);
}

/// The first network that is gone and the first that is new, if there are both.
NetworkMatch replacementIn(const Comparison& comparison, const SetPair& runs)
{
    NetworkMatch match;
    for (const NetworkComparison& each : comparison.networks) {
        if (!each.isMatched() && each.runs.after == runs.after)
            match = {std::min(match.before, each.networks.before), std::min(match.after, each.networks.after)};
    }
    return !match.before || !match.after ? NetworkMatch() : match;
}

/// The first few, and the others in the tooltip.
void showSentences(QLabel& label, const QStringList& sentences, qsizetype mostShown, bool isWarning)
{
    constexpr qsizetype MostInToolTip = 40;
    const QString more = sentences.size() > mostShown
        ? u" The tooltip has %1 more."_s.arg(std::min(sentences.size(), MostInToolTip) - mostShown)
        : QString();
    showNote(label, sentences.mid(0, mostShown).join(u' ') + more, isWarning);
    label.setToolTip(plainToolTip(sentences.mid(0, MostInToolTip).join(u'\n')));
    label.setVisible(!sentences.isEmpty());
}

QLayout* columnOfLabels(const QList<QLabel*>& labels)
{
    auto* column = new QVBoxLayout;
    column->setSpacing(3);
    for (QLabel* label : labels)
        column->addWidget(label);
    column->addStretch();
    return column;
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

CompareView::CompareView(Side before, Side after, QWidget* parent)
    : Tab(parent)
    , m_before(std::move(before))
    , m_after(std::move(after))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(makeBody(), 1);

    const Selection* selection = &m_document.selection();
    connect(&m_document, &Document::changed, this, &CompareView::showWhenDrawn);
    connect(&m_document, &Document::coverageChanged, this, [this] { compare(); });
    connect(&m_document, &Document::failed, this, &CompareView::showMessage);
    connect(&m_job, &BackgroundJob::failed, this, &CompareView::showMessage);
    connect(selection, &Selection::networkChanged, this, [this, selection] {
        if (m_pair && std::ranges::count(m_pair->comparison.afterPartitions, selection->network()) == 0) {
            m_choice.networks = {std::nullopt, selection->network()};
            compare();
        }
    });
    connect(selection, &Selection::changed, this, [this](const QObject* origin) {
        if (origin != this)
            followSelection();
    });
    connect(&m_joining, &BackgroundJob::failed, this, [this](const QString& message) {
        m_modelRefusal = message;
        showModelNote();
    });
    start();
}

void CompareView::addModel(const QString& path)
{
    m_joining.restart(
        [path, before = m_before, after = m_after, coverage = m_document.coverage()](const std::stop_token& stop) {
            const ModelPtr model = readModel(path, stop);
            return std::pair(model, pairSides(before, after, coverage, model, stop));
        },
        [this](const std::pair<ModelPtr, PairingPtr>& joined) {
            m_model = joined.first;
            // The user may have swapped the sides or changed the warm-up meanwhile.
            const Side& after = joined.second->after;
            const bool isCurrent = after.trace == m_after.trace && after.folder == m_after.folder
                && after.coverage == m_document.coverage();
            start(isCurrent ? joined.second : nullptr);
        });
}

CompareView::Shown CompareView::shownOf(const ComparisonPtr& whole, const Choice& choice, const std::stop_token& stop)
{
    if (!whole)
        return {};
    Shown shown{whole, whole};
    const std::vector<SetPair>& pairs = whole->sides->pairs;
    const NetworkComparison& worst = whole->worst() ? *whole->worst() : whole->networks.front();
    shown.runs =
        std::min(choice.runs.value_or(std::ranges::find(pairs, worst.runs.after, &SetPair::after) - pairs.begin()),
                 pairs.size() - 1);
    const bool isOpening = !choice.runs && whole->verdict.kind != worst.verdict.kind;
    const NetworkMatch wanted = isOpening ? replacementIn(*whole, pairs[shown.runs]) : choice.networks;
    const auto isWanted = [&](const NetworkComparison& each) {
        const auto has = [](const std::vector<NetworkId>& networks, Maybe<NetworkId> network) {
            return !network || std::ranges::count(networks, *network) > 0;
        };
        return each.runs.after == pairs[shown.runs].after && has(each.beforePartitions, wanted.before)
            && has(each.afterPartitions, wanted.after);
    };
    if (!isWanted(worst) && std::ranges::none_of(whole->networks, isWanted)) {
        auto one = std::make_shared<Pairing>(*whole->sides);
        one->pairs = {pairs[shown.runs]};
        shown.own = compareSides(one, {}, wanted, stop);
    }
    if (!shown.own)
        return {};
    shown.network = isWanted(worst) ? &worst : &*std::ranges::find_if(shown.own->networks, isWanted);
    if (shown.network->isMatched())
        shown.pair = pairToShow(*shown.network);
    return shown;
}

CompareView::~CompareView()
{
    // It refers to the document, which would otherwise go first.
    delete m_graph;
}

std::vector<ChartOffer> CompareView::charts()
{
    const auto onScreen = [] { return ChartOptions{.dark = Theme::current().isDark}; };
    std::vector<ChartOffer> offers;
    for (const ChartKind& kind : chartTable()) {
        const auto make = [&kind, pair = m_pair, whyNone = m_headline->text()](
                              const ChartSource&, const ChartOptions& options, const std::stop_token& stop) {
            if (!pair)
                throw Error(whyNone);
            return kind.make({.pair = pair}, options, stop);
        };
        if (kind.sources == ChartKind::OfComparison
            && (kind.name != u"difference" || (m_pair && !m_pair->comparison.kinds.empty())))
            offers.push_back({kind.name, onScreen, make});
    }
    std::ranges::move(m_graph->charts(), std::back_inserter(offers));
    const QString source = m_pair ? windowTitle() + u" · "_s + m_pair->comparison.name : windowTitle();
    for (ChartOffer& offer : offers) {
        offer.ownMaker = [make = makerOf(offer), partial = partialRuns(), source](
                             const ChartSource& charted, const ChartOptions& options, const std::stop_token& stop) {
            Chart chart = make(charted, options, stop);
            chart.partial = partial;
            chart.source = source;
            return chart;
        };
    }
    return offers;
}

std::optional<PageSource> CompareView::pageSource()
{
    if (!m_pair)
        return std::nullopt;
    const RunSet& runs = *m_pair->comparison.runs.after;
    return PageSource{m_pair->after,
                      runs.runs().size() > 1 ? windowTitle() + u": "_s + runs.describeMiddle() : windowTitle(),
                      runs.middle().files,
                      partialRuns(),
                      m_pair->after->trace->problems,
                      comparison()};
}

ChartCanvas* CompareView::makeCanvas(const QString& chart)
{
    auto* canvas = new ChartCanvas(chartNamed(chart).label, [this](const ChartTarget& target) {
        return m_current && std::ranges::count(target.changes, *m_current) > 0;
    });
    canvas->setObjectName(chart);
    canvas->setMinimumWidth(300);
    const auto choose = [this, canvas](const ChartTarget* target) {
        pick(target ? target->changes.front() : Maybe<Index>(), canvas);
    };
    connect(canvas, &ChartCanvas::clicked, this, choose);
    connect(canvas, &ChartCanvas::stepped, this, choose);
    return canvas;
}

void CompareView::drawCharts()
{
    for (ChartCanvas* canvas : {m_inferences, m_difference, m_largest}) {
        try {
            if (!m_pair) {
                canvas->showMessage({});
                continue;
            }
            Chart chart =
                chartNamed(canvas->objectName()).make({.pair = m_pair}, {.dark = Theme::current().isDark}, {});
            // The tab's header has said the rest.
            chart.subtitle = canvas->accessibleName();
            chart.legend.clear();
            canvas->showChart(std::move(chart));
        } catch (const Error& error) {
            canvas->showMessage(error.message());
        }
    }
}

QString CompareView::partialRuns() const
{
    const auto why = [this](const Side& side, RunSetPtr SetPair::*runs) {
        return side.folder.isEmpty() || !m_pair ? side.whyPartial
                                                : whyPartial(*(m_pair->comparison.runs.*runs)->trace());
    };
    return partialRunsNote(why(m_before, &SetPair::before), why(m_after, &SetPair::after));
}

void CompareView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_pair) {
        drawCharts();
        updateOverlay();
        showNotes();
        showUnused();
    }
    QWidget::changeEvent(event);
}

QWidget* CompareView::makeHeader()
{
    m_beforeTitle = newPlainLabel();
    m_afterTitle = newPlainLabel();
    m_runs = newChoiceBox(u"Runs of one model"_s);
    m_beforeNetwork = newChoiceBox(u"Network before"_s);
    m_afterNetwork = newChoiceBox(u"Network after"_s);
    auto* swap = new QPushButton(u"Swap"_s);
    swap->setAccessibleName(u"Swap the runs"_s);
    swap->setToolTip(u"Swap the runs before and after"_s);
    auto* warmUp = new WarmUpBox(m_document);
    auto* warmUpLabel = new QLabel(u"Warm-up"_s);
    warmUpLabel->setBuddy(warmUp);
    m_headline = newHeading({}, 1.5);
    m_headline->setWordWrap(true);
    for (QLabel** label : {&m_overall, &m_verdict, &m_causes, &m_coverage, &m_warnings, &m_unused, &m_modelNote}) {
        *label = newPlainLabel();
        (*label)->setWordWrap(true);
    }
    m_addModel = new QPushButton(u"Add Model…"_s);
    m_addModel->setToolTip(u"Match the two runs by the operators of the model that both ran"_s);

    auto* controls = new QHBoxLayout;
    controls->setSpacing(8);
    for (QWidget* widget : QList<QWidget*>{m_beforeTitle, m_beforeNetwork, swap, m_afterTitle, m_runs, m_afterNetwork})
        controls->addWidget(widget);
    controls->addStretch();
    controls->addWidget(m_addModel);
    controls->addWidget(warmUpLabel);
    controls->addWidget(warmUp);
    auto* header = new QWidget;
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins(12, 6, 12, 8);
    layout->setSpacing(4);
    layout->addLayout(controls);
    layout->addWidget(m_overall);
    auto* answer = new QHBoxLayout;
    answer->setSpacing(28);
    answer->addLayout(columnOfLabels({m_headline, m_coverage}), 1);
    answer->addLayout(columnOfLabels({m_verdict, m_causes}), 1);
    layout->addLayout(answer);
    for (QLabel* label : {m_warnings, m_unused, m_modelNote})
        layout->addWidget(label);

    connect(m_addModel, &QPushButton::clicked, this, &CompareView::modelRequested);
    connect(swap, &QPushButton::clicked, this, [this] {
        std::swap(m_before, m_after);
        start();
    });
    connect(m_beforeNetwork, &QComboBox::activated, this, [this](int network) {
        m_choice.networks.before = NetworkId(network);
        compare();
    });
    connect(m_afterNetwork, &QComboBox::activated, this, [this](int network) {
        m_choice.networks = {std::nullopt, NetworkId(network)};
        compare();
    });
    connect(m_runs, &QComboBox::activated, this, [this](int runs) {
        m_choice = {runs, {}};
        compare();
    });
    return header;
}

QWidget* CompareView::makeBody()
{
    m_graph = new GraphView(m_document);
    m_inferences = makeCanvas(u"median-inferences"_s);
    m_difference = makeCanvas(u"difference"_s);
    m_difference->hide();
    m_largest = makeCanvas(u"changes"_s);
    m_table = new ChangesTable;
    m_sides = new SidesPanel;

    connect(m_table, &ChangesTable::picked, this, [this](Index change) { pick(change, m_table); });
    QSplitter* bars = makeSplitter(Qt::Horizontal, {m_difference, m_largest}, {5000, 5000});
    QSplitter* rows = makeSplitter(Qt::Horizontal, {m_table, m_sides}, {6200, 3800});
    QSplitter* right = makeSplitter(Qt::Vertical, {m_inferences, bars, rows}, {2600, 2800, 4600});
    return makeSplitter(Qt::Horizontal, {m_graph, right}, {3000, 7000});
}

void CompareView::start(const PairingPtr& paired)
{
    m_shown = {};
    m_choice = {};
    setWindowTitle(printable(titleOfSides(m_before, m_after)));
    showTitle(*m_beforeTitle, u"Before"_s, m_before.title);
    showTitle(*m_afterTitle, u"After"_s, m_after.title);
    showUnused();
    showMessage(u"Comparing…"_s);
    compare(paired);
}

void CompareView::compare(const PairingPtr& paired)
{
    const Coverage coverage = m_document.coverage();
    const bool isMeasured = m_shown.whole && m_shown.whole->sides->after.coverage == coverage;
    if (m_shown.whole && !isMeasured && !(m_before.folder + m_after.folder).isEmpty())
        showMessage(u"Reading the runs again…"_s);
    m_job.restart(
        [known = isMeasured ? m_shown.whole : nullptr, before = m_before, after = m_after, coverage, model = m_model,
         paired, choice = m_choice](const std::stop_token& stop) {
            if (known)
                return shownOf(known, choice, stop);
            const PairingPtr sides = paired ? paired : pairSides(before, after, coverage, model, stop);
            return shownOf(compareSides(sides, {}, {}, stop), choice, stop);
        },
        [this](Shown shown) { take(std::move(shown)); });
}

void CompareView::take(Shown shown)
{
    m_shown = std::move(shown);
    const Pairing& sides = *m_shown.whole->sides;
    m_before = sides.before;
    m_after = sides.after;
    m_modelRefusal = sides.modelRefusal;
    m_choice = {m_shown.runs, m_shown.network->networks};
    showChoices();
    showUnused();
    const TracePtr& trace = m_shown.network->runs.after->trace();
    if (std::exchange(m_drawn, trace) == trace)
        return showWhenDrawn();
    showMessage(u"Comparing…"_s);
    m_document.replace(trace);
}

// The pair goes by the layers of the trace that the graph draws.
void CompareView::showWhenDrawn()
{
    const NetworkComparison* network = m_shown.network;
    if (!network || m_after.coverage != m_document.coverage() || m_document.statistics()->trace != m_drawn)
        return;
    showPair(nullptr);
    if (const Maybe<NetworkId> after = network->networks.after;
        after && std::ranges::count(network->afterPartitions, m_document.selection().network()) == 0)
        m_document.selection().select(Selected::ofNetwork(after));
    if (m_shown.pair)
        showPair(m_shown.pair);
    else
        showMessage(network->headline());
}

void CompareView::showChoices()
{
    const NetworkComparison& network = *m_shown.network;
    m_runs->clear();
    for (const SetPair& pair : m_shown.whole->sides->pairs)
        m_runs->addItem(pair.name);
    m_runs->setCurrentIndex(static_cast<int>(m_shown.runs));
    m_runs->setVisible(m_runs->count() > 1);
    listNetworks(*m_beforeNetwork, *network.runs.before->trace(), network.networks.before,
                 network.beforePartitions.size());
    listNetworks(*m_afterNetwork, *network.runs.after->trace(), network.networks.after, network.afterPartitions.size());
}

void CompareView::showPair(ComparedPairPtr pair)
{
    m_pair = std::move(pair);
    m_table->setPair(m_pair);
    showCurrent(std::nullopt, m_table);
    drawCharts();
    updateOverlay();
    showNotes();
    m_verdict->setText(m_pair ? m_pair->comparison.describeVerdict() : QString());
    m_verdict->setVisible(m_pair != nullptr);
    m_causes->setText(m_pair ? (explain(m_pair->comparison) + u' ' + m_pair->comparison.describeLayers()).trimmed()
                             : QString());
    m_causes->setVisible(!m_causes->text().isEmpty());
    if (!m_pair)
        return;
    arrangeFor(*m_pair);

    m_headline->setText(m_pair->comparison.headline() + (partialRuns().isEmpty() ? QString() : u" (partial)"_s));
    followSelection();
    if (!m_document.selection().current().layer)
        pickLargestFlagged();
}

// The graph would otherwise open at the hottest layer, which need not have changed.
void CompareView::pickLargestFlagged()
{
    const std::vector<LayerChange>& rows = m_pair->comparison.layers;
    const auto flagged = std::ranges::find_if(rows, [](const LayerChange& row) {
        return row.status == ChangeStatus::Slower || row.status == ChangeStatus::Faster
            || row.status == ChangeStatus::Added;
    });
    if (flagged != rows.end() && m_pair->comparison.relation == Relation::SameLayers)
        pick(static_cast<Index>(flagged - rows.begin()), nullptr);
}

void CompareView::arrangeFor(const ComparedPair& pair)
{
    const NetworkComparison& comparison = pair.comparison;
    m_difference->setVisible(!comparison.kinds.empty());
    m_largest->setVisible(comparison.relation != Relation::FamiliesOnly);
    // By layer it stays, to say why it is empty. Otherwise the bars need its room.
    m_inferences->setVisible(comparison.relation == Relation::SameLayers
                             || (comparison.relation == Relation::SameModel && whyNoMedianInferences(pair).isEmpty()));
}

void CompareView::showNotes()
{
    showNote(*m_coverage, m_pair ? comparedSides(*m_pair) : QString(), false);
    QStringList warnings = QStringList(partialRuns()) + (m_pair ? m_pair->comparison.warnings : QStringList());
    warnings.removeAll(QString());
    showSentences(*m_warnings, warnings, 4, true);
    showModelNote();
}

void CompareView::showModelNote()
{
    const QString hint = m_pair ? m_pair->comparison.modelHint : QString();
    showNote(*m_modelNote, m_modelRefusal.isEmpty() ? hint : m_modelRefusal, !m_modelRefusal.isEmpty());
    m_modelNote->setVisible(!m_modelNote->text().isEmpty());
    const SetPair* runs = m_shown.network ? &m_shown.network->runs : nullptr;
    m_addModel->setVisible(runs && canShareModel(*runs->before->trace(), *runs->after->trace())
                           && !modelOf(*runs->before->trace()) && !modelOf(*runs->after->trace()));
}

void CompareView::showUnused()
{
    const Comparison* whole = m_shown.whole.get();
    showSentences(*m_overall, whole ? whole->overall() : QStringList(), 3,
                  whole && (!whole->unjudged.isEmpty() || whole->verdict.kind == Verdict::Slower));
    const QStringList notes = m_before.notes.problems + m_after.notes.problems;
    showSentences(*m_unused, (whole ? whole->otherUnused() : QStringList()) + notes, 2, true);
}

void CompareView::showMessage(const QString& message)
{
    showPair(nullptr);
    m_headline->setText(message);
}

void CompareView::updateOverlay()
{
    m_graph->setOverlay(m_pair ? std::optional(changeOverlay(*m_pair, Theme::current())) : std::nullopt);
}

void CompareView::followSelection()
{
    const Maybe<LayerId> layer = m_document.selection().current().layer;
    showCurrent(m_pair && layer ? m_pair->changeOfLayer[*layer] : Maybe<Index>(), nullptr);
}

void CompareView::pick(Maybe<Index> change, const QObject* origin)
{
    if (!m_pair)
        return;
    showCurrent(change, origin);
    // A removed layer is not in the graph, which is of the run after.
    const std::vector<LayerId> layers =
        !change ? std::vector<LayerId>() : m_pair->comparison.layers[*change].layers.after;
    if (layers.empty())
        m_document.selection().select({}, this);
    else
        m_document.selection().selectLayers(m_document.trace(), layers, this);
}

void CompareView::showCurrent(Maybe<Index> change, const QObject* origin)
{
    m_current = change;
    m_sides->showSides(change ? std::optional(bothSidesOf(*m_pair, m_pair->comparison.layers[*change])) : std::nullopt);
    for (ChartCanvas* canvas : {m_inferences, m_difference, m_largest})
        canvas->update();
    if (origin != m_table)
        m_table->setCurrent(change);
}

} // namespace nnscope
