// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"

#include <QSpinBox>

namespace nnscope {

/// Shows and sets how many inferences the document's figures leave out as warm-up.
class WarmUpBox : public QSpinBox {
public:
    explicit WarmUpBox(Document& document, QWidget* parent = nullptr);
};

} // namespace nnscope
