// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/placekeeper.h"

#include "views/timeline/timelineview.h"

#include <QEvent>

namespace nnscope {

PlaceKeeper::PlaceKeeper(Document& document, TimelineView& timeline)
    : m_document(document)
    , m_timeline(timeline)
{
    m_lookSoon.setSingleShot(true);
    m_storeSoon.setSingleShot(true);
    m_storeSoon.setInterval(2000);
    connect(&m_lookSoon, &QTimer::timeout, this, &PlaceKeeper::look);
    connect(&m_storeSoon, &QTimer::timeout, this, &PlaceKeeper::store);
    connect(&timeline, &TimelineView::moved, &m_lookSoon, qOverload<>(&QTimer::start));
    connect(&document, &Document::replaced, this, [this] {
        store();
        m_key.clear();
    });
    timeline.installEventFilter(this);
}

PlaceKeeper::~PlaceKeeper()
{
    if (!m_key.isEmpty())
        look();
    store();
}

bool PlaceKeeper::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Show)
        m_lookSoon.start();
    else if (event->type() == QEvent::Hide)
        store();
    return false;
}

void PlaceKeeper::look()
{
    const QString key = placeKeyOf(m_document.trace());
    if (key != m_key) {
        // Rows are scrolled to only once they have their room.
        if (!m_document.isSettled() || !m_timeline.isVisible())
            return;
        store();
        m_key = key;
        m_stored = storedPlace(key);
        restore(m_stored);
    }
    if (FilePlace place = present(); std::exchange(m_place, place) != place)
        m_storeSoon.start();
}

void PlaceKeeper::store()
{
    m_storeSoon.stop();
    if (!m_key.isEmpty() && std::exchange(m_stored, m_place) != m_place)
        storePlace(m_key, m_place);
}

FilePlace PlaceKeeper::present() const
{
    const TimeRange extent = m_document.trace().extent;
    const TimeRange visible = m_timeline.visibleRange();
    FilePlace place{.selected = m_document.selection().current(),
                    .layers = m_document.selection().layers(),
                    .rows = m_timeline.rowChoices()};
    if (m_timeline.hasMoved() || place != FilePlace())
        place.range = {visible.begin - extent.begin, visible.end - extent.begin};
    return place;
}

// Whatever the user has done while the file was loading comes first.
void PlaceKeeper::restore(const FilePlace& place)
{
    const Trace& trace = m_document.trace();
    const FilePlace now = present();
    if (m_timeline.hasMoved() || now.rows != RowChoices() || place == FilePlace())
        return;
    m_timeline.setRowChoices(place.rows);
    // A reload has selected the layer of the same name already.
    if (now.selected != Selected()
        && now.selected
            != Selected::ofLayer(trace, place.selected.layer.isIn(trace.layers) ? place.selected.layer : std::nullopt))
        return;
    selectAgain(m_document.selection(), trace, place);
    // Release 0.2.0 stored no range for the whole run.
    const TimeRange range = place.range.value_or(TimeRange{0, trace.extent.length()});
    m_timeline.setVisibleRange({trace.extent.begin + range.begin, trace.extent.begin + range.end});
}

} // namespace nnscope
