// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/runsview.h"

#include "model/text/format.h"
#include "views/charts/chartcanvas.h"
#include "views/common/warmupbox.h"
#include "views/common/widgettext.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

RunsView::RunsView(const QString& chartName, QWidget* parent)
    : Tab(parent)
    , m_canvas(new ChartCanvas(chartName, [this](const ChartTarget& target) {
        return placeOf(&target) == m_chosen || std::ranges::count(m_marked, placeOf(&target)) > 0;
    }))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());

    const auto chooseTarget = [this](const ChartTarget* target) { choose(placeOf(target)); };
    connect(m_canvas, &ChartCanvas::clicked, this, chooseTarget);
    connect(m_canvas, &ChartCanvas::activated, this, chooseTarget);
    connect(m_canvas, &ChartCanvas::stepped, this, [this](const ChartTarget* target) {
        mark({placeOf(target).value_or(0)}, m_chosen);
        QToolTip::showText(m_canvas->mapToGlobal(target->area.center().toPoint()), plainToolTip(target->description),
                           m_canvas);
    });
    connect(&m_job, &BackgroundJob::failed, this, &RunsView::showOutcome);
    connect(&m_document, &Document::coverageChanged, this, &RunsView::reload);
}

void RunsView::setBody(QWidget* body)
{
    static_cast<QVBoxLayout*>(layout())->addWidget(body, 1);
    setFocusProxy(m_canvas);
}

QWidget* RunsView::makeHeader()
{
    m_headline = newHeading({}, 1.25);
    m_headline->setWordWrap(true);
    m_hint = newPlainLabel();
    m_hint->setWordWrap(true);
    m_progress = new QProgressBar;
    m_progress->setAccessibleName(u"Runs read"_s);
    m_progress->setFormat(u"%v of %m"_s);
    m_cancel = new QPushButton(u"Cancel"_s);
    auto* warmUp = new WarmUpBox(m_document);
    auto* warmUpLabel = new QLabel(u"Warm-up"_s);
    warmUpLabel->setBuddy(warmUp);
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_job.cancel();
        showOutcome(u"Reading was cancelled. F5 begins again."_s);
    });

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_headline, 1);
    for (QWidget* widget : QList<QWidget*>{m_progress, m_cancel, warmUpLabel, warmUp})
        row->addWidget(widget);
    auto* header = new QWidget;
    auto* layout = new QVBoxLayout(header);
    layout->setContentsMargins(8, 6, 8, 6);
    layout->setSpacing(3);
    layout->addLayout(row);
    layout->addWidget(m_hint);
    return header;
}

void RunsView::showReading()
{
    showOutcome(u"Reading the runs…"_s);
    showProgress(0, 0);
    m_progress->show();
    m_cancel->show();
}

void RunsView::showProgress(qsizetype done, qsizetype total)
{
    m_progress->setMaximum(static_cast<int>(total));
    m_progress->setValue(static_cast<int>(done));
}

void RunsView::showOutcome(const QString& whyNone)
{
    m_progress->hide();
    m_cancel->hide();
    m_headline->setText(hasCharts() ? headline() : printable(whyNone));
    showResult();
    mark({});
    emit changed();
}

std::optional<std::size_t> RunsView::placeOf(const ChartTarget* target) const
{
    return target ? std::optional<std::size_t>(target - m_canvas->targets().data()) : std::nullopt;
}

void RunsView::choose(std::optional<std::size_t> target)
{
    if (!target || m_chosen == target)
        return mark({});
    const std::optional<std::size_t> first = m_chosen;
    if (!first)
        return mark({*target}, target);
    mark({*first, *target});
    compare(std::min(*first, *target), std::max(*first, *target));
}

void RunsView::mark(std::vector<std::size_t> targets, std::optional<std::size_t> chosen)
{
    m_marked = std::move(targets);
    m_chosen = chosen;
    m_canvas->update();
    m_hint->setVisible(hasCharts());
    showNote(*m_hint, hint(chosen), false);
}

void RunsView::warn(const QString& text)
{
    showNote(*m_hint, text, true);
}

void RunsView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        showResult();
        mark({});
    }
    QWidget::changeEvent(event);
}

} // namespace nnscope
