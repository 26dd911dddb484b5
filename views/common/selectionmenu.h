// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

class QMenu;
class QWidget;

namespace nnscope {

/// The context menu of what is selected, the same in every view. A view selects what was clicked, adds its own entries
/// and calls popup(). The menu deletes itself. Its entries go out as Selection::requested(), with `origin`.
QMenu* newSelectionMenu(Document& document, QWidget* origin, std::initializer_list<Request> requests);

} // namespace nnscope
