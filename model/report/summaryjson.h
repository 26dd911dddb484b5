// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/findings/findings.h"

#include <QJsonObject>

namespace nnscope {

/// What `summary --json` prints. Figures under `covered` leave out warm-up and incomplete inferences; the others are
/// wall clock over every finished run.
QJsonObject summaryJson(const Statistics& statistics, const std::vector<Finding>& findings);

} // namespace nnscope
