// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

class QDialogButtonBox;

namespace nnscope {

/// Call it once the box has all its buttons. With buttons of one's own, Qt 6.4's Tab key never gets to Cancel.
void orderTabsAsShown(QDialogButtonBox& box);

} // namespace nnscope
