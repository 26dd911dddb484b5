// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/trend/trendcanvas.h"

#include "model/text/format.h"

#include <QKeyEvent>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {

TrendCanvas::TrendCanvas(QWidget* parent)
    : ChartSurface(parent)
{
    setAccessibleName(u"Times over the runs"_s);
}

bool TrendCanvas::isSelected(const ChartTarget& target) const
{
    const auto run = static_cast<std::size_t>(&target - targets().data());
    return run == m_first || std::ranges::count(m_marked, run) > 0;
}

void TrendCanvas::markRuns(std::vector<std::size_t> runs)
{
    m_first.reset();
    m_marked = std::move(runs);
    update();
    emit choosing(m_first);
}

void TrendCanvas::choose(std::size_t run)
{
    const std::optional<std::size_t> first = m_first;
    if (!first) {
        m_first = run;
        m_marked = {run};
        update();
        emit choosing(m_first);
    } else if (*first == run) {
        markRuns({});
    } else {
        markRuns({*first, run});
        emit chosen(std::min(*first, run), std::max(*first, run));
    }
}

void TrendCanvas::mousePressEvent(QMouseEvent* event)
{
    const ChartTarget* target = targetNear(event->position());
    if (!target)
        markRuns({});
    else if (event->button() == Qt::LeftButton)
        choose(static_cast<std::size_t>(target - targets().data()));
}

// The last of the marked runs is where the keyboard is.
void TrendCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        return markRuns({});
    if ((key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter) && !m_marked.empty())
        return choose(m_marked.back());
    const std::ptrdiff_t count = std::ssize(targets());
    const QHash<int, std::ptrdiff_t> steps{{Qt::Key_Left, -1},     {Qt::Key_Right, 1},     {Qt::Key_PageUp, -10},
                                           {Qt::Key_PageDown, 10}, {Qt::Key_Home, -count}, {Qt::Key_End, count}};
    if (count == 0 || !steps.contains(key))
        return event->ignore();
    const std::ptrdiff_t from = m_marked.empty() ? -1 : static_cast<std::ptrdiff_t>(m_marked.back());
    m_marked = {static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(from + steps[key], 0, count - 1))};
    const ChartTarget& target = targets()[m_marked.back()];
    QToolTip::showText(mapToGlobal(target.area.center().toPoint()), plainToolTip(target.description), this);
    update();
}

} // namespace nnscope
