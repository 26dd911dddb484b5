// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"

#include <QJsonObject>

namespace nnscope {

/// What `summary --json` prints. docs/data.md describes the keys.
QJsonObject summaryJson(const Statistics& statistics, const std::vector<Finding>& findings);

} // namespace nnscope
