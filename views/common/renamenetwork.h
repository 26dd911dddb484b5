// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

class QWidget;

namespace nnscope {

/// Opens a dialog that asks for the network's new name.
void askToRenameNetwork(Document& document, NetworkId network, QWidget* parent);

} // namespace nnscope
