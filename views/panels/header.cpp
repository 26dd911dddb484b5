// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/panels/header.h"

#include "model/report/figuretext.h"
#include "model/report/html.h"
#include "model/text/format.h"
#include "views/common/networkchoice.h"
#include "views/common/theme.h"
#include "views/common/widgettext.h"
#include "views/panels/coveragebar.h"
#include "views/panels/notelabel.h"
#include "views/panels/splitbar.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// The large figure and what it is.
std::pair<QString, QString> largeFigureOf(const Statistics& statistics, NetworkId id)
{
    const Network& network = statistics.trace->networks[id];
    const NetworkStatistics& figures = statistics.networks[id];
    if (figures.time.count > 0) {
        return {formatDuration(figures.time.typical),
                (statistics.isCold(id) ? u"the only inference"_s : u"per inference"_s)
                    + (figures.estimated ? u" (estimated)"_s : QString())};
    }
    if (statistics.trace->onlyDescribes() && network.model)
        return {capitalised(figures.work.text()), u"per inference"_s};
    return {countOf(std::ssize(network.layers), "layer"), u"and no time of an inference"_s};
}

QToolButton* newStepButton(Selection& selection, bool isBack)
{
    auto* button = new QToolButton;
    button->setText(isBack ? u"‹"_s : u"›"_s);
    button->setAccessibleName(isBack ? u"Back"_s : u"Forward"_s);
    button->setToolTip(isBack ? u"Back to what was selected before (Alt+Left)"_s : u"Forward (Alt+Right)"_s);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, &selection, isBack ? &Selection::goBack : &Selection::goForward);
    return button;
}

} // namespace

Header::Header(Document& document, const QList<QWidget*>& tools, QWidget* parent)
    : QWidget(parent)
    , m_document(document)
    , m_origin(new NoteLabel)
    , m_warnings(new NoteLabel)
    , m_figure(newHeading({}, 1.9))
    , m_unit(newPlainLabel())
    , m_leadsLabel(new QLabel)
{
    m_origin->setAccessibleName(u"What ran"_s);
    m_warnings->setAccessibleName(u"Warnings"_s);
    m_figure->setAccessibleName(u"Typical inference"_s);
    m_unit->setForegroundRole(QPalette::PlaceholderText);
    m_leadsLabel->setAccessibleName(u"Look here first"_s);
    m_leadsLabel->setTextFormat(Qt::RichText);
    m_leadsLabel->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    m_leadsLabel->setAlignment(Qt::AlignTop);
    m_leadsLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 6, 5);
    layout->setSpacing(2);
    layout->addLayout(newTopLine(tools));

    auto* figure = new QHBoxLayout;
    figure->addWidget(m_figure);
    figure->addWidget(m_unit, 1, Qt::AlignBottom);
    m_unit->setContentsMargins(0, 0, 0, 3);
    auto* answer = new QVBoxLayout;
    answer->setSpacing(0);
    answer->addLayout(figure);
    answer->addWidget(new CoverageBar(document));
    figure->setSpacing(8);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(20);
    columns->addLayout(answer, 24);
    columns->addWidget(new SplitBar(document, this), 34);
    columns->addWidget(m_leadsLabel, 42);
    layout->addLayout(columns);

    connect(m_leadsLabel, &QLabel::linkActivated, this, [this](const QString& link) { followLead(link.toUInt()); });
    connect(m_leadsLabel, &QLabel::linkHovered, this, [this](const QString& link) {
        const Lead* lead = link.isEmpty() || link.toUInt() >= m_leads.size() ? nullptr : &m_leads[link.toUInt()];
        m_document.selection().hover(lead ? lead->layers : std::vector<LayerId>());
        m_leadsLabel->setToolTip(lead && lead->finding ? plainToolTip(m_findings[*lead->finding].message())
                                                       : QString());
    });
    connect(&document, &Document::replaced, this, [this] { m_findings.clear(); });
    connect(&document, &Document::changed, this, &Header::followDocument);
    connect(&document.selection(), &Selection::networkChanged, this, &Header::followDocument);
    followDocument();
}

QLayout* Header::newTopLine(const QList<QWidget*>& tools)
{
    Selection& selection = m_document.selection();
    QToolButton* back = newStepButton(selection, true);
    QToolButton* forward = newStepButton(selection, false);
    const auto showSteps = [&selection, back, forward] {
        back->setEnabled(selection.canGoBack());
        forward->setEnabled(selection.canGoForward());
    };
    connect(&selection, &Selection::changed, this, showSteps);
    connect(&m_document, &Document::replaced, this, showSteps);
    showSteps();

    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    for (QWidget* part :
         std::initializer_list<QWidget*>{back, forward, new NetworkChoice(m_document, this), m_origin, m_warnings})
        line->addWidget(part);
    line->addStretch(1);
    for (QWidget* tool : tools)
        line->addWidget(tool);
    return line;
}

void Header::showFindings(std::vector<Finding> findings)
{
    m_findings = std::move(findings);
    followDocument();
}

void Header::followDocument()
{
    const Statistics& statistics = *m_document.statistics();
    const Trace& trace = *statistics.trace;
    const Maybe<NetworkId> network = m_document.selectedNetwork();

    const ModelPtr model = network ? trace.networks[*network].model : nullptr;
    QStringList origin = describeOrigin(trace, network);
    QStringList warnings = network ? coverageNotes(statistics, network) : QStringList();
    if (!warnings.isEmpty())
        warnings.removeLast();
    if (trace.run.isEmulated())
        warnings.prepend(origin.takeLast() + u": not the times of hardware"_s);
    origin.prepend(printable(model ? model->fileName : QFileInfo(m_document.inputs().value(0)).fileName()));
    origin.removeAll(QString());
    m_origin->setNotes(origin);
    m_warnings->setNotes(warnings, true);

    const auto [figure, unit] = network ? largeFigureOf(statistics, *network) : std::pair<QString, QString>();
    m_figure->setText(figure);
    m_unit->setText(unit);
    m_leads = network ? leadsOf(statistics, *network, m_findings) : std::vector<Lead>();
    showLeads();
}

void Header::showLeads()
{
    constexpr int Gap = 12;
    QFont bold = font();
    bold.setBold(true);
    const QFontMetrics boldMetrics(bold);
    int subjects = 0;
    int texts = 0;
    for (const Lead& lead : m_leads) {
        subjects = std::max(subjects, boldMetrics.horizontalAdvance(lead.subject));
        texts = std::max(texts, fontMetrics().horizontalAdvance(lead.text));
    }
    const int room = m_leadsLabel->width() - Gap;
    subjects = std::min(subjects, std::max(room * 2 / 5, room - texts)) + 1;

    Html rows;
    for (int position = 0; const Lead& lead : m_leads) {
        const QString style = u"font-weight: bold; text-decoration: none; color: "_s + Theme::current().accent.name();
        const Html link = element("a", boldMetrics.elidedText(lead.subject, Qt::ElideMiddle, subjects),
                                  {{"href", QString::number(position++)}, {"style", style}});
        rows += element("tr",
                        element("td", link, {{"width", QString::number(subjects + Gap)}})
                            + element("td", fontMetrics().elidedText(lead.text, Qt::ElideRight, room - subjects)));
    }
    m_leadsLabel->setText(element("table", rows, {{"cellspacing", u"0"_s}, {"style", u"white-space: pre"_s}}).markup());
}

void Header::followLead(Index position)
{
    const Lead lead = m_leads.at(position);
    if (lead.finding)
        return emit findingChosen(*lead.finding);
    Selection& selection = m_document.selection();
    selection.mark(lead.layers.size() > 1 ? lead.layers : std::vector<LayerId>());
    selection.select(Selected::ofLayer(m_document.trace(), stepAfter(lead.layers, selection.current().layer)), this);
}

void Header::resizeEvent(QResizeEvent*)
{
    showLeads();
}

void Header::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showLeads();
    QWidget::changeEvent(event);
}

} // namespace nnscope
