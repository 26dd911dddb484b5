// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/selected.h"
#include "model/trace/trace.h"

#include <QObject>

#include <deque>

namespace nnscope {

enum class ColorMode { Time, Backend, Kind };

/// What a context menu asks to have done with the selection, of whichever view can do it.
enum class Request {
    Zoom, ///< Of the view that has the menu.
    Show, ///< Of the others: come to the front, and zoom to it.
    Pin, ///< Or unpin.
    Note,
    Export, ///< The chart of the view that has the menu.
};

/// The item after `current`, going round; the first if `current` is not among them.
template <typename Position>
Position stepAfter(const std::vector<Position>& items, Maybe<Position> current)
{
    const auto place = std::find(items.begin(), items.end(), current);
    return place == items.end() || place + 1 == items.end() ? items.front() : *(place + 1);
}

/// The state that links the views of one document. Views know this, and not each other. GUI thread only.
class Selection : public QObject {
    Q_OBJECT

public:
    const Selected& current() const { return m_current; }

    /// Every view reveals what is selected, except `origin`, where the user already sees it. Selecting the same again
    /// reveals it again.
    void select(const Selected& selected, const QObject* origin = nullptr);

    /// The last of them is current().
    void selectLayers(const Trace& trace, std::vector<LayerId> layers, const QObject* origin = nullptr);

    /// Every selected layer, in rising order. After select() that is at most one.
    const std::vector<LayerId>& layers() const { return m_layers; }
    bool isSelected(LayerId layer) const { return std::binary_search(m_layers.begin(), m_layers.end(), layer); }

    /// Select again what was selected before, or after that.
    void goBack() { retrace(m_earlier, m_later); }
    void goForward() { retrace(m_later, m_earlier); }
    bool canGoBack() const { return !m_earlier.empty(); }
    bool canGoForward() const { return !m_later.empty(); }

    /// The network for views that show one at a time: the last one selected, at first 0. It may not exist yet.
    NetworkId network() const { return m_network; }

    /// The layers that are pointed at, in rising order.
    const std::vector<LayerId>& hovered() const { return m_hovered; }
    bool isHovered(LayerId layer) const { return std::binary_search(m_hovered.begin(), m_hovered.end(), layer); }
    void hover(std::vector<LayerId> layers);

    /// Layers to mark in every view, in rising order: the matches of a search, or those that a finding means.
    const std::vector<LayerId>& marked() const { return m_marked; }
    bool isMarked(LayerId layer) const { return std::binary_search(m_marked.begin(), m_marked.end(), layer); }
    void mark(std::vector<LayerId> layers);

    /// The range measured on the time axis. It changes no figure until it is made the document's Coverage::range.
    std::optional<TimeRange> measuredRange() const { return m_measuredRange; }
    void measure(std::optional<TimeRange> range);

    ColorMode colorMode() const { return m_colorMode; }
    void setColorMode(ColorMode mode);

    /// Forgets every index without a signal, because they are about to mean something else.
    void forget();

signals:
    void changed(const QObject* origin);
    void networkChanged();
    void hoverChanged();
    void markedChanged();
    void measuredRangeChanged();
    void colorModeChanged();
    void requested(nnscope::Request request, const QObject* origin);

private:
    using Step = std::pair<Selected, std::vector<LayerId>>;

    void moveTo(Step step, const QObject* origin);
    void retrace(std::deque<Step>& from, std::deque<Step>& to);
    void announce(const QObject* origin);

    Selected m_current;
    std::vector<LayerId> m_layers;
    std::deque<Step> m_earlier; ///< In both, the nearest is the last.
    std::deque<Step> m_later;
    NetworkId m_network{};
    std::vector<LayerId> m_hovered;
    std::vector<LayerId> m_marked;
    std::optional<TimeRange> m_measuredRange;
    ColorMode m_colorMode = ColorMode::Time;
};

} // namespace nnscope
