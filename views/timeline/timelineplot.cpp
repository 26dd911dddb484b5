// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/timeline/timelineplot.h"

#include "model/text/format.h"
#include "views/timeline/noteeditor.h"
#include "views/timeline/scenepainter.h"
#include "views/timeline/timelinecommands.h"
#include "views/timeline/timelinemenu.h"

#include <QMenu>
#include <QPushButton>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr double TimeZoomStep = 1.4;

} // namespace

TimelinePlot::TimelinePlot(TimelineNavigator& navigator, QWidget* parent)
    : ScenePlot(parent)
    , m_navigator(navigator)
    , m_filterButton(new QPushButton(u"Filter to this range"_s, this))
{
    setAccessibleName(u"Timeline"_s);
    setAccessibleDescription(u"W and S zoom, A and D pan, the arrow keys go to the neighbouring spans."_s);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);

    m_filterButton->setToolTip(u"Limit the tables and the colours to what starts in the measured range (R)"_s);
    m_filterButton->setFocusPolicy(Qt::NoFocus);
    m_filterButton->setCursor(Qt::ArrowCursor);
    connect(m_filterButton, &QPushButton::clicked, this, [this] { filterToMeasured(m_navigator); });
    connect(&navigator, &TimelineNavigator::changed, this, &TimelinePlot::showChange);
    showChange();
}

void TimelinePlot::showChange()
{
    const TimeScale& scale = scene().scale;
    const std::optional<TimeRange>& measured = scene().measured;
    const bool offersFilter = measured && measured->overlaps(scale.visible) && m_drag != Drag::Measure;
    if (offersFilter) {
        m_filterButton->adjustSize();
        const auto middle = static_cast<int>((scale.clampedX(measured->begin) + scale.clampedX(measured->end)) / 2);
        m_filterButton->move(std::min(middle - m_filterButton->width() / 2, width() - m_filterButton->width() - 2),
                             static_cast<int>(TimelineScene::RulerHeight) + 2);
    }
    m_filterButton->setVisible(offersFilter);
    update();
}

// Drawing straight into the window spares the copy from a paint buffer, and costs nothing while the tab is hidden.
void TimelinePlot::paintEvent(QPaintEvent*)
{
    QCPPainter painter(this);
    painter.fillRect(rect(), scene().theme->background);
    setBufferDevicePixelRatio(devicePixelRatioF());
    paintScene(painter, *this, m_lettering, scene());
}

void TimelinePlot::resizeEvent(QResizeEvent*)
{
    m_navigator.resize(size());
}

bool TimelinePlot::event(QEvent* event)
{
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = scene().describe(help->pos());
        QToolTip::showText(help->globalPos(), plainToolTip(text), this);
        return true;
    }
    case QEvent::NativeGesture: {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() != Qt::ZoomNativeGesture)
            break;
        m_navigator.zoom(std::max(0.1, 1 + gesture->value()), gesture->position().x());
        return true;
    }
    case QEvent::Leave:
        m_pointer.reset();
        m_navigator.hover({});
        break;
    case QEvent::PaletteChange:
        m_navigator.recolor();
        break;
    default:
        break;
    }
    return ScenePlot::event(event);
}

TimelinePlot::Drag TimelinePlot::dragAt(QPointF position) const
{
    const double fromDivider = position.x() - scene().scale.left;
    if (fromDivider < 0 && fromDivider >= -5)
        return Drag::Divider;
    return fromDivider >= 0 ? Drag::Measure : Drag::Pan;
}

void TimelinePlot::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::RightButton)
        return;
    const bool pans = event->button() == Qt::MiddleButton || event->modifiers() & Qt::ShiftModifier;
    m_drag = pans ? Drag::Pan : dragAt(event->position());
    m_hasMoved = false;
    m_pressPosition = event->position();
    m_pressScale = scene().scale;
    m_pressScroll = scene().scroll;
}

void TimelinePlot::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF position = event->position();
    m_pointer = position;
    if (m_drag != Drag::None) {
        continueDrag(position);
        return;
    }
    setCursor(dragAt(position) == Drag::Divider ? Qt::SplitHCursor : Qt::ArrowCursor);
    const TimelineHit hit = scene().hitAt(position);
    m_navigator.hover(hit);
    // Spans and samples answer at once. Names wait for the usual delay.
    const bool isOverData =
        hit.span || (hit.row && hit.row->kind == RowKind::Counter && position.x() >= scene().scale.left);
    if (isOverData)
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(scene().describe(position)), this);
    else
        QToolTip::hideText();
}

void TimelinePlot::continueDrag(QPointF position)
{
    const QPointF moved = position - m_pressPosition;
    m_hasMoved = m_hasMoved || moved.manhattanLength() >= 4;
    if (!m_hasMoved)
        return;
    endHover();
    const auto timeAt = [&](QPointF point) {
        return m_pressScale.timeAt(std::clamp(point.x(), m_pressScale.left, m_pressScale.right()));
    };
    if (m_drag == Drag::Divider) {
        m_navigator.setLabelWidth(qRound(position.x()));
    } else if (m_drag == Drag::Measure) {
        setCursor(Qt::IBeamCursor);
        m_navigator.showRange(m_pressScale.visible);
        const Nanos from = timeAt(m_pressPosition);
        const Nanos to = timeAt(position);
        if (from != to)
            m_navigator.document().selection().measure(TimeRange{std::min(from, to), std::max(from, to)});
    } else {
        setCursor(Qt::ClosedHandCursor);
        m_navigator.scrollTo(m_pressScroll - moved.y());
        if (m_pressPosition.x() < m_pressScale.left)
            return;
        const double pixels = std::clamp(moved.x(), -2 * m_pressScale.width, 2 * m_pressScale.width);
        const Nanos begin = m_pressScale.timeAt(m_pressScale.left - pixels);
        m_navigator.showRange({begin, begin + m_pressScale.visible.length()});
    }
}

void TimelinePlot::mouseReleaseEvent(QMouseEvent* event)
{
    const Drag drag = std::exchange(m_drag, Drag::None);
    unsetCursor();
    showChange();
    if (!m_hasMoved && event->button() == Qt::LeftButton && (drag == Drag::Pan || drag == Drag::Measure))
        click(*event);
}

void TimelinePlot::click(const QMouseEvent& event)
{
    const QPointF position = event.position();
    if (position.x() >= scene().scale.left)
        m_navigator.document().selection().measure(std::nullopt);
    if (position.y() < TimelineScene::RulerHeight)
        return;
    const TimelineHit hit = scene().hitAt(position);
    const bool isPlainHeading = hit.row && !hit.span && hit.row->isHeading() && hit.row->kind != RowKind::Network;
    if (event.modifiers() & Qt::ControlModifier)
        m_navigator.toggleLayer(hit);
    else if (isPlainHeading
             || (hit.row && hit.row->fold != Row::Fixed && scene().foldRect(*hit.row).contains(position)))
        m_navigator.toggleFold(*hit.row);
    else
        m_navigator.select(hit);
}

void TimelinePlot::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || event->modifiers() & Qt::ControlModifier)
        return mousePressEvent(event);
    const TimelineHit hit = scene().hitAt(event->position());
    if (hit.span) {
        m_navigator.select(hit);
        if (const Note* note = selectedNote(scene()))
            askToEditNote(m_navigator.document(), this, *note);
        else
            m_navigator.fitSelection();
    } else if (hit.row && event->position().x() < scene().scale.left) {
        m_navigator.toggleFold(*hit.row);
    }
}

void TimelinePlot::contextMenuEvent(QContextMenuEvent* event)
{
    endHover();
    const TimeScale& scale = scene().scale;
    QPoint position = event->pos();
    if (event->reason() == QContextMenuEvent::Keyboard) {
        const Row* row = scene().findCurrentRow();
        const QRectF span = row ? scene().spanRect(*row, scene().selectedSpan) : QRectF();
        position = (!span.isEmpty() ? span : row ? scene().rectOf(*row) : QRectF(rect())).center().toPoint();
        position.setY(std::clamp(position.y(), static_cast<int>(TimelineScene::RulerHeight), height()));
    } else if (position.y() >= TimelineScene::RulerHeight) {
        m_navigator.selectForMenu(scene().hitAt(position));
    }
    const Nanos time = position.x() >= scale.left ? scale.timeAt(position.x()) : middleOf(scale.visible);
    newTimelineMenu(m_navigator, parentWidget(), position.y() >= TimelineScene::RulerHeight, time)
        ->popup(mapToGlobal(position));
}

void TimelinePlot::wheelEvent(QWheelEvent* event)
{
    constexpr double Notch = 120;
    endHover();
    const QPointF angle = event->angleDelta();
    const QPointF pixels = event->pixelDelta().isNull() ? angle / 2 : QPointF(event->pixelDelta());
    const bool scrolls = event->position().x() < scene().scale.left || event->modifiers() & Qt::ShiftModifier;
    if (std::abs(pixels.x()) > std::abs(pixels.y()))
        m_navigator.pan(-pixels.x());
    else if (scrolls)
        m_navigator.scrollTo(scene().scroll - pixels.y());
    else if (angle.y() != 0)
        m_navigator.zoom(std::pow(TimeZoomStep, std::clamp(angle.y() / Notch, -20.0, 20.0)), event->position().x());
    event->accept();
}

void TimelinePlot::endHover()
{
    m_navigator.hover({});
    QToolTip::hideText();
}

double TimelinePlot::zoomCentre() const
{
    const TimeScale& scale = scene().scale;
    if (m_pointer && m_pointer->x() >= scale.left)
        return m_pointer->x();
    const SpanRef span = scene().selectedSpan;
    const Nanos middle = middleOf(span ? timeOf(scene().trace(), span) : scale.visible);
    return scale.x(scale.visible.contains(middle) ? middle : middleOf(scale.visible));
}

void TimelinePlot::zoomByStep(int direction)
{
    endHover();
    m_navigator.zoom(std::pow(TimeZoomStep, direction), zoomCentre());
}

void TimelinePlot::keyPressEvent(QKeyEvent* event)
{
    endHover();
    const double panStep = scene().scale.width / 8;
    const double page = scene().room() - scene().coveredHeight();
    const bool isPlain = !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
    switch (isPlain ? event->key() : 0) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomByStep(1);
    case Qt::Key_Minus:
        return zoomByStep(-1);
    case Qt::Key_A:
        return m_navigator.pan(-panStep);
    case Qt::Key_D:
        return m_navigator.pan(panStep);
    case Qt::Key_Left:
        return stepInRow(m_navigator, -1);
    case Qt::Key_Right:
        return stepInRow(m_navigator, 1);
    case Qt::Key_Up:
        return stepAcrossRows(m_navigator, -1);
    case Qt::Key_Down:
        return stepAcrossRows(m_navigator, 1);
    case Qt::Key_PageUp:
        return m_navigator.scrollTo(scene().scroll - page);
    case Qt::Key_PageDown:
        return m_navigator.scrollTo(scene().scroll + page);
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        if (const Note* note = selectedNote(scene()))
            return askToEditNote(m_navigator.document(), this, *note);
        return toggleCurrentFold(m_navigator);
    case Qt::Key_Delete:
        if (const Note* note = selectedNote(scene()))
            deleteNote(m_navigator.document(), this, *note);
        return;
    case Qt::Key_Escape:
        m_drag = Drag::None;
        return dismiss(m_navigator);
    default:
        ScenePlot::keyPressEvent(event);
    }
}

} // namespace nnscope
