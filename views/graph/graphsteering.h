// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/graph/graphcamera.h"

class QEvent;

namespace nnscope {

/// Pans or zooms for the wheel, a touchpad's gesture or a key. Returns false if the event is none of those.
bool steerCamera(GraphCamera& camera, const QEvent& event);

} // namespace nnscope
