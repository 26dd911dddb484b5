// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QList>

#include <functional>

class QWidget;

namespace nnscope {

class TraceTab;

/// Calls `proceed` once the tabs show all that their files hold: at once if they do, and otherwise after a dialog with
/// progress. Its Cancel drops the call, and loading goes on. A live trace has no end to wait for.
void whenLoaded(const QList<TraceTab*>& tabs, QWidget& parent, const std::function<void()>& proceed);

} // namespace nnscope
