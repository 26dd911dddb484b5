// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/selection.h"

namespace nnscope {

void Selection::select(const Selected& selected, const QObject* origin)
{
    m_current = selected;
    m_layers = presentOf<LayerId>({selected.layer});
    announce(origin);
}

void Selection::toggle(const Trace& trace, LayerId layer, const QObject* origin)
{
    std::vector<LayerId> layers = m_layers;
    if (std::erase(layers, layer) == 0)
        layers.push_back(layer);
    selectLayers(trace, std::move(layers), origin);
}

void Selection::selectLayers(const Trace& trace, std::vector<LayerId> layers, const QObject* origin)
{
    m_current = Selected::ofLayer(trace, layers.empty() ? Maybe<LayerId>() : layers.back());
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    m_layers = std::move(layers);
    announce(origin);
}

void Selection::announce(const QObject* origin)
{
    if (m_current.network && std::exchange(m_network, *m_current.network) != m_current.network)
        emit networkChanged();
    emit changed(origin);
}

void Selection::hover(Maybe<LayerId> layer)
{
    if (std::exchange(m_hoveredLayer, layer) != layer)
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
    m_hoveredLayer = std::nullopt;
    m_marked.clear();
    m_measuredRange.reset();
}

} // namespace nnscope
