// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/views/timeline/timelinerig.h"

#include "tests/support/menus.h"
#include "views/timeline/rownames.h"

#include <QApplication>
#include <QMenu>
#include <QTest>
#include <QTimer>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope::test {

TinyRun::TinyRun(int inferences, const QString& backend)
{
    writer.trace().run.inputs = {u"capture"_s};
    writer.addNetwork(1);
    writer.thread(7);
    std::uint64_t guid = 10;
    for (const QString& name : {u"weights"_s, u"<b>conv</b> %1"_s, u"relu"_s}) {
        const LayerId layer = writer.addLayer(NetworkId(0), ++guid, name);
        writer.addWorkload(layer, ++guid, backend);
    }
    writer.connectLayers(Weights, Conv);
    writer.connectLayers(Conv, Relu);
    for (int count = 0; count < inferences; ++count)
        infer();
}

void TinyRun::infer(Nanos convTime)
{
    const InferenceId inference = writer.addInference(100 + writer.trace().inferences.size());
    writer.assignInference(inference, NetworkId(0));
    writer.startInference(inference, next, 0);
    Nanos time = next;
    WorkloadId workload = workloadOf(Weights);
    for (const Nanos length : {Nanos(20'000), convTime, Nanos(100'000)}) {
        writer.addExecution({time, time + length}, 0, workload++, inference);
        time += length;
    }
    writer.finishInference(inference, time);
    next += Period;
}

Index TinyRun::addCounter(const Counter& counter)
{
    writer.trace().counters.push_back(counter);
    return static_cast<Index>(writer.trace().counters.size() - 1);
}

TracePtr TinyRun::trace()
{
    writer.settle();
    return writer.snapshot();
}

TimelineRig::TimelineRig(TracePtr trace, Start start)
{
    view.resize(800, 480);
    view.show();
    view.activateWindow();
    if (!QTest::qWaitForWindowActive(&view, 60'000))
        qFatal("The view did not become active.");
    view.setFocus();
    showTrace(document, std::move(trace));
    QCoreApplication::processEvents();
    if (start == WholeRun)
        press(Qt::Key_Home);
}

const Row& TimelineRig::row(const RowKey& key) const
{
    const Row* found = scene().rows.find(key);
    if (!found)
        qFatal("There is no such row.");
    return *found;
}

QPoint TimelineRig::pointAt(const RowKey& key, Nanos time) const
{
    return {static_cast<int>(scene().scale.x(time)), static_cast<int>(scene().laneRect(row(key), 0).top()) + 2};
}

QColor TimelineRig::colorAt(QPoint position) const
{
    return plot->grab().toImage().pixelColor(position);
}

QStringList TimelineRig::labels() const
{
    QStringList labels;
    for (const Row& each : scene().rows.all()) {
        if (each.kind != RowKind::Caveat)
            labels << rowName(scene().rows, each);
    }
    return labels;
}

void TimelineRig::update(TracePtr trace)
{
    document.update(std::move(trace));
    waitForFigures(document);
}

void TimelineRig::press(Qt::Key key) const
{
    QTest::keyClick(plot, key);
}

void TimelineRig::click(QPoint position) const
{
    QTest::mouseClick(plot, Qt::LeftButton, {}, position);
}

void TimelineRig::hover(QPoint position) const
{
    QMouseEvent event(QEvent::MouseMove, position, plot->mapToGlobal(position), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(plot, &event);
}

QToolButton* TimelineRig::button(const QString& name) const
{
    const QList<QToolButton*> buttons = view.findChildren<QToolButton*>();
    const auto found = std::ranges::find(buttons, name, &QToolButton::accessibleName);
    if (found == buttons.end())
        qFatal("There is no such button.");
    return *found;
}

void TimelineRig::chooseFrom(const QString& name, const QStringList& entries)
{
    QTimer::singleShot(0, [&] {
        for (const QString& entry : entries)
            chooseEntry(qobject_cast<QMenu*>(QApplication::activePopupWidget()), entry);
    });
    QTest::mouseClick(button(name), Qt::LeftButton);
    refocus();
}

QMenu* TimelineRig::openMenu(QPoint position) const
{
    QContextMenuEvent event(QContextMenuEvent::Mouse, position, plot->mapToGlobal(position));
    QCoreApplication::sendEvent(plot, &event);
    return qobject_cast<QMenu*>(QApplication::activePopupWidget());
}

void TimelineRig::choose(QMenu* menu, QStringView entry)
{
    chooseEntry(menu, entry);
    refocus();
}

void TimelineRig::refocus()
{
    if (QApplication::activeModalWidget())
        return;
    // A menu that has closed may still be about to become active.
    QCoreApplication::processEvents();
    view.activateWindow();
    if (!QTest::qWaitForWindowActive(&view, 60'000))
        qFatal("The view did not become active.");
    view.setFocus();
}

void TimelineRig::drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers keys) const
{
    QTest::mousePress(plot, button, keys, from);
    QTest::mouseMove(plot, to);
    QTest::mouseRelease(plot, button, keys, to);
}

void TimelineRig::wheel(QPoint position, QPoint angle, QPoint pixels) const
{
    QWheelEvent event(position, plot->mapToGlobal(position), pixels, angle, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(plot, &event);
}

} // namespace nnscope::test
