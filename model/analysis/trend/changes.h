// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/analysis/trend/trend.h"

/// What the series of a trend show.
namespace nnscope {

std::vector<Trend::Change> lastingChanges(const Trend& trend, const std::stop_token& stop);
std::vector<Trend::ModelChange> modelChangesIn(const Trend& trend);

} // namespace nnscope
