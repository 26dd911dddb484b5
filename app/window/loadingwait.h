// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/compare/side.h"

#include <QList>
#include <QWidget>

#include <functional>

namespace nnscope {

class StatusBar;
class TraceTab;

/// Calls `proceed` once the tabs show all that their files hold: at once if they do, and otherwise after a dialog with
/// progress. Its Cancel drops the call, and loading goes on. A live trace has no end to wait for.
void whenLoaded(const QList<TraceTab*>& tabs, QWidget& parent, const std::function<void()>& proceed);

/// Reads the sides of a comparison that have no tab of their own, each the files of a run or a folder of runs, and then
/// calls `proceed`. If that takes long, a dialog shows the progress, and its Cancel stops the reading and drops the
/// call.
void readWithProgress(const QList<QStringList>& sides, const Coverage& coverage, QWidget& parent, StatusBar& status,
                      const std::function<void(const QList<Side>&)>& proceed);

} // namespace nnscope
