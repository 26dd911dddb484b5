// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/selection.h"

namespace nnscope {

void Selection::select(const Selected& selected, const QObject* origin)
{
    moveTo({selected, presentOf<LayerId>({selected.layer})}, origin);
}

void Selection::selectLayers(const Trace& trace, std::vector<LayerId> layers, const QObject* origin)
{
    const Selected last = Selected::ofLayer(trace, layers.empty() ? Maybe<LayerId>() : layers.back());
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    moveTo({last, std::move(layers)}, origin);
}

void Selection::moveTo(Step step, const QObject* origin)
{
    constexpr std::size_t MostSteps = 200;
    if (step.first != m_current || step.second != m_layers) {
        m_later.clear();
        m_earlier.emplace_back(m_current, std::move(m_layers));
        if (m_earlier.size() > MostSteps)
            m_earlier.pop_front();
    }
    std::tie(m_current, m_layers) = std::move(step);
    announce(origin);
}

void Selection::retrace(std::deque<Step>& from, std::deque<Step>& to)
{
    if (from.empty())
        return;
    to.emplace_back(m_current, std::move(m_layers));
    std::tie(m_current, m_layers) = std::move(from.back());
    from.pop_back();
    announce(nullptr);
}

void Selection::announce(const QObject* origin)
{
    if (m_current.network && std::exchange(m_network, *m_current.network) != m_current.network)
        emit networkChanged();
    emit changed(origin);
}

void Selection::hover(std::vector<LayerId> layers)
{
    std::ranges::sort(layers);
    if (layers == m_hovered)
        return;
    m_hovered = std::move(layers);
    emit hoverChanged();
}

void Selection::mark(std::vector<LayerId> layers)
{
    std::ranges::sort(layers);
    if (layers == m_marked)
        return;
    m_marked = std::move(layers);
    emit markedChanged();
}

void Selection::measure(std::optional<TimeRange> range)
{
    if (std::exchange(m_measuredRange, range) != range)
        emit measuredRangeChanged();
}

void Selection::setColorMode(ColorMode mode)
{
    if (std::exchange(m_colorMode, mode) != mode)
        emit colorModeChanged();
}

void Selection::forget()
{
    m_current = {};
    m_layers.clear();
    m_network = NetworkId(0);
    m_earlier.clear();
    m_later.clear();
    m_hovered.clear();
    m_marked.clear();
    m_measuredRange.reset();
}

} // namespace nnscope
