// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/graph/graphsteering.h"

#include <QWheelEvent>

#include <cmath>

namespace nnscope {
namespace {

constexpr double GraphZoomStep = 1.25;
constexpr double KeyPanPixels = 60;

bool steerByKey(GraphCamera& camera, const QKeyEvent& event)
{
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier))
        return false;
    const int key = event.key();
    const auto towards = [key](int back, int ahead) { return key == back ? 1 : key == ahead ? -1 : 0; };
    QPointF pan(towards(Qt::Key_A, Qt::Key_D), 4 * towards(Qt::Key_PageUp, Qt::Key_PageDown));
    if (event.modifiers() & Qt::ShiftModifier)
        pan += QPointF(towards(Qt::Key_Left, Qt::Key_Right), towards(Qt::Key_Up, Qt::Key_Down));
    const int zoom = key == Qt::Key_Equal ? 1 : towards(Qt::Key_W, Qt::Key_S) + towards(Qt::Key_Plus, Qt::Key_Minus);
    if (zoom != 0)
        camera.zoomAbout(camera.transform().map(camera.center()), std::pow(GraphZoomStep, zoom));
    else if (!pan.isNull())
        camera.panBy(KeyPanPixels * pan);
    return zoom != 0 || !pan.isNull();
}

void steerByWheel(GraphCamera& camera, const QWheelEvent& event)
{
    const bool isTouchpad = event.phase() != Qt::NoScrollPhase
        || event.deviceType() == QInputDevice::DeviceType::TouchPad || event.angleDelta().x() != 0;
    if ((event.modifiers() & Qt::ControlModifier) || !(isTouchpad || (event.modifiers() & Qt::ShiftModifier)))
        camera.zoomAbout(event.position(), std::pow(GraphZoomStep, event.angleDelta().y() / 120.0));
    else
        camera.panBy(event.pixelDelta().isNull() ? event.angleDelta() / 2 : event.pixelDelta());
}

} // namespace

bool steerCamera(GraphCamera& camera, const QEvent& event)
{
    switch (event.type()) {
    case QEvent::KeyPress:
        return steerByKey(camera, static_cast<const QKeyEvent&>(event));
    case QEvent::Wheel:
        steerByWheel(camera, static_cast<const QWheelEvent&>(event));
        return true;
    case QEvent::NativeGesture: {
        const auto& gesture = static_cast<const QNativeGestureEvent&>(event);
        if (gesture.gestureType() != Qt::ZoomNativeGesture)
            return false;
        camera.zoomAbout(gesture.position(), 1 + gesture.value());
        return true;
    }
    default:
        return false;
    }
}

} // namespace nnscope
