// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/timeline/timelinenavigator.h"

class QMenu;
class QWidget;

namespace nnscope {

/// The context menu of the current row and the selected span, or of the axis if `isOnRows` is false. A new note that
/// has no span or measured range to go on goes at `time`. The menu deletes itself.
QMenu* newTimelineMenu(TimelineNavigator& navigator, QWidget* view, bool isOnRows, Nanos time);

/// An entry for each hidden row, and one for all, which bring them back.
void listHiddenRows(QMenu& menu, TimelineNavigator& navigator);

} // namespace nnscope
